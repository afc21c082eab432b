package probe

import (
	"strings"

	"mcplint/schema"
)

// multilineLimit bounds the lines that are kept to recognise a reply that is spread over several.
const multilineLimit = 1 << 20

// malformedReply is a reply that was sent in a form that Claude does not read.
type malformedReply struct {
	why string
	// prefix is text that stood before the reply on its line.
	prefix string
}

func (r *malformedReply) Error() string { return r.why }

// malformedFinder looks for the awaited reply in frames that are not valid messages.
type malformedFinder struct {
	id        string
	multiline strings.Builder
}

func (f *malformedFinder) find(m message) *malformedReply {
	switch {
	case f.isAwaited(m):
		return &malformedReply{why: m.whyInvalid()}
	case m.root.Is(schema.Array) && len(m.root.Children) > 0 && f.isAwaited(message{root: m.root.Children[0]}):
		return &malformedReply{why: "its reply is wrapped in a list"}
	}
	if at := f.embedded(m.text); at > 0 {
		return &malformedReply{why: "text stands before its reply", prefix: m.text[:at]}
	}
	if f.completesMultiline(m.text) {
		return &malformedReply{why: "its reply is pretty-printed over several lines"}
	}
	return nil
}

func (f *malformedFinder) isAwaited(m message) bool { return m.isReply() && m.id() == f.id }

// embedded gives the offset of the awaited reply in a line that starts with other text, or -1.
func (f *malformedFinder) embedded(line string) int {
	if !strings.Contains(line, `"jsonrpc"`) {
		return -1
	}
	for _, opening := range []string{`{"jsonrpc"`, `{"result"`, `{"error"`, `{"id"`} {
		if at := strings.Index(line, opening); at > 0 && f.isAwaited(parseMessage(line[at:])) {
			return at
		}
	}
	return -1
}

func (f *malformedFinder) completesMultiline(line string) bool {
	if line == "{" {
		f.multiline.Reset()
	} else if f.multiline.Len() == 0 || f.multiline.Len() > multilineLimit {
		return false
	}
	f.multiline.WriteString(line)
	if line != "}" {
		return false
	}
	defer f.multiline.Reset()
	return f.isAwaited(parseMessage(f.multiline.String()))
}
