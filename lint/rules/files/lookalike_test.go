package files_test

import (
	"testing"

	"mcplint/lint/linttest"
)

func TestLookalikes(t *testing.T) {
	const skill = "---\ndescription: d\n---\n"
	file := func(path string) string { return "-- " + path + " --\n" + skill }
	never := func(path string) string { return "want: warning " + path + " file-never-read\n" }
	archives := []string{
		never(".claude/ship") + file(".claude/ship/SKILL.md"),
		never(".claude/.claude") + file(".claude/.claude/skills/a/SKILL.md"),
		never(".Claude") + file(".Claude/commands/a.md"),
		never("p/rules") + file("p/rules/a.md") + "-- p/.claude-plugin/plugin.json --\n" + `{"name": "p"}`,
		never(".claude/plugins/p") + "-- .claude/plugins/p/.claude-plugin/plugin.json --\n" + `{"name": "p"}`,
		never(".clauderc") + file(".clauderc") + "-- baseline.json --\n" +
			`{"rule": "file-never-read", "path": ".clauderc"}`,
		never(".claudeignore") + file(".claudeignore") + "-- CLAUDE.md --\nSee .claudeignore.\n",
		"want: clean\n" + file(".claudeignore") + "-- scripts/guard.sh --\ngrep -f .claudeignore\n",
		"want: clean\n" + file(".claude/memory/MEMORY.md") + "-- CLAUDE.md --\n@.claude/memory/MEMORY.md\n",
		"want: clean\n" + file(".claude/mcp-config.json") +
			"-- .github/workflows/a.txt --\n--mcp-config .claude/mcp-config.json\n",
		"want: clean\n" + file(".claude/skills/a.zip") +
			file(".claude/skills/a/SKILL.md") + file("~/.claude/keybindings.json"),
		"want: clean\n-- .claudeignore --\n",
		"want: clean\n-- .claude/instructions.md --\n# Rules\n\nSee [CLAUDE.md](../CLAUDE.md) for all of them.\n",
		never(".claude/instructions.md") + "-- .claude/instructions.md --\nRead CLAUDE.md. Never push.\n",
	}
	for _, path := range []string{
		".clauderc", ".mcp.local.json", ".claude/permissions.json",
		".claude/instructions.md", ".claude/system-prompt.md", ".claude/memory/MEMORY.md",
		".claude/keybindings.json", ".claude/SKILL.md", ".claude/skills/a.skill", ".claude/commands/a.toml",
	} {
		archives = append(archives, never(path)+file(path))
	}
	for _, archive := range archives {
		t.Run(archive[:min(len(archive), 40)], func(t *testing.T) { linttest.Check(t, archive) })
	}
}
