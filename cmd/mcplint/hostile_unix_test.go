//go:build unix

package main

import (
	"os"
	"syscall"
	"testing"
)

func TestABaselineThatIsAFIFO(t *testing.T) {
	term := openTerminal(t, "")
	if err := syscall.Mkfifo(term.Path("known.json"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, flag := range []string{"--baseline", "--write-baseline"} {
		term.contains(term.expect(2, flag, "known.json"), "not a regular file")
	}
}

func TestAClosedFolderIsNotAnEmptyOne(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("no folder is closed to root")
	}
	term := openTerminal(t, "")
	if err := os.Mkdir(term.Path("closed"), 0); err != nil {
		t.Fatal(err)
	}
	term.contains(term.expect(2, "closed"), "permission denied")
}

func TestPatchesQuoteNamesAsGitDoes(t *testing.T) {
	term := openTerminal(t, "-- a\x1b\"b/.claude/settings.json --\n"+quotedNumber)
	term.contains(term.expect(1, "--diff"), `--- "a/a\033\042b/.claude/settings.json"`)
}
