package clients_test

import (
	"testing"

	"mcplint/lint/linttest"
)

const (
	copilot   = "-- .github/copilot-instructions.md --\n"
	described = "description: Drafts release notes. Use when a release is near.\n"
	withColon = "name: a\ndescription: Use when: a release is near.\n"
)

func skill(folder, front string) string {
	return "-- project/" + folder + "/SKILL.md --\n---\n" + front + "---\nWrite the notes.\n"
}

func TestFixtures(t *testing.T) { linttest.Fixtures(t, "testdata") }

func TestSkills(t *testing.T) {
	want := func(severity, folder, rest string) string {
		return "want: " + severity + " project/" + folder + "/SKILL.md client-skips-skill " + rest + "\n"
	}
	const shared, claudes, clean = ".agents/skills/a", ".claude/skills/a", "want: clean\n"
	for name, archive := range map[string]string{
		"Codex takes a colon":      clean + skill(".codex/skills/a", withColon),
		"so do all that are shown": clean + "-- GEMINI.md --\n-- opencode.json --\n" + skill(shared, withColon),
		"Copilot CLI does not": want("error", shared, `safe "missing in Copilot CLI"`) + copilot + skill(shared, withColon) +
			"-- fixed/" + skill(shared, "name: a\ndescription: \"Use when: a release is near.\"\n")[len("-- "):],
		"no client is shown":     want("warning", shared, "safe") + skill(shared, withColon),
		"a byte order mark":      want("error", shared, "safe") + "encode: project/" + shared + "/SKILL.md bom\n" + skill(shared, "name: a\n"+described),
		"too deep":               want("error", ".gemini/skills/b/a", `"deep"`) + skill(".gemini/skills/b/a", "name: a\n"+described),
		"in a sub-folder":        want("error", "web/.opencode/skills/a", "safe") + skill("web/.opencode/skills/a", described),
		"Claude alone":           clean + skill(claudes, withColon) + skill(shared, withColon),
		"Claude's, for opencode": want("warning", claudes, `safe "no name"`) + "-- opencode.json --\n" + skill(claudes, described),
		"it has its own copy":    clean + skill(claudes, described) + skill(".opencode/skills/a", "name: a\n"+described),
		"Cursor's own":           want("warning", ".cursor/skills/a", `"not observed"`) + skill(".cursor/skills/a", "name: a\n"),
		"one habit": want("warning", ".cursor/skills/a", "") + want("info", ".cursor/skills/b", "") +
			want("info", ".cursor/skills/c", "") + want("info", ".cursor/skills/d", "") +
			skill(".cursor/skills/a", "name: a\n") + skill(".cursor/skills/b", "name: b\n") +
			skill(".cursor/skills/c", "name: c\n") + skill(".cursor/skills/d", "name: d\n"),
		"a quoted boolean": want("warning", claudes, "safe") + copilot + skill(claudes, described+"disable-model-invocation: 'true'\n") +
			"-- fixed/" + skill(claudes, described+"disable-model-invocation: true\n")[len("-- "):],
		"Gemini Code Assist": clean + "-- .gemini/config.yaml --\n-- .codex/config.toml --\n" + skill(shared, described),
		"not for Gemini CLI": clean + "-- GEMINI.md --\n" + skill(claudes, described),
		"but through a link": want("warning", claudes, "safe") + "link: .agents/skills ../.claude/skills\n-- GEMINI.md --\n" +
			skill(claudes, described),
		"named in the settings": want("warning", claudes, "safe") + "-- .mcplint.yaml --\nclients: [claude, copilot]\n" + skill(claudes, withColon),
		"left out there":        clean + copilot + "-- .mcplint.yaml --\nclients: [claude]\n" + skill(claudes, withColon) + skill(".github/skills/b", "b\n"),
		"the user's": "want: error home/.codex/skills/a/SKILL.md client-skips-skill \"no description\"\n" +
			"-- home/.codex/skills/a/SKILL.md --\n---\nname: a\n---\n",
	} {
		t.Run(name, func(t *testing.T) { linttest.Check(t, archive) })
	}
}

func TestClaudesHooksAndServers(t *testing.T) {
	const settings = "-- .claude/settings.json --\n" + `{"hooks": {"Stop": [{"matcher": "", "hooks": [{"type": "prompt", "prompt": "Done? Accept if stop_hook_active."}]}]}}` + "\n"
	const plugin = "-- p/.claude-plugin/plugin.json --\n" + `{"name": "p", "version": "1.0.0", "description": "Notes.", "author": {"name": "A"}}` +
		"\n-- p/.mcp.json --\n" + `{"a": {"command": "a", "args": ["${CLAUDE_PLUGIN_ROOT}"]}}` + "\n"
	linttest.Check(t, "want: clean\n"+settings+plugin)
	linttest.Check(t, "want: warning project/.claude/settings.json client-drops-hooks \"prompt\"\n"+copilot+settings+plugin)
	linttest.Check(t, "want: clean\n-- .codex --\n-- .github/hooks/pre-commit --\n"+settings+plugin)
	linttest.Check(t, "want: info project/.claude/settings.json client-drops-hooks\n-- .github/hooks/a.json --\n"+settings)
	linttest.Check(t, "want: clean\n-- README.md --\nRun /plugin install p.\n-- .codex/config.toml --\n"+plugin)
	linttest.Check(t, "want: warning project/p/.mcp.json client-loses-server\n-- README.md --\nRun codex plugin add p.\n-- .codex/a --\n"+plugin)
	linttest.Check(t, "want: warning project/p/.mcp.json client-loses-server \"Codex\"\n-- .codex/config.toml --\n"+settings+plugin)
}
