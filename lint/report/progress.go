package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"mcplint/lint/source"
)

// progressWidth keeps the line of progress from wrapping, after which it could not be rewritten.
const progressWidth = 60

// Progress shows what the servers of a probe are doing. It is safe for concurrent use.
type Progress struct {
	Out   io.Writer
	Total int
	// InPlace rewrites one line, for a terminal. Otherwise each step gets a line.
	InPlace bool

	mu   sync.Mutex
	done int
	// busy is the step of each server that has begun and is not done.
	busy map[string]string
}

// Step records a step that begins or, with last, how the server ended.
func (p *Progress) Step(server, step string, last bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.busy == nil {
		p.busy = map[string]string{}
	}
	p.busy[server] = step
	if last {
		p.done++
		delete(p.busy, server)
	}
	if !p.InPlace {
		fmt.Fprintf(p.Out, "[%d/%d] %s\n", p.done, p.Total, Escape(server+": "+step))
		return
	}
	if last && len(p.busy) > 0 {
		server = slices.Min(slices.Collect(maps.Keys(p.busy)))
		step = p.busy[server]
	}
	line := Escape(server + ": " + step)
	fmt.Fprintf(p.Out, "\r\x1b[K[%d/%d] %s", p.done, p.Total, line[:source.Characters.Offset(line, progressWidth)])
}

// Close clears the line that was rewritten.
func (p *Progress) Close() {
	if p.InPlace && p.busy != nil {
		fmt.Fprint(p.Out, "\r\x1b[K")
	}
}
