package memory_test

import (
	"cmp"
	"testing"

	"mcplint/lint/linttest"
)

func TestFixtures(t *testing.T) { linttest.Fixtures(t, "testdata") }

// variant is the text of one file, its finding as "severity rule" or "", and its text after the fixes.
type variant struct{ text, want, fixed string }

func check(t *testing.T, header, path, others string, variants []variant) {
	t.Helper()
	for _, v := range variants {
		t.Run(v.text, func(t *testing.T) {
			want := linttest.Want(v.want, "project/"+path)
			linttest.Check(t, header+want+"-- project/"+path+" --\n"+v.text+"\n"+others+
				"-- fixed/project/"+path+" --\n"+cmp.Or(v.fixed, v.text)+"\n")
		})
	}
}

const documents = `-- project/.gitignore --
private/
-- project/.gitmodules --
[submodule "vendor"]
	path = vendor
-- project/README.md --
-- project/docs/style.md --
-- project/docs/my notes.md --
-- project/docs/schema.prisma --
-- project/src/index.ts --
// @docs/none.md
-- project/.claude/rules/all.md --
`

func TestImports(t *testing.T) {
	const missing, notAFile, plain = "error import-missing", "error import-not-a-file", "warning import-not-recognised"
	check(t, "", "CLAUDE.md", documents, []variant{
		{"@docs/none.md", missing, ""},
		{"@./none", missing, ""},
		{"@package.json", missing, ""},
		{"@src/none.ts", missing, ""},
		{"See @docs/Style.md#top.", missing + " safe", "See @docs/style.md#top."},
		{"**@docs/styel.md**", missing, "**@docs/style.md**"},
		{"@README", missing + " safe", "@README.md"},
		{"@/docs/style.md", missing + " safe", "@docs/style.md"},
		{`@docs\style.md`, missing + " safe", "@docs/style.md"},
		{"@docs/my notes.md", missing + " safe", `@docs/my\ notes.md`},
		{`@"docs/my notes.md"`, missing + " safe", `@docs/my\ notes.md`},
		{"See @docs/ first.", "", ""},
		{"- @docs", notAFile, ""},
		{"See @docs/**/*.md", notAFile, ""},
		{"@docs/*", notAFile, ""},
		{"@docs/schema.prisma", "error import-file-type", ""},
		{"(@docs/style.md)", plain, "( @docs/style.md )"},
		{`"@docs/style.md"`, plain, `" @docs/style.md "`},
		{"Guide:@docs/style.md", plain, "Guide: @docs/style.md"},
		{"参见@docs/style.md。", plain, "参见 @docs/style.md 。"},
		{"Use @docs/style.md's rules", plain, "Use @docs/style.md 's rules"},
		{"@import docs/style.md", plain + " safe", "@docs/style.md"},
		{`@import "./docs/style.md";`, plain + " safe", "@./docs/style.md"},

		{"@docs/style.md, also (@docs/style.md)", "", ""},
		{`@docs/my\ notes.md @src/index.ts @.claude/rules/ @.claude/rules/*.md`, "", ""},
		{"Ask the @docs team, @types/* or @/src/index.ts", "", ""},
		{"@mock.patch @example.org @fontsource/inter/index.css @components/Button.tsx", "", ""},
		{"@~/none.md @private/none.md @vendor/none.md @../outside.md @/etc/none.md", "", ""},
		{"@path/to/file.md @docs/<name>.md @docs/{name}.md @docs/$NAME.md", "", ""},
		{"- run `a @none.md `\n\n(@none.md) [a](@docs/style.md) \\@docs/style.md @import none.md", "", ""},
	})
	check(t, "flags: --os macos\n", "CLAUDE.md", documents,
		[]variant{{"@Docs/Style.md", "", ""}, {"@Docs/None.md", missing, ""}})
	check(t, "", ".claude/CLAUDE.md", documents, []variant{{"@docs/style.md", missing + " safe", "@../docs/style.md"}})
	check(t, "flags: --claude-version 2.1.240\n", "CLAUDE.md", documents,
		[]variant{{"@docs/style.md, then", missing + " safe", "@docs/style.md , then"}})
}

