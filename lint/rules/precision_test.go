package rules_test

import (
	"testing"

	"mcplint/lint/linttest"
)

// TestFalseAlarms holds the ways in which real repositories look wrong without being so.
func TestFalseAlarms(t *testing.T) { linttest.Fixtures(t, "testdata") }

func TestTextWithDamagedCharactersIsRead(t *testing.T) {
	linttest.Check(t, "want: warning project/.claude/commands/tree.md:2 arguments-placeholder\n"+
		"-- project/.claude/commands/tree.md --\n\x1c\x00\x00 src\nDraw the tree of {{args}}.\n")
}
