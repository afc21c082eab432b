package predict

import (
	"slices"
	"testing"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

const archive = `plugin: kit
call: Bash {"command":"make all"}
asks: settings *
asks: value project /permissions/deny/*
asks: skill *
asks: agent *
asks: server *
asks: plugin *
asks: hook *
asks: call *
asks: sent imported
-- project/.claude/settings.json --
{"permissions": {"deny": ["bash", "Bash(make *)"]}, "hooks": {"PreToolUse": [
  {"matcher": "Bash", "hooks": [{"type": "command", "command": "echo fires"}]},
  {"matcher": "Edit", "hooks": [{"type": "command", "command": "echo waits"}]}]}}
-- project/.claude/settings.local.json --
{"cleanupPeriodDays": "3"}
-- project/.mcp.json --
{"mcpServers": {"good": {"command": "true"}, "bad": {"command": 7}}}
-- project/.claude/agents/nameless.md --
---
description: Reviews.
---
-- project/CLAUDE.md --
@notes.md
-- project/notes.md --
imported
-- project/kit/.claude-plugin/plugin.json --
{"name": "kit"}
-- project/kit/commands/go.md --
Go.
`

func TestPredict(t *testing.T) {
	got, err := Predict(t.Context(), input.Parse(archive), schema.Latest)
	want := input.Facts{
		`call Bash {"command":"make all"} denied`, "hook fires", "plugin kit", "sent imported", "server good",
		"settings project", "skill kit:go", "value project /permissions/deny/1",
	}
	if err != nil || !slices.Equal(got.Facts, want) {
		t.Errorf("got %q, %v", got.Facts, err)
	}
	unsaid := (input.Facts{"settings local", "server bad", "value project /permissions/deny/0"}).Minus(got.Lost)
	if len(unsaid) > 0 {
		t.Errorf("no finding is read as denying %q: %q", unsaid, got.Findings)
	}
}
