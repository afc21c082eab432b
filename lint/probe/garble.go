package probe

import (
	"strings"

	"mcplint/schema"
)

// spreadLimit bounds the lines that are kept to recognise a reply that is spread over several.
const spreadLimit = 1 << 20

// garbled is a reply that was sent in a form that Claude does not read.
type garbled struct {
	why string
	// prefix is text that stood before the reply on its line.
	prefix string
}

func (g *garbled) Error() string { return g.why }

// garbleFinder looks for the awaited reply among the frames that are no messages.
type garbleFinder struct {
	id     string
	spread strings.Builder
}

func (g *garbleFinder) find(m message) *garbled {
	switch {
	case g.isAwaited(m):
		return &garbled{why: m.unreadable()}
	case m.root.Is(schema.Array) && len(m.root.Children) > 0 && g.isAwaited(message{root: m.root.Children[0]}):
		return &garbled{why: "its reply is wrapped in a list"}
	}
	if at := g.embedded(m.text); at > 0 {
		return &garbled{why: "text stands before its reply", prefix: m.text[:at]}
	}
	if g.completesSpread(m.text) {
		return &garbled{why: "its reply is pretty-printed over several lines"}
	}
	return nil
}

func (g *garbleFinder) isAwaited(m message) bool { return m.isReply() && m.id() == g.id }

// embedded gives the offset of the awaited reply in a line that starts with other text, or -1.
func (g *garbleFinder) embedded(line string) int {
	if !strings.Contains(line, `"jsonrpc"`) {
		return -1
	}
	for _, opening := range []string{`{"jsonrpc"`, `{"result"`, `{"error"`, `{"id"`} {
		if at := strings.Index(line, opening); at > 0 && g.isAwaited(parseMessage(line[at:])) {
			return at
		}
	}
	return -1
}

func (g *garbleFinder) completesSpread(line string) bool {
	if line == "{" {
		g.spread.Reset()
	} else if g.spread.Len() == 0 || g.spread.Len() > spreadLimit {
		return false
	}
	g.spread.WriteString(line)
	if line != "}" {
		return false
	}
	defer g.spread.Reset()
	return g.isAwaited(parseMessage(g.spread.String()))
}
