package skills_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"mcplint/lint/linttest"
)

func TestFixtures(t *testing.T) { linttest.Fixtures(t, "testdata") }

const (
	skill    = ".claude/skills/s/SKILL.md"
	manifest = "-- .claude-plugin/plugin.json --\n{\"name\": \"p\"}\n"
	good     = "---\ndescription: d\n---\n"
	clean    = "want: clean\n"
)

func file(path, text string) string { return "-- " + path + " --\n" + text }

func settings(text string) string { return file(".claude/settings.json", text+"\n") }

var want = linttest.Want

// Each case continues one skill's front matter, and may go on to its body.
func TestOneSkill(t *testing.T) {
	for _, test := range []struct{ text, want, fixed string }{
		{"tools: Read\n---", "warning skill-tools-key", "allowed-tools: Read\n---"},
		{"tools: [github/issue_write]\n---", "info skill-tools-key", "tools: [github/issue_write]\n---"},
		{"globs: src\npaths: src\n---", "", ""},
		{"agent: Plan\n---", "warning skill-agent-without-fork", "context: fork\nagent: Plan\n---"},
		{"agent: Plan\ncontext: forked\n---", "error frontmatter-bad-value", ""},
		{"disable-model-invocation: on\nuser-invocable: 0\n---", "error skill-uninvocable", "disable-model-invocation: on\n---"},
		{"allowed-tools: read, bash(ls *)\n---", "warning skill-tool-grant", "allowed-tools: Read, Bash(ls *)\n---"},
		{"allowed-tools: Bash, scripts/ship.sh\n---", "info skill-tool-grant", ""},
		{"allowed-tools: Read, scripts/ship.sh\n---", "warning skill-tool-grant", ""},
		{"allowed-tools: \"*\"\n---", "warning skill-tool-grant", ""},
		{"allowed-tools: Bash (git *)\n---", "warning skill-tool-grant", "allowed-tools: Bash(git *)\n---"},
		{"allowed-tools:\n  - Bash(a:*,b:*)\n---", "warning skill-tool-grant", "allowed-tools:\n  - Bash(a:*), Bash(b:*)\n---"},
		{"allowed-tools: Bash(gh pr view --json title,body) Agent(a, b) mcp__x\n---", "", ""},
		{"when_to_use: " + strings.Repeat("😀", 767) + "\n---", "warning skill-description-cut", ""},
		{"when_to_use: " + strings.Repeat("😀", 766) + "\n---", "", ""},
		{"when_to_use: " + strings.Repeat("x", 2000) + "\ndisable-model-invocation: true\n---", "", ""},
	} {
		t.Run(test.text[:min(len(test.text), 60)], func(t *testing.T) {
			archive := want(test.want, skill) + file(skill, "---\ndescription: d\n"+test.text+"\n")
			if test.fixed != "" {
				archive += file("fixed/"+skill, "---\ndescription: d\n"+test.fixed+"\n")
			}
			linttest.Check(t, archive)
		})
	}
}

func TestGrants(t *testing.T) {
	const dead = "warning skill-tool-grant"
	for _, test := range []struct{ grants, want, fixed string }{
		{"Write(out/**) Write(a.md)", dead, "Edit(out/**) Edit(a.md)"},
		{"Edit(out/*.{a,b})", dead, "Edit(out/*.a), Edit(out/*.b)"},
		{"Bash(make *", dead, "Bash(make *)"},
		{"Bash(:*)", dead, "Bash"},
		{"Bash(make * x:*)", dead, "Bash(make * x), Bash(make * x *)"},
		{"Bash(${CLAUDE_SKILL_DIR}/:*)", dead, "Bash(${CLAUDE_SKILL_DIR}/*)"},
		{"Bash(make a && make *)", dead, "Bash(make a), Bash(make *)"},
		{"Bash(make a, make b)", dead, "Bash(make a), Bash(make b)"},
		{"Bash(command:make *)", dead, "Bash(make *)"},
		{"mcp__s:*", dead, "mcp__s__*"},
		{"mcp__s__t(a:b)", dead, "mcp__s__t"},
		{"mcp__*", dead, ""},
		{"Bash() mcp__s__t(*) mcp__s__* Write(*) Edit(/out/**) Edit(/${CLAUDE_PROJECT_DIR}/out/**)", "", ""},
		{"Bash Bash(python *) Edit(.claude/**) Write(a.md) Edit(a.md) MultiEdit Newer", "", ""},
	} {
		t.Run(test.grants, func(t *testing.T) {
			const head = "---\ndescription: d\nallowed-tools: "
			linttest.Check(t, want(test.want, skill)+file(skill, head+test.grants+"\n---\n")+
				file("fixed/"+skill, head+cmp.Or(test.fixed, test.grants)+"\n---\n"))
		})
	}
}

// many makes skills whose entries take about 1,000 columns each. The first is the longest.
func many(folder string, count int, fields string) string {
	var archive strings.Builder
	for i := range count {
		archive.WriteString(file(fmt.Sprintf("%s/s%d/SKILL.md", folder, i), "---\ndescription: "+strings.Repeat("字", 500-i)+"\n"+fields+"---\n"))
	}
	return archive.String()
}

