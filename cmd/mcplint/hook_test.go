package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func (term *terminal) afterEdit(name string) string {
	term.Helper()
	term.input = fmt.Sprintf(`{"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": {"file_path": %q}}`,
		term.Path(name))
	return term.expect(exitClean, "hook")
}

func TestHookBriefsTheModel(t *testing.T) {
	term := openTerminal(t, droppedSettings+"-- CLAUDE.md --\n"+
		strings.Repeat("See @docs/absent.md\n", maxHookFindings+3))
	term.contains(term.afterEdit(".claude/settings.json"), `"hookEventName": "PostToolUse"`, `"additionalContext"`,
		".claude/settings.json:2:24: error: cleanupPeriodDays", "2 deny rules are off", "(fix: write 30)")
	term.contains(term.afterEdit("CLAUDE.md"), "and 3 more")
}

func TestHookIsOtherwiseSilent(t *testing.T) {
	term := openTerminal(t, droppedSettings+
		"-- package.json --\n{,}\n-- main.go --\n-- .claude/settings.local.json --\n{}\n")
	for _, name := range []string{"package.json", "main.go", ".claude/settings.local.json", "gone/.mcp.json"} {
		if said := term.afterEdit(name); said != "" {
			t.Errorf("after %s it says %s", name, said)
		}
	}
}

// Status 2 would be taken for a verdict on the edit.
func TestHookFailsWithoutBlocking(t *testing.T) {
	term := openTerminal(t, "")
	term.input = "not an event"
	term.contains(term.expect(exitFindings, "hook"), "no hook event")
}

func TestOwnPluginIsClean(t *testing.T) {
	plugin, err := filepath.Abs("../../editors/claude-code")
	if err != nil {
		t.Fatal(err)
	}
	term := openTerminal(t, "")
	term.contains(term.expect(exitClean, "--fail-on", "info", plugin), "3 files")
}

func TestLanguageServerExitStatus(t *testing.T) {
	term := openTerminal(t, "")
	term.expect(exitClean, "lsp", "--stdio")
	term.contains(term.expect(exitFailure, "lsp", "--claude-version", "new"), "not a Claude Code release")
	const exit = `{"jsonrpc":"2.0","method":"exit"}`
	term.input = fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(exit), exit)
	term.expect(exitFindings, "lsp")
}
