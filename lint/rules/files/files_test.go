package files_test

import (
	"strings"
	"testing"

	"mcplint/lint/linttest"
)

func TestFixtures(t *testing.T) { linttest.Fixtures(t, "testdata") }

func TestBadInputGetsOneFinding(t *testing.T) {
	const other = "want: error other/.mcp.json json-syntax\n"
	const otherFile = "-- other/.mcp.json --\n{\n"
	for name, c := range map[string]struct{ header, files string }{
		"binary JSON":     {"want: error .mcp.json json-syntax", "-- .mcp.json --\n\x00\x01\x02"},
		"binary Markdown": {"want: error CLAUDE.md file-unreadable", "-- CLAUDE.md --\n\x00\xff@a.md"},
		"UTF-16 memory": {"want: error CLAUDE.md file-unreadable safe \"UTF-16\"\nencode: CLAUDE.md utf16",
			"-- CLAUDE.md --\nBe brief."},
		"UTF-16 command": {"want: error .claude/commands/a.md file-unreadable\nencode: .claude/commands/a.md utf16",
			"-- .claude/commands/a.md --\n!`pwd`"},
		"UTF-16 .gitignore": {"want: info CLAUDE.local.md local-file-not-ignored\nencode: .gitignore utf16",
			"-- CLAUDE.local.md --\nBe brief.\n-- .gitignore --\nCLAUDE.local.md"},
		"a list": {"want: error .claude/settings.json json-syntax", "-- .claude/settings.json --\n[]"},
		"deep": {"want: error .mcp.json file-unreadable",
			"-- .mcp.json --\n" + strings.Repeat("[", 500_000)},
		"oversized": {"want: error .mcp.json file-too-large", "-- .mcp.json --\n{}" + strings.Repeat(" ", 8<<20)},
		"large skill": {"want: error .claude/skills/a/SKILL.md file-too-large",
			"-- .claude/skills/a/SKILL.md --\n" + strings.Repeat("a", 1_000_000)},
		"link loop":     {"want: error .mcp.json file-unreadable\nlink: .mcp.json .mcp.json", ""},
		"folder loop":   {"want: error .claude file-unreadable\nlink: .claude .claude", ""},
		"dangling link": {"want: error CLAUDE.md file-unreadable\nlink: CLAUDE.md gone.md", ""},
		"link outside": {"want: info .mcp.json file-outside-repository\nlink: .mcp.json ../home/x.json",
			"-- ~/x.json --\nprivate"},
		"folder outside": {"want: info .claude/skills file-outside-repository\nlink: .claude/skills ../../home/s",
			"-- ~/s/x.md --\n---\nname: x\n---"},
		"other program's": {"", "-- manifest.json --\n{,}"},
	} {
		t.Run(name, func(t *testing.T) {
			archive := other + c.header + "\n" + otherFile + c.files
			linttest.Check(t, archive)
			if findings := linttest.Lint(t, archive).Findings; len(findings) != strings.Count(archive, "want:") {
				t.Errorf("got %d findings", len(findings))
			}
		})
	}
}

func TestRefusedEncodingIsMended(t *testing.T) {
	c, options := linttest.New(t, "encode: .mcp.json utf16\n-- .mcp.json --\n{\"mcpServers\": {}}\n")
	c.CheckFixes(t, options, nil)
	file, err := options.FS.Read(c.Path(".mcp.json"), 100)
	if err != nil || file.Encoding.IsUTF16() || file.Text != "{\"mcpServers\": {}}\n" {
		t.Errorf("got %+v, %v", file, err)
	}
}

func TestDuplicatesAreJoined(t *testing.T) {
	linttest.Check(t, `want: error .claude/settings.json:4 json-duplicate-key
want: error .claude/settings.json:5 json-duplicate-key
-- .claude/settings.json --
{
  "permissions": {
    "deny": ["WebSearch"],
    "deny": ["WebFetch"],
    "deny": ["Agent"]
  }
}
-- fixed/.claude/settings.json --
{
  "permissions": {
    "deny": ["WebSearch", "WebFetch", "Agent"]
  }
}
`)
}

func TestAnotherClientsBrokenLinkCostsClaudeNothing(t *testing.T) {
	findings := linttest.Lint(t, "link: .gemini/skills/notes/SKILL.md gone.md\n-- GEMINI.md --\n").Findings
	if len(findings) != 1 {
		t.Fatalf("got %d findings", len(findings))
	}
	if effect := findings[0].Effect; effect != "the client that it is for gets nothing from it" {
		t.Errorf("got %q", effect)
	}
}
