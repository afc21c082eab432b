package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

func TestOpenFileStandsForTheLinksToIt(t *testing.T) {
	const skill = "---\ndescription: Deploys.\nmodle: opus\n---\n"
	for _, test := range []struct{ link, target, read, open, text, old, mended, rule string }{
		{"CLAUDE.md", "AGENTS.md", "CLAUDE.md", "AGENTS.md", "See @docs/absent.md\n", "@", "", "import-missing"},
		{".claude/skills", "../.agents/skills", ".claude/skills/a/SKILL.md",
			".agents/skills/a/SKILL.md", skill, "modle", "model", "key-misspelt"},
		{".claude/skills/a", "../../all/a", ".claude/skills/a/SKILL.md", "all/a/SKILL.md", skill, "modle", "model",
			"key-misspelt"},
		{settingsName, "../shared.json", settingsName, "shared.json", misspelt, "permission", "permissions",
			"key-misspelt"},
	} {
		t.Run(test.open, func(t *testing.T) {
			project, options := linttest.New(t, "-- "+test.open+" --\n"+test.text)
			check(t, os.MkdirAll(filepath.Dir(project.Path(test.link)), 0o777))
			check(t, os.Symlink(test.target, project.Path(test.link)))
			c, read, open := start(t, options, fullEditor), project.Path(test.read), project.Path(test.open)
			shows := func(in string) {
				t.Helper()
				for _, path := range []string{read, open} {
					if path == in {
						c.expect(path, test.rule)
					} else {
						c.expect(path)
					}
				}
			}
			shows(read)
			c.load(open)
			shows(open)
			// The link's own tab has its own text.
			c.load(read)
			shows(read)
			c.replace(open, test.old, test.mended)
			shows(read)
			c.close(read)
			shows("")
			c.close(open)
			shows(read)
			c.replace(open, test.old, test.mended)
			c.save(open)
			c.close(open)
			shows("")
			// A watcher tells only of the file itself.
			write(t, open, test.text, 0o644)
			c.watched(protocol.FileChangeTypeChanged, open)
			shows(read)
			check(t, os.Remove(open))
			c.watched(protocol.FileChangeTypeDeleted, open)
			c.agree(options)
			write(t, open, test.text, 0o644)
			c.watched(protocol.FileChangeTypeCreated, open)
			shows(read)
		})
	}
}

func TestHelpAndFixesReachTheOpenTargetOfALink(t *testing.T) {
	project, options := linttest.New(t, "-- shared.json --\n{\"cleanupPeriodDays\": \"30\"}\n-- .claude/CLAUDE.md --\n")
	check(t, os.Symlink("../shared.json", project.Path(settingsName)))
	c, open := start(t, options, fullEditor), project.Path("shared.json")
	c.replace(open, "{", "{\n")
	hover, err := c.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: c.at(open, "cleanup")})
	if err != nil || hover == nil || hover.Range.Start.Line != 1 {
		t.Errorf("the hover is %+v, %v", hover, err)
	}
	c.apply(c.titled(open, "Write 30"))
	if len(c.buffers) != 1 || c.buffers[open] != "{\n\"cleanupPeriodDays\": 30}\n" {
		t.Errorf("the fix gives %q", c.buffers)
	}
}

func TestFindingShowsInALinkedScript(t *testing.T) {
	project, options := linttest.New(t, guardProject)
	check(t, os.Rename(project.Path("tools"), project.Path("scripts")))
	check(t, os.Symlink("scripts", project.Path("tools")))
	c, script := start(t, options, fullEditor), project.Path("scripts/guard.sh")
	c.load(script)
	c.expect(script, "hook-input-missing")
	c.replace(script, "toolInput", "tool_input")
	c.expect(script)
	c.expect(project.Path(settingsName))
}

func TestEachFileIsFixedOnce(t *testing.T) {
	project, options := linttest.New(t, quotedNumber+strings.Replace(quotedNumber, ".claude", "a/.claude", 1))
	link := project.Path("~/link")
	check(t, os.Symlink(project.Path("."), link))
	check(t, os.Symlink("settings.json", project.Path(".claude/settings.local.json")))
	options.Paths = []string{project.Path("a"), project.Path("."), project.Path("."), link, project.Path("absent")}
	c := start(t, options, fullEditor)
	c.load(project.Path(settingsName))
	c.run(newCommand("", fixWorkspaceCommand))
	if len(c.asked.Edit.DocumentChanges) != 2 {
		t.Fatalf("there are %d edits", len(c.asked.Edit.DocumentChanges))
	}
	c.apply(&protocol.CodeAction{Edit: &c.asked.Edit})
	for path, text := range c.buffers {
		if text != "{\"cleanupPeriodDays\": 30}\n" || !source.Within(project.Path("."), path) {
			t.Errorf("%s has %q", path, text)
		}
	}
}
