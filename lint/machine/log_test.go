package machine

import (
	"strings"
	"testing"
)

// Whatever a log holds, a new run leaves nothing of it.
func FuzzLog(f *testing.F) {
	f.Add("2026-01-05T09:30:00.123Z [error] [a] spawn x ENOENT {\n  a: [\n}\nNo module named '\n")
	f.Add("2026-01-05T09:30:00Z [a] [info] Server disconnected [")
	f.Fuzz(func(t *testing.T, text string) {
		for _, found := range parseLog(text, "a") {
			if cause := new(Launch).causeIn(found.faults().stderr, "python"); strings.ContainsAny(cause, "\n\x1b") {
				t.Errorf("the cause %q is not inert", cause)
			}
		}
		again := parseLog(text+"\n2026-01-05T09:30:00.123Z [a] [info] "+runMarker+"\n", "a")["a"]
		if len(again.entries) != 1 || again.cut {
			t.Errorf("the new run is %+v", again)
		}
	})
}