func TestProjects(t *testing.T) {
	const command = ".claude/commands/s.md"
	for name, archive := range map[string]string{
		"SKILL.md by itself": want("error skill-loose-file", ".claude/skills/SKILL.md") + file(".claude/skills/SKILL.md", "---\nname: s\ndescription: d\n---\n") +
			file("fixed/"+skill, "---\nname: s\ndescription: d\n---\n"),
		"notes among skills": clean + file(".claude/skills/README.md", good) + file(".claude/skills/notes.md", "x\n") + file(".claude/skills/LICENSE", "a b\n") +
			file(".claude/skills/lib/SKILLS.md", "An index.\n"),
		"an example inside a skill": clean + file(skill, good) + file(".claude/skills/s/examples/t/SKILL.md", "x\n"),
		"lower case on macOS":       "flags: --os macos\n" + clean + file(".claude/skills/s/skill.md", good),
		"a command in capitals":     want("error skill-file-name", ".claude/commands/s.MD") + file(".claude/commands/s.MD", "x\n") + file("fixed/"+command, "x\n"),
		"the folder moves up": want("error skill-too-deep", ".claude/skills/a/s/SKILL.md") + file(".claude/skills/a/s/SKILL.md", good) +
			file(".claude/skills/a/s/x.txt", "x\n") + file("fixed/.claude/skills/s/x.txt", "x\n"),
		"an archived skill":    want("info skill-too-deep", ".claude/skills/_archive/s/SKILL.md") + file(".claude/skills/_archive/s/SKILL.md", good),
		"a dangling link":      "link: .claude/skills/s ../../gone\n" + want("error skill-broken-link", ".claude/skills/s"),
		"a link as the folder": want("error skill-broken-link", ".claude/skills") + file(".claude/skills", "../.agents/skills\n"),
		"a link as SKILL.md":   want("error skill-broken-link", skill) + file(skill, "../../../docs/SKILL.md\n"),
		"a space in a folder":  want("warning skill-name-space", ".claude/commands/a b/c.md") + file(".claude/commands/a b/c.md", "x\n") + file("fixed/.claude/commands/a-b/c.md", "x\n"),
		"a skill beats a personal command": want("warning skill-shadowed", "~/.claude/commands/s.md") + file(skill, good) +
			file("~/.claude/commands/s.md", "x\n") + file("fixed/~/.claude/commands/s-command.md", "x\n"),
		"a plugin's command wins": want("warning skill-shadowed", "skills/s/SKILL.md") + manifest + file("skills/s/SKILL.md", good) + file("commands/s.md", "x\n"),
		"a skill with paths":      clean + file(skill, "---\ndescription: d\npaths: src\n---\n") + file(command, "x\n"),
		"a command is a link":     "link: " + command + " ../skills/s/SKILL.md\n" + clean + file(skill, good),
		"a nested project":        clean + file(skill, good) + file("pkg/"+skill, good) + file("pkg/.claude/commands/t.md", "x\n"),
		"a manual skill":          clean + file(skill, "---\ndisable-model-invocation: true\n---\n"),
		"an overfull listing":     want("warning skill-listing-budget", ".claude/skills/s0/SKILL.md:2") + many(".claude/skills", 25, ""),
		"a listing that fits":     clean + many(".claude/skills", 23, ""),
		"manual skills":           clean + many(".claude/skills", 25, "disable-model-invocation: true\n"),
		"a larger budget":         clean + many(".claude/skills", 25, "") + settings(`{"skillListingBudgetFraction": 0.02}`),
		"skills turned off":       clean + many(".claude/skills", 25, "") + settings(`{"skillOverrides": {"s0": "off", "s1": "name-only"}}`),
		"plugins are not added up": clean + file("a/.claude-plugin/plugin.json", `{"name": "a"}`+"\n") + many("a/skills", 20, "") +
			file("b/.claude-plugin/plugin.json", `{"name": "b"}`+"\n") + many("b/skills", 20, ""),
		"the cap of an old release": "flags: --claude-version 2.1.100\n" + want("warning skill-description-cut", ".claude/skills/s0/SKILL.md") + many(".claude/skills", 1, ""),
		"not portable": "flags: --only skill-not-portable\n" + want("info skill-not-portable", skill+":2") + want("info skill-not-portable", skill+":4") +
			file(skill, "---\nname: a--b\ndescription: d\nmodel: opus\n---\n"),
	} {
		t.Run(name, func(t *testing.T) { linttest.Check(t, archive) })
	}
}

func TestALooseSkillCountsAsAFile(t *testing.T) {
	if result := linttest.Lint(t, file(".claude/skills/s.md", good)); result.Files != 1 || len(result.Findings) != 1 {
		t.Errorf("got %d findings in %d files, want one in one", len(result.Findings), result.Files)
	}
}
