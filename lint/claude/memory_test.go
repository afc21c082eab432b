package claude_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

// memoryOf gives "path when" for each file, with a ">" for each hop.
func memoryOf(t *testing.T, archive string) []string {
	t.Helper()
	project := linttest.Project(t, archive)
	var lines []string
	for _, file := range project.Memory() {
		path := source.Rel(project.Own.Dir, file.Path)
		if _, personal, found := strings.Cut(path, "/home/"); found {
			path = "~/" + personal
		}
		lines = append(lines, fmt.Sprintf("%s%s %s", strings.Repeat(">", file.Hops), path, file.When))
	}
	return lines
}

// memoryFiles writes an archive from names below project/ and their texts.
func memoryFiles(pairs ...string) string {
	var archive strings.Builder
	for i := 0; i < len(pairs); i += 2 {
		fmt.Fprintf(&archive, "-- project/%s --\n%s\n", pairs[i], pairs[i+1])
	}
	return archive.String()
}

func TestMemory(t *testing.T) {
	const scoped = "---\npaths: src/**\n---\n"
	for name, test := range map[string]struct {
		archive string
		want    []string
	}{
		"places": {
			memoryFiles("CLAUDE.md",
				"a", "api/CLAUDE.md", "@notes.md", "api/notes.md", "b", ".claude/rules/all.md", "c",
				".claude/rules/src.md", scoped, ".claude/rules/dead.md",
				"---\npaths: ./src\n---", "web/.claude/rules/web.md", "d"),
			[]string{
				"CLAUDE.md at the start", ".claude/rules/all.md at the start",
				"api/CLAUDE.md on demand", ">api/notes.md on demand",
				".claude/rules/src.md on demand", "web/.claude/rules/web.md on demand",
				".claude/rules/dead.md not loaded",
			},
		},
		"the first chain counts the hops": {
			memoryFiles("CLAUDE.md", "@a.md @d.md", "a.md", "@b.md", "b.md",
				"@c.md @CLAUDE.md", "c.md", "@d.md", "d.md", "@e.md", "e.md", "e"),
			[]string{"CLAUDE.md at the start", ">a.md at the start",
				">>b.md at the start", ">>>c.md at the start", ">>>>d.md at the start"},
		},
		"paths do not hold back imports": {
			memoryFiles(".claude/rules/src.md", scoped+"@../../a.md", "a.md", "a"),
			[]string{".claude/rules/src.md on demand", ">a.md at the start"},
		},
		"imports start from a link's target": {
			"link: project/.claude/CLAUDE.md ../docs/real.md\n" +
				memoryFiles("docs/real.md", "@a.md", "docs/a.md", "a", ".claude/a.md", "b"),
			[]string{".claude/CLAUDE.md at the start", ">docs/a.md at the start"},
		},
		"AGENTS.md yields in one folder": {
			memoryFiles("AGENTS.md", "a", "api/AGENTS.md", "b", "api/CLAUDE.md", "c", "api/v1/AGENTS.md", "d"),
			[]string{"AGENTS.md at the start", "api/CLAUDE.md on demand",
				"api/v1/AGENTS.md on demand", "api/AGENTS.md not loaded"},
		},
		"AGENTS.md yields everywhere, unless imported": {
			memoryFiles("CLAUDE.md", "@AGENTS.md", "AGENTS.md", "a", "api/AGENTS.md", "b"),
			[]string{"CLAUDE.md at the start", ">AGENTS.md at the start", "api/AGENTS.md not loaded"},
		},
		"AGENTS.md on an old release": {
			"flags: --claude-version 2.1.240\n" + memoryFiles("AGENTS.md", "a"),
			[]string{"AGENTS.md not loaded"},
		},
		"both kinds, and the user's imports": {
			memoryFiles("CLAUDE.md", "a", "AGENTS.md", "b") +
				"-- home/.claude/CLAUDE.md --\n@~/notes.md\n-- home/notes.md --\nc\n" +
				"-- home/.claude/settings.json --\n" +
				`{"pluginConfigs": {"agents-md@builtin": {"options": {"instructionFiles": "claude-md-and-agents-md"}}}}`,
			[]string{"~/.claude/CLAUDE.md at the start", ">~/notes.md at the start",
				"CLAUDE.md at the start", "AGENTS.md at the start"},
		},
		"excludes": {
			memoryFiles("CLAUDE.md", "a", "AGENTS.md", "@b.md", "b.md", "b",
				".claude/settings.json", `{"claudeMdExcludes": ["**/CLAUDE.md", "**/b.md"]}`),
			[]string{"AGENTS.md at the start", ">b.md not loaded", "CLAUDE.md not loaded"},
		},
		"too large": {
			memoryFiles("CLAUDE.md", strings.Repeat("a", 4<<20)),
			[]string{"CLAUDE.md not loaded"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, memoryOf(t, test.archive)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// importForms says whether Claude Code 2.1.358 imports a.md from each text.
var importForms = map[string]bool{
	"@a.md": true, "# See @a.md": true, ">@a.md": true,
	"| @a.md | b |": true, "b\u00a0@a.md": true, "@a.md\u3000b": true,
	"**@a.md**": true, "_@a.md_": true, "***@a.md***": true,
	"*see @a.md*.": true, "**b**@a.md": true, "- **@a.md**": true,
	"<b>@a.md</b>": true, "`b`@a.md": true, "[b](c)@a.md": true,
	"[@a.md](c)": true, "[see @a.md](c)": true, `\*@a.md`: true,
	"<!-- b --> @a.md": true, "@a.md<br>": true, "@a.md`b`": true,
	"@a.md[b](c)": true, "@a.md<!-- b -->": true, `@a.md\`: true,
	"@a.md#b.": true, "@a.md...": true, "@a.md)]": true, "@a.md}": true, "@b/../a.md": true, "@a.md/": true,
	"- b `c @a.md `": true, "- b <!-- @a.md --> c": true,

	"`b @a.md `": false, "- `see @a.md`": false, "```\n@a.md\n```": false, "    @a.md": false, "<!-- @a.md -->": false,
	"<my_notes>\n@a.md\n</my_notes>": false, "---\nnote: see @a.md\n---": false,
	"- # b `c @a.md `": false, "- > `b @a.md `": false,
	"(@a.md)": false, `"@a.md"`: false, "b@a.md": false, `\@a.md`: false,
	"[@a.md]": false, "|@a.md|": false, "#@a.md": false,
	"~~@a.md~~": false, "b*@a.md": false, "b_@a.md": false,
	"<@a.md>": false, "**b**:@a.md": false, "![b @a.md](c)": false,
	"[b](@a.md)": false, "@a.md**": false, "@a.md_": false, "@a.md'": false,
	"@a.md>": false, "@a.md?b": false, "@a.md，b": false,
	"@a.md` b": false, "@a": false,
}

func TestImportForms(t *testing.T) {
	for text, want := range importForms {
		if got := len(memoryOf(t, memoryFiles("CLAUDE.md", text, "a.md", "a"))) == 2; got != want {
			t.Errorf("%q: imported is %v", text, got)
		}
	}
}
