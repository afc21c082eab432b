package main

import (
	"strings"
	"testing"
)

func TestDoctorEndsWithWhatIsHeldBack(t *testing.T) {
	term := openTerminal(t, `-- .claude/skills/ship/SKILL.md --
---
description: Ships.
disable-model-invocation: true
---
-- .claude/skills/notes/SKILL.md --
---
description: Helps.
---
-- app/.claude/settings.json --
{"model": "opus"}
-- .claude/settings.json --
{"permissions": {"allow": ["Bash(make test)"]}, "enabledPlugins": {"off@m": false}}
-- ~/.claude/plugins/installed_plugins.json --
{"plugins": {"off@m": [{}], "unnamed@m": [{}], "notes@m": [{"projectPath": "/work/shop"}]}}
-- .claude/agents/finder.md --
---
name: finder
description: Finds.
tools: Read, Bash, Task
---
-- CLAUDE.md --
Follow [the style](docs/style.md), @docs/notes.md and docs/notes.md.
-- docs/style.md --
-- docs/notes.md --
-- ~/.claude.json --
{"projects": {
  "@ROOT@/project": {"hasTrustDialogAccepted": false},
  "/work/shop": {"mcpServers": {"orders": {"type": "http", "url": "https://orders.example/mcp"}}}
}}
`)
	_, held, _ := strings.Cut(term.expect(exitClean, "doctor"), "Held back")
	term.contains(held, "ship", "only the user can run it", "app/.claude/settings.json", "trusted the folder",
		"off@m", "turns it off", "unnamed@m", "does not name it",
		"orders", "added for /work/shop", "docs/style.md", "do not let it write files, invoke skills, use MCP servers\n")
	if strings.Contains(held, "notes") {
		t.Errorf("what is at hand is listed:\n%s", held)
	}
	if out := term.expect(exitClean, "doctor", "--format", "json"); strings.Contains(out, "Held back") {
		t.Errorf("the JSON is followed by text:\n%s", out)
	}
}

func TestOneNamedFileShowsItsAdvice(t *testing.T) {
	term := openTerminal(t, "-- .claude/settings.json --\n{\"projectName\": \"shop\"}\n")
	term.contains(term.expect(exitClean, ".claude/settings.json"), "info[settings-unknown-key]")
	term.contains(term.expect(exitClean, ".claude"), "--info shows them")
}
