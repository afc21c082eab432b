package probe

import (
	"slices"
	"strings"
	"testing"
)

// However a stream is cut into writes, the lines are the same.
func FuzzLines(f *testing.F) {
	f.Add("a\r\n\nb\nrest", 2)
	f.Fuzz(func(t *testing.T, stream string, size int) {
		var got, want []string
		w := &lineWriter{emit: func(f frame) bool { got = append(got, f.text); return true }}
		for chunk := range slices.Chunk([]byte(stream), max(size, 1)) {
			_, _ = w.Write(chunk)
		}
		lines := strings.Split(stream, "\n")
		for _, line := range lines[:len(lines)-1] {
			want = append(want, strings.TrimRight(line, "\r"))
		}
		if !slices.Equal(got, want) || w.unfinished() != lines[len(lines)-1] {
			t.Errorf("got %q and %q", got, w.unfinished())
		}
	})
}

// Any text survives being sent as an event, whatever came before it.
func FuzzEvents(f *testing.F) {
	f.Add("event: ping\ndata\n: comment", "{\n \"a\": 1}")
	f.Fuzz(func(t *testing.T, before, text string) {
		text = strings.ReplaceAll(text, "\r", "")
		var last event
		stream := before + "\n\n\ndata: " + strings.ReplaceAll(text, "\n", "\ndata: ") + "\n\n"
		_ = new(eventReader).read(strings.NewReader(stream), func(e event) bool { last = e; return true })
		if last != (event{data: text}) {
			t.Errorf("got %q", last)
		}
	})
}

// A malformed reply always has a reason, and a readable one either a result or an error.
func FuzzMessages(f *testing.F) {
	f.Add("{\n\"id\": 0, \"result\": {}\n}\nx{\"id\":0,\"jsonrpc\":1,\"error\":1}\n[{\"id\":0,\"result\":1}]\nnull")
	f.Fuzz(func(t *testing.T, stream string) {
		finder := malformedFinder{id: "0"}
		for line := range strings.SplitSeq(stream, "\n") {
			m := parseMessage(line)
			if finder.isAwaited(m) && m.whyInvalid() == "" {
				if result, err := m.result(); (result == nil) == (err == nil) {
					t.Errorf("%q gives %v and %v", line, result, err)
				}
			} else if malformed := finder.find(m); malformed != nil && malformed.why == "" {
				t.Errorf("%q is malformed for no reason", line)
			}
		}
	})
}
