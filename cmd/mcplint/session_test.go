package main

import (
	"runtime"
	"strings"
	"testing"
)

func TestManagedFlag(t *testing.T) {
	term := openTerminal(t, `-- policy/managed-settings.json --
{"allowedMcpServers": [], "cleanupPeriodDays": 30}
-- ~/org.json --
{"allowedMcpServers": [{"serverName": "notes"}], "verbose": "true"}
-- .mcp.json --
{"mcpServers": {"notes": {"command": "notes-server"}}}
`)
	term.expect(0)
	for _, policy := range []string{"policy", "policy/managed-settings.json"} {
		term.contains(term.expect(1, "--managed", policy), "blocked-by-policy", "1 error in 2 files")
	}
	term.contains(term.expect(0, "explain", "loaded", "--managed", "policy"), "blocked: allowedMcpServers")
	for range 2 {
		// A fault of the policy is reported, and not fixed.
		term.contains(term.expect(1, "--fix", "--managed", term.Path("~/org.json")),
			"ignores verbose in this managed file")
	}
	term.contains(term.expect(2, "--managed", "absent.json"), "--managed absent.json")
	term.contains(term.expect(2, "--managed", "."), "the folder has no managed-settings.json")
}

const guardPlugin = `-- PLUGIN/hooks/hooks.json --
{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "echo guard"}]}]}}
-- PLUGIN/.mcp.json --
{"mcpServers": {"notes": {"command": "notes-server"}, "other": {"command": "other-server"}}}
-- PLUGIN/notes.mcp-tools.json --
{"tools": [{"name": "add", "description": "Adds a note to the book.", "inputSchema": {"type": "object"}}]}
-- CLAUDE.md --
Notes for those who work on the plugin.
`

func TestExplainInAPlugin(t *testing.T) {
	archive := strings.ReplaceAll(guardPlugin, "PLUGIN/", "") +
		"-- .claude-plugin/plugin.json --\n{\"name\": \"kit\"}\n"
	term := openTerminal(t, archive)
	term.contains(term.expect(0, "explain", "loaded"), "echo guard", "kit (plugin, .) loaded", "Memory: none",
		"about 7 tokens at the start", "the 1 tool of plugin:kit:notes, and 11 more",
		"plugin:kit:other are not counted")
	if runtime.GOOS == "windows" {
		t.Skip("the hook needs a POSIX shell")
	}
	ran := term.expect(0, "test", "--yes", "Bash", "ls")
	if !strings.Contains(ran, "echo guard") || strings.Contains(ran, "does not read") {
		t.Errorf("test should run the plugin's hook, and name no settings above:\n%s", ran)
	}

	term = openTerminal(t, archive+
		"-- .claude/settings.json --\n{\"permissions\": {\"deny\": [\"Bash(rm *)\"], \"ask\": [\"Bash(mv *)\"]}}\n")
	term.contains(term.expect(0, "explain", "call", "Bash", "mv a b"), "ask:", "echo guard")
}

func TestPluginDirFlag(t *testing.T) {
	term := openTerminal(t, strings.ReplaceAll(guardPlugin, "PLUGIN", "~/kit")+`-- .claude/settings.json --
{"env": {"ENABLE_TOOL_SEARCH": "false"}}
`)
	term.contains(term.expect(0, "explain", "loaded", "--plugin-dir", term.Path("~/kit")),
		"echo guard", "about 27 tokens at the start", "17  the 1 tool of plugin:kit:notes\n")
	term.contains(term.expect(2, "explain", "loaded", "--plugin-dir", ".claude"), "--plugin-dir .claude")
}
