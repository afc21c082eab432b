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
{"model": "haiku", "hooks": {"stop": [],
 "Stop": [{"hooks": [{"type": "command", "command": "sh $CLAUDE_PROJECT_DIR/guard.sh"}]}],
 "PreToolUse": [{"matcher": "bash", "hooks": [{"type": "command", "command": "echo a"}]}]},
 "effortLevel": "max", "permissions": {"deny": ["bash(ls)"]}}
-- .claude/hooks.json --
{"hooks": {"Stop": []}}
-- settings.json --
{"theme": "dark"}
-- .claude/agents/README.md --
Our agents.
-- near/.mcp.json --
{"db": {"command": "db", "env": {"DB_PASSWORD": 48151623}}}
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
---
allowed_tools: Read
---
Ship it.
-- .claude/agents/nameless.md --
---
description: Reviews code.
---
-- CLAUDE.md --
@docs/style.md
@docs/gone.md @types/node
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
			"far@elsewhere (project, .claude/settings.json:2) not in sight",
			"near (plugin, near) loaded", "not near@team", "not idle@",
			"ship/SKILL.md) off: skillOverrides", "serve/SKILL.md) on demand: when Claude reads a file below web",
			"Memory (about 22 tokens", "claude_desktop_config.json:1) active", "claude_desktop_config.json:1) skipped",
			"mine:tidy (plugin", "near/hooks/hooks.json:1 (plugin) dropped", "not is not read",
			`.claude/settings.local.json:1 (local) ignored: "stop" is no hook event`,
			`ignored: effortLevel must be`, `ignored: the rule "bash(ls)" in deny is skipped`,
			`"echo a" (local, .claude/settings.local.json:3) never fires`,
			`cannot start: "guard.sh" does not exist`, `ship/SKILL.md:2 (project) ignored: unknown key "allowed_tools"`,
			`CLAUDE.md:2 (project) dropped: "@docs/gone.md" names a file that does not exist`,
			"not @types/node", "not README",
			".claude/hooks.json (project) dropped: no file of that name is read in that place",
			"not ─ settings.json", "not 48151623",
		}},
		"in a sub-folder": {dir: "web", wants: []string{
			rootLocal + " (local) loaded", "└─ .claude/settings.local.json (local) loaded",
			"project/.claude/settings.json is not read",
			"nameless.md) dropped", "style.md (project, about 11 tokens) pending approval", "Memory (about 11 tokens",
		}},
		"in a sub-folder, before 2.1.211": {dir: "web", flags: "--claude-version 2.1.210",
			wants: []string{rootLocal + " is not read"}},
		"in a sub-folder, on Windows": {dir: "web", flags: "--os windows",
			wants: []string{rootLocal + " is not read"}},
		"without the project": {dir: ".", without: schema.Project,
			wants: []string{"Agents: none", "CLAUDE.md (project) off"}},
	} {
		t.Run(name, func(t *testing.T) {
			files, options := linttest.New(t, "flags: "+test.flags+"\n"+repository)
			dir := files.Path(test.dir)
			options.Paths, options.StartHere, options.Without = []string{dir}, true, test.without
			options.ModelOnly = true
			session := lint.Open(t.Context(), options)
			var out strings.Builder
			if err := explain.Loaded(session.Project(dir), explain.View{Out: &out, Dir: dir}); err != nil {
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

func TestLoadedForOtherClients(t *testing.T) {
	files, options := linttest.New(t, `-- .mcp.json --
{"mcpServers": {"same": {"command": "a", "args": ["${KEY}"]}, "pinned": {"command": "b", "args": ["1"]}}}
-- opencode.json --
{"mcp": {"same": {"type": "local", "command": ["a", "{env:KEY}"]}, "pinned": {"type": "local", "command": ["b", "2"]},
 "own": {"type": "local", "command": ["c"]}}}
-- .claude/skills/nameless/SKILL.md --
---
description: Ships.
---
`)
	dir := files.Path(".")
	options.Paths, options.StartHere, options.ModelOnly = []string{dir}, true, true
	var out strings.Builder
	err := explain.Loaded(lint.Open(t.Context(), options).Project(dir), explain.View{Out: &out, Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"3 servers", "SKILL.md) dropped: the front matter has no name", "own: only in opencode",
		"pinned: one command or URL in Claude Code; another in opencode", "not same: ", "not Codex",
	} {
		if want, absent := strings.CutPrefix(want, "not "); strings.Contains(out.String(), want) == absent {
			t.Errorf("%q: present should be %t in\n%s", want, !absent, &out)
		}
	}
}
