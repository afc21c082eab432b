package explain_test

import (
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/explain"
	"mcplint/lint/linttest"
	"mcplint/schema"
)

const repository = `-- .git/HEAD --
-- .claude/settings.json --
{"model": "opus", "skillOverrides": {"ship": "off"},
 "enabledPlugins": {"near@team": true, "far@elsewhere": true, "idle@elsewhere": false}}
-- .claude/settings.local.json --
{"model": "haiku", "hooks": {"stop": []}}
-- .claude-plugin/marketplace.json --
{"name": "team", "owner": {"name": "Team"}, "plugins": [{"name": "near", "source": "./near"}]}
-- near/.claude-plugin/plugin.json --
{"name": "near"}
-- near/hooks/hooks.json --
{"hooks": {},}
-- ~/.claude/skills/mine/.claude-plugin/plugin.json --
{"name": "mine"}
-- ~/.claude/skills/mine/skills/tidy/SKILL.md --
Tidy up.
-- .claude/skills/ship/SKILL.md --
Ship it.
-- .claude/agents/nameless.md --
---
description: Reviews code.
---
-- CLAUDE.md --
@docs/style.md
-- docs/style.md --
Keep functions small, and name them well.
-- web/.claude/settings.local.json --
{"model": "sonnet"}
-- web/.claude/skills/serve/SKILL.md --
Serve it.
-- ~/.config/Claude/claude_desktop_config.json --
{"mcpServers": {"notes": {"command": "/bin/notes"}, "remote": {"url": "https://notes.example"}}}
`

// A want that starts with "not " must be absent.
func TestLoaded(t *testing.T) {
	const rootLocal = "project/.claude/settings.local.json"
	for name, test := range map[string]struct {
		flags, dir string
		without    schema.Scope
		wants      []string
	}{
		"at the root": {dir: ".", wants: []string{
			"far@elsewhere (project, .claude/settings.json:2) not in sight", "near (plugin, near) loaded", "not near@team", "not idle@",
			"ship/SKILL.md) off: skillOverrides", "serve/SKILL.md) on demand: when Claude reads a file below web",
			"Memory (about 15 tokens", "MCP servers: none", "claude_desktop_config.json:1) active", "claude_desktop_config.json:1) skipped",
			"mine:tidy (plugin", "near/hooks/hooks.json:1 (plugin) dropped", "not is not read",
			"stop (local, .claude/settings.local.json:1) dropped: no event has this name",
		}},
		"in a sub-folder": {dir: "web", wants: []string{
			rootLocal + " (local) loaded\n└─ .claude/settings.local.json (local) loaded", "project/.claude/settings.json is not read",
			"nameless.md) dropped", "style.md (project, about 11 tokens) pending approval", "Memory (about 4 tokens",
		}},
		"in a sub-folder, before 2.1.211": {dir: "web", flags: "--claude-version 2.1.210", wants: []string{rootLocal + " is not read"}},
		"in a sub-folder, on Windows":     {dir: "web", flags: "--os windows", wants: []string{rootLocal + " is not read"}},
		"without the project":             {dir: ".", without: schema.Project, wants: []string{"Agents: none", "CLAUDE.md (project) off"}},
	} {
		t.Run(name, func(t *testing.T) {
			files, options := linttest.New(t, "flags: "+test.flags+"\n"+repository)
			dir := files.Path(test.dir)
			options.Paths, options.StartHere, options.Without = []string{dir}, true, test.without
			session := lint.Open(t.Context(), options)
			var out strings.Builder
			if err := explain.Loaded(session.Project(dir), explain.View{Out: &out, Dir: dir, Findings: session.Findings}); err != nil {
				t.Fatal(err)
			}
			for _, want := range test.wants {
				if want, absent := strings.CutPrefix(want, "not "); strings.Contains(out.String(), want) == absent {
					t.Errorf("%q: present should be %t in\n%s", want, !absent, &out)
				}
			}
		})
	}
}
