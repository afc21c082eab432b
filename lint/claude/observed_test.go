package claude_test

import (
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/linttest"
)

// Each file has a fault that costs less, or more, than its neighbours in the table do.
func TestWhatAFaultCosts(t *testing.T) {
	guard := func(fields string) string {
		return "-- .claude/settings.json --\n" + `{"hooks": {"PreToolUse": [{"hooks": [{` + fields + `}]}]}}`
	}
	agent := func(hooks string) string {
		return "-- .claude/agents/a.md --\n---\nname: a\ndescription: b\nhooks: " + hooks + "\n---\n"
	}
	for archive, loads := range map[string]bool{
		guard(`"type": "mcp_tool", "server": "a", "tool": "b", "onFailure": "stop"`): true,
		guard(`"type": "command", "command": "true", "onFailure": "stop"`):           false,
		guard(`"type": "command", "command": "true", "rewakeMessage": ""`):           false,
		agent("false"):             true,
		agent("true"):              false,
		agent("{PreToolUse: [7]}"): false,
		"-- .claude-plugin/plugin.json --\n" + `{"name": "a", "mcpServers": {"b": {"type": "http", "url": "https://example.com", "oauth": {"xaa": 1}}}}`: true,
		"-- .claude-plugin/plugin.json --\n" + `{"name": "a", "channels": [{"server": ""}]}`:                                                             false,
	} {
		unpacked, options := linttest.New(t, archive)
		file := lint.Open(t.Context(), options).File(unpacked.Path(strings.Fields(archive)[1]))
		if file.Loads() != loads {
			t.Errorf("loads = %v:\n%s", !loads, archive)
		}
	}
}
