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

func want(finding, path string) string {
	severity, name, found := strings.Cut(finding, " ")
	if !found {
		return clean
	}
	return "want: " + severity + " " + path + " " + name + "\n"
}

// Each case continues one skill's front matter, and may go on to its body.
func TestOneSkill(t *testing.T) {
	const hinted = "argument-hint: x\n---\n"
	for _, test := range []struct{ text, want, fixed string }{
		{"tools: Read\n---", "warning skill-tools-key", "allowed-tools: Read\n---"},
		{"tools: [github/issue_write]\n---", "info skill-tools-key", "tools: [github/issue_write]\n---"},
		{"globs: src\npaths: src\n---", "", ""},
		{"agent: Plan\n---", "warning skill-agent-without-fork", "context: fork\nagent: Plan\n---"},
		{"agent: Plan\ncontext: forked\n---", "error frontmatter-bad-value", ""},
		{"disable-model-invocation: on\nuser-invocable: 0\n---", "error skill-uninvocable", "disable-model-invocation: on\n---"},
		{"allowed-tools: read, bash(ls *)\n---", "warning skill-tool-grant", "allowed-tools: Read, Bash(ls *)\n---"},
		{"allowed-tools: \"*\"\n---", "warning skill-tool-grant", ""},
		{"allowed-tools: Bash (git *)\n---", "warning skill-tool-grant", "allowed-tools: Bash(git *)\n---"},
		{"allowed-tools:\n  - Bash(a:*,b:*)\n---", "warning skill-tool-grant", "allowed-tools:\n  - Bash(a:*), Bash(b:*)\n---"},
		{"allowed-tools: Bash(gh pr view --json title,body) Agent(a, b) mcp__x\n---", "", ""},
		{hinted + "$1 to $2, `$1`, \\$1, $1.50, $20", "warning arguments-one-based", hinted + "$0 to $1, `$0`, \\$1, $1.50, $20"},
		{hinted + "$1.00, $1,000, $1k, \\$1 and `awk '{print $1}'`", "", ""},
		{hinted + "$1 after `$0`", "", ""},
		{hinted + "$1 after $ARGUMENTS[0]", "", ""},
		{"---\n$1", "", ""},
		{"---\n!`git status` !`node --version` !`jq . x` a!`make` `x !` make `y` **!`make`**", "", ""},
		{"---\n!`make` !`gh pr view $0 | head`", "warning injection-not-allowed",
			"allowed-tools: \"Bash(gh pr view *), Bash(make)\"\n---\n!`make` !`gh pr view $0 | head`"},
		{"---\n```\n!`make`\n```", "warning injection-not-allowed", "---\n```\n!`make`\n```"},
		{"---\n!`node -e 'f(1)'`", "warning injection-not-allowed", "---\n!`node -e 'f(1)'`"},
		{"allowed-tools: Read\n---\n```!\nmake\n```", "warning injection-not-allowed", "allowed-tools: \"Read, Bash(make)\"\n---\n```!\nmake\n```"},
		{"allowed-tools:\n  - Read\n---\n!`make`", "warning injection-not-allowed", "allowed-tools:\n  - Read\n  - \"Bash(make)\"\n---\n!`make`"},
		{"allowed-tools: Bash(make:*)\n---\n!`make $ARGUMENTS 2>/dev/null | head -1 || echo no`", "", ""},
		{"allowed-tools: Bash(make:*)\n---\n!`echo $(make)`", "warning injection-not-allowed", ""},
		{"allowed-tools: bash(make)\n---\n!`make`", "warning skill-tool-grant", ""},
		{"allowed-tools: Bash(cd a && make *)\n---\n!`cd a && make b`", "warning skill-tool-grant", ""},
		{"allowed-tools: WebFetch(example.com)\n---", "warning skill-tool-grant", "allowed-tools: WebFetch(domain:example.com)\n---"},
		{"---\n{{args}} and $ARGUMENT.", "warning arguments-placeholder safe", "---\n$ARGUMENTS and $ARGUMENTS."},
		{"---\n$ARGUMENTS, $ARGUMENT_ONE and `${ARGUMENTS}`", "", ""},
		{"---\n[a](https://x.y/z.md) [b](#b) [c](url) [d]({base}/x.md) [e](/etc/x) `[f](scripts/x.py)` [g](SKILL.md#top)", "", ""},
		{"---\n[a](./scripts/run%20it.py#L1)", "warning skill-missing-file", ""},
		{"---\n[a](docs/usage.md)", "info skill-missing-file", ""},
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
		"an archived skill":      want("info skill-too-deep", ".claude/skills/_archive/s/SKILL.md") + file(".claude/skills/_archive/s/SKILL.md", good),
		"a dangling link":        "link: .claude/skills/s ../../gone\n" + want("error skill-broken-link", ".claude/skills/s"),
		"a link as the folder":   want("error skill-broken-link", ".claude/skills") + file(".claude/skills", "../.agents/skills\n"),
		"a link's case on macOS": "flags: --os macos\n" + clean + file(skill, good+"[a](Scripts/A.sh)\n") + file(".claude/skills/s/scripts/a.sh", "x\n"),
		"a link as SKILL.md":     want("error skill-broken-link", skill) + file(skill, "../../../docs/SKILL.md\n"),
		"a space in a folder":    want("warning skill-name-space", ".claude/commands/a b/c.md") + file(".claude/commands/a b/c.md", "x\n") + file("fixed/.claude/commands/a-b/c.md", "x\n"),
		"a skill beats a personal command": want("warning skill-shadowed", "~/.claude/commands/s.md") + file(skill, good) +
			file("~/.claude/commands/s.md", "x\n") + file("fixed/~/.claude/commands/s-command.md", "x\n"),
		"a plugin's command wins": want("warning skill-shadowed", "skills/s/SKILL.md") + manifest + file("skills/s/SKILL.md", good) + file("commands/s.md", "x\n"),
		"a skill with paths":      clean + file(skill, "---\ndescription: d\npaths: src\n---\n") + file(command, "x\n"),
		"a command is a link":     "link: " + command + " ../skills/s/SKILL.md\n" + clean + file(skill, good),
		"a nested project":        clean + file(skill, good) + file("pkg/"+skill, good) + file("pkg/.claude/commands/t.md", "x\n"),
		"settings allow the rest": clean + settings(`{"permissions": {"allow": ["Bash(npm test)"]}}`) +
			file(skill, "---\ndescription: d\nallowed-tools: Bash(make)\n---\n!`make && npm test`\n"),
		"a bundled script": "exec: .claude/skills/s/a.sh\n" + clean + file(".claude/skills/s/a.sh", "#!/bin/sh\n") +
			file(skill, "---\ndescription: d\nallowed-tools: Bash(${CLAUDE_SKILL_DIR}/a.sh:*)\n---\n!`\"${CLAUDE_SKILL_DIR}/a.sh\" x`\n"),
		"a command gets front matter": want("warning injection-not-allowed", command) + file(command, "!`make`\n") +
			file("fixed/"+command, "---\nallowed-tools: \"Bash(make)\"\n---\n!`make`\n"),
		"a manual skill": clean + file(skill, "---\ndisable-model-invocation: true\n---\n"),
		"a file elsewhere": want("warning skill-missing-file", skill+":4") + file(skill, good+"[a](a.md#x) [b](./a.md)\n") +
			file(".claude/skills/s/docs/a.md", "x\n") + file("fixed/"+skill, good+"[a](docs/a.md#x) [b](docs/a.md)\n"),
		"a file of the project": clean + file(skill, good+"[a](scripts/a.sh) [b](assets/b.png)\n") + file("scripts/a.sh", "x\n") + file(".gitignore", "*.png\n"),
		"an overfull listing":   want("warning skill-listing-budget", ".claude/skills/s0/SKILL.md:2") + many(".claude/skills", 25, ""),
		"a listing that fits":   clean + many(".claude/skills", 23, ""),
		"manual skills":         clean + many(".claude/skills", 25, "disable-model-invocation: true\n"),
		"a larger budget":       clean + many(".claude/skills", 25, "") + settings(`{"skillListingBudgetFraction": 0.02}`),
		"skills turned off":     clean + many(".claude/skills", 25, "") + settings(`{"skillOverrides": {"s0": "off", "s1": "name-only"}}`),
		"plugins are not added up": clean + file("a/.claude-plugin/plugin.json", `{"name": "a"}`+"\n") + many("a/skills", 20, "") +
			file("b/.claude-plugin/plugin.json", `{"name": "b"}`+"\n") + many("b/skills", 20, ""),
		"the cap of an old release": "flags: --claude-version 2.1.100\n" + want("warning skill-description-cut", ".claude/skills/s0/SKILL.md") + many(".claude/skills", 1, ""),
		"not portable": "flags: --only skill-not-portable\n" + want("info skill-not-portable", skill+":2") + want("info skill-not-portable", skill+":4") +
			file(skill, "---\nname: a--b\ndescription: d\nmodel: opus\n---\n"),
	} {
		t.Run(name, func(t *testing.T) { linttest.Check(t, archive) })
	}
}
