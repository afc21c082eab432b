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

// Progress shows the current step of each server or hook run. It is safe for concurrent use.
type Progress struct {
	Out   io.Writer
	Total int
	// InPlace rewrites one line, for a terminal. Otherwise each step gets a line.
	InPlace bool

	mu   sync.Mutex
	done int
	// busy maps each unfinished task to its current step.
	busy map[string]string
}

// Step reports that a task has begun a step or, if last is set, how it ended.
func (p *Progress) Step(task, step string, last bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.busy == nil {
		p.busy = map[string]string{}
	}
	p.busy[task] = step
	if last {
		p.done++
		delete(p.busy, task)
	}
	if !p.InPlace {
		fmt.Fprintf(p.Out, "[%d/%d] %s\n", p.done, p.Total, Escape(task+": "+step))
		return
	}
	if last && len(p.busy) > 0 {
		task = slices.Min(slices.Collect(maps.Keys(p.busy)))
		step = p.busy[task]
	}
	line := Escape(task + ": " + step)
	fmt.Fprintf(p.Out, "\r\x1b[K[%d/%d] %s", p.done, p.Total, line[:source.Characters.Offset(line, progressWidth)])
}

// Close clears the line that was rewritten.
func (p *Progress) Close() {
	if p.InPlace && p.busy != nil {
		fmt.Fprint(p.Out, "\r\x1b[K")
	}
}
