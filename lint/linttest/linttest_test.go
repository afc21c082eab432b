package linttest

import (
	"fmt"
	"strings"
	"testing"
)

// recorder keeps the errors of a check, where a real test would fail.
type recorder struct {
	testing.TB
	errors []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.errors = append(r.errors, fmt.Sprintf(format, args...))
}

func TestCheckFailsOnEachKindOfMismatch(t *testing.T) {
	const (
		file  = "-- .claude/settings.json --\n" + `{"Model": "opus"}` + "\n"
		want  = "want: error .claude/settings.json:1 key-misspelt safe\n"
		fixed = "-- fixed/.claude/settings.json --\n" + `{"model": "opus"}` + "\n"
	)
	for name, c := range map[string]struct{ archive, complaint string }{
		"all as wanted":        {want + file + fixed, ""},
		"a surplus finding":    {"want: clean\n" + file, "not wanted"},
		"a missing finding":    {want + "want: error CLAUDE.md import-missing\n" + file, "missed"},
		"another severity":     {strings.Replace(want, "error", "info", 1) + file, "missed"},
		"another line":         {strings.Replace(want, ":1", ":2", 1) + file, "missed"},
		"an unmarked safe fix": {strings.Replace(want, " safe", "", 1) + file, "missed"},
		"another text":         {strings.Replace(want, "safe", `safe "elsewhere"`, 1) + file, "missed"},
		"another fixed file":   {want + file + strings.Replace(fixed, "opus", "haiku", 1), "after the fixes"},
	} {
		r := &recorder{TB: t}
		Check(r, c.archive)
		got := strings.Join(r.errors, "\n")
		if !strings.Contains(got, c.complaint) || (got == "") != (c.complaint == "") {
			t.Errorf("%s: got %q, want %q", name, got, c.complaint)
		}
	}
}