func TestPatterns(t *testing.T) {
	const dead, foreign = "error rule-dead-pattern", "warning rule-foreign-scope"
	variants := []variant{
		{"paths: ./src/**", dead + " safe", `paths: "src/**"`},
		{"paths: ./*.ts", dead + " safe", `paths: "/*.ts"`},
		{`paths: "./a/*.ts, b/**, !./a/x.ts"`, dead, `paths: "a/*.ts, b/**, !a/x.ts"`},
		{`paths: 'src\api\*.ts'`, dead + " safe", `paths: "src/api/*.ts"`},
		{"paths: [**/*.ts, **/*.{js,jsx}]", dead + " safe", `paths: ["**/*.ts", "**/*.{js,jsx}"]`},
		{`paths: "*.ts *.tsx"`, dead + " safe", `paths: "*.ts, *.tsx"`},
		{"paths: ../src/**", dead, ""},
		{"paths: /var/www/app/src/**", dead, ""},
		{"paths: /Users/dev/app/src/**", dead, ""},
		{`paths: '.*\.ts$'`, dead, ""},
		{"paths: src/@(a|b)/**", dead, ""},
		{"paths: src/[ab", dead, ""},
		{`paths: ["!docs/**"]`, dead, ""},
		{`globs: "./src/**"`, foreign, `paths: "src/**"`},
		{"applyTo: src/**", foreign, "paths: src/**"},
		{"path: src/**", foreign, "paths: src/**"},

		{`paths: ['app/(shop)/**', 'app/\[id\]/**', '/home/**', '[Mm]akefile', 'my docs/*.md', '.*rc', '!x']`, "", ""},
		{"paths: []", "", ""},
		{"globs: src/**\nalwaysApply: true", "", ""},
		{"globs: src/**\npaths: src/**", "", ""},
		{"globs:\napplyTo: '**'", "", ""},
	}
	for i, v := range variants {
		variants[i].text, variants[i].fixed = "---\n"+v.text+
			"\n---\nText.", "---\n"+cmp.Or(v.fixed, v.text)+"\n---\nText."
	}
	check(t, "", ".claude/rules/a.md", "", variants)
	check(t, "", ".claude/skills/a/SKILL.md", "", []variant{
		{"---\ndescription: Tests.\npaths: ./src/a\n---", dead + " safe",
			"---\ndescription: Tests.\npaths: src/a\n---"},
	})
}

func TestFiles(t *testing.T) {
	for name, archive := range map[string]string{
		"a Cursor rule": "want: error project/.claude/rules/a.mdc rule-file-type\n-- project/.claude/rules/a.mdc --\n---\nglobs: src/**\n---\n" +
			"-- fixed/project/.claude/rules/a.md --\n---\npaths: src/**\n---\n",
		"a Cursor rule with a twin": "want: clean\n-- project/.claude/rules/a.mdc --\nA\n-- project/.claude/rules/a.md --\nA\n",
		"lower case in a package":   "want: error project/a/claude.md memory-file-name\nflags: --os linux\n-- project/a/claude.md --\nA\n-- project/a/go.mod --\n",
		"a page about Claude":       "want: clean\nflags: --os linux\n-- project/docs/claude.md --\nA\n",
		"lower case on macOS":       "want: clean\nflags: --os macos\n-- project/claude.md --\nA\n",
		"lower case, imported":      "want: clean\nflags: --os linux\n-- project/claude.md --\nA\n-- project/.claude/CLAUDE.md --\n@../claude.md\n",
		"the user's local file":     "want: error home/.claude/CLAUDE.local.md memory-misplaced\n-- home/.claude/CLAUDE.local.md --\nA\n",
		"a hidden AGENTS.md": "want: info project/AGENTS.md agents-md-hidden\nencode: project/.claude/CLAUDE.md crlf\n" +
			"-- project/AGENTS.md --\n@none\n-- project/.claude/CLAUDE.md --\nB\n-- fixed/project/.claude/CLAUDE.md --\n@../AGENTS.md\n\nB\n",
		"the imports of a hidden AGENTS.md": "want: clean\n-- project/AGENTS.md --\n@none.md\n-- project/CLAUDE.md --\nNot AGENTS.md.\n",
	} {
		t.Run(name, func(t *testing.T) { linttest.Check(t, archive) })
	}
}

func TestAgentsMDThatIsNotHidden(t *testing.T) {
	const agents = "-- project/AGENTS.md --\n# Agents\nUse tabs.\n"
	for _, archive := range []string{
		"link: project/CLAUDE.md AGENTS.md\n" + agents,
		agents + "-- project/CLAUDE.md --\n# Claude\nUse tabs.\n",
		agents + "-- project/CLAUDE.md --\nRead AGENTS.md.\n",
		agents + "-- project/CLAUDE.md --\n\n",
		agents + "-- project/api/CLAUDE.md --\nUse spaces.\n",
	} {
		if findings := linttest.Lint(t, archive).Findings; len(findings) > 0 {
			t.Errorf("%s\ngives: %s", archive, findings[0].Message)
		}
	}
}
