package probe_test

import (
	"context"
	"errors"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"mcplint/lint/probe"
)

func TestFloodsEnd(t *testing.T) {
	for _, test := range []struct{ fault, findings, says string }{
		{"floods lines", "warning server-stdout-noise, error server-no-answer", `"spam"`},
		{"floods one line", "error server-no-answer", "newline"},
		{"floods stderr", "error server-no-answer", "stderr has"},
		{"floods requests", "error server-no-answer", ""},
	} {
		t.Run(test.fault, func(t *testing.T) {
			t.Parallel()
			result := setup{entry: fakeEntry(t, test.fault), timeout: time.Second}.probe(t)
			result.expect(t, probe.Failed, test.findings, test.says)
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			if len(result.messages()) > 1000 || memory.HeapSys > 300<<20 {
				t.Errorf("it took %d MiB, and wrote %d bytes", memory.HeapSys>>20, len(result.messages()))
			}
		})
	}
}

func TestFindingsAreBounded(t *testing.T) {
	result := setup{entry: fakeEntry(t, "floods tools")}.probe(t)
	text := result.messages()
	if len(result.findings) != 101 || !strings.Contains(text, "more in tools/list") ||
		!strings.Contains(text, "left out") {
		t.Errorf("got %d findings:\n%.1000s", len(result.findings), text)
	}
}

// The tests of children are not parallel, because orphans are ended with the last server of the process.
func TestNoChildIsLeft(t *testing.T) {
	result := setup{entry: fakeEntry(t, "leaves children")}.probe(t)
	result.expect(t, probe.Connected, "", "")
	expectEnded(t, result.files.Path(childrenFile))
}

func TestNoChildOutlastsATimeout(t *testing.T) {
	result := setup{entry: fakeEntry(t, "silent with children"), timeout: shortTimeout}.probe(t)
	result.expect(t, probe.Failed, "error server-no-answer", "")
	expectEnded(t, result.files.Path(childrenFile))
}

func TestNoChildOutlastsAnInterrupt(t *testing.T) {
	list := t.TempDir() + "/" + childrenFile
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		for data := []byte(nil); !strings.HasSuffix(string(data), "\n") &&
			ctx.Err() == nil; data, _ = os.ReadFile(list) {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	_, err := setup{entry: fakeEntry(t, "silent with children", list), timeout: time.Hour}.run(ctx, t)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("it ended with %v", err)
	}
	expectEnded(t, list)
}
