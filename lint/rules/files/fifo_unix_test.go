//go:build unix

package files_test

import (
	"syscall"
	"testing"

	"mcplint/lint"
	"mcplint/lint/linttest"
)

func TestAFIFOIsNeverWaitedFor(t *testing.T) {
	c, options := linttest.New(t, "-- .claude/skills/a/notes.md --\n")
	for _, name := range []string{".mcp.json", ".claude/skills/a/SKILL.md", ".gitignore"} {
		if err := syscall.Mkfifo(c.Path(name), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	findings := lint.Run(t.Context(), options).Findings
	if len(findings) != 2 || findings[0].Rule.Name != "file-unreadable" || findings[1].Rule.Name != "file-unreadable" {
		t.Errorf("got:\n%s", c.Describe(findings...))
	}
}
