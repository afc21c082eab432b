package lsp

import (
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcplint/lint/linttest"
)

const looseSkill = "-- .claude/skills/deploy.md --\n---\ndescription: Deploys the site.\n---\n"

func (c *client) titled(path, title string) *protocol.CodeAction {
	c.t.Helper()
	actions := c.actions(path, c.diagnostics(path)[0].Range)
	at := slices.IndexFunc(actions, func(action *protocol.CodeAction) bool {
		return strings.Contains(action.Title, title)
	})
	if at < 0 {
		return nil
	}
	return actions[at]
}

func TestFixAllMakesOnlySafeEdits(t *testing.T) {
	c, project := startOn(t, `encode: .claude/settings.json crlf
-- .claude/settings.json --
{
  "language": "😀", "cleanupPeriodDays": "30",
  "hooks": {"PreToolUse": [{"matcher": ["Edit", "Write"], "hooks": [{"type": "command", "command": "true"}]}]},
  "permissions": {"allow": ["bash(ls)"]},
}
`)
	settings := project.Path(settingsName)
	want := strings.NewReplacer(`"30"`,
		"30", `["Edit", "Write"]`, `"Edit|Write"`, "]},\r\n}", "]}\r\n}").Replace(c.load(settings))
	actions := c.actions(settings, protocol.Range{}, protocol.CodeActionKindSourceFixAll)
	if len(actions) != 1 || *actions[0].Kind != "source.fixAll.mcplint" {
		t.Fatalf("got %+v", actions)
	}
	c.apply(actions[0])
	if c.buffers[settings] != want {
		t.Errorf("got %q\nwant %q", c.buffers[settings], want)
	}
	if left := c.actions(settings, protocol.Range{}, protocol.CodeActionKindSourceFixAll); len(left) > 0 {
		t.Errorf("fix-all is offered again: %+v", left[0])
	}
}

func TestIgnore(t *testing.T) {
	c, project := startOn(t,
		quotedNumber+"-- .mcp.json --\n{\"mcpServers\": {\"a\": {}}}\n-- CLAUDE.md --\nSee @docs/absent.md\n")
	// The first makes .mcplint.yaml, the second adds to its unsaved text, and the third writes a comment.
	for _, name := range []string{settingsName, ".mcp.json", "CLAUDE.md"} {
		c.apply(c.titled(project.Path(name), "Ignore"))
		c.expect(project.Path(name))
	}
	c.expect(project.Path(".mcplint.yaml"))
}

func TestMakeExecutable(t *testing.T) {
	c, project := startOn(t, runsScript+"-- tools/deep/check.sh --\n#!/bin/sh\n")
	settings := project.Path(settingsName)
	c.expect(settings, "script-not-executable")
	command := c.actions(settings, c.diagnostics(settings)[0].Range)[0].Command
	params := &protocol.ExecuteCommandParams{Command: command.Command, Arguments: command.Arguments}
	_, err := c.ExecuteCommand(t.Context(), params)
	check(t, err)
	c.expect(settings)
	if _, err := c.ExecuteCommand(t.Context(), params); err == nil {
		t.Error("the command works without its finding")
	}
}

func TestFixThatCannotBeMade(t *testing.T) {
	const nested = ".claude/skills/site/deploy/SKILL.md"
	c, project := startOn(t, "-- "+nested+" --\n---\ndescription: Deploys the site.\n---\n"+
		"-- .claude/skills/deploy/notes.txt --\n")
	action := c.titled(project.Path(nested), "Move")
	if !strings.Contains(action.Disabled.Reason, "already exists") || action.Edit != nil {
		t.Errorf("got %+v", action)
	}
}

func TestEditorWithoutCapabilities(t *testing.T) {
	project, options := linttest.New(t, quotedNumber+looseSkill)
	c, settings := start(t, options, ""), project.Path(settingsName)
	if action := c.titled(project.Path(".claude/skills/deploy.md"), "Cannot move"); action.Edit != nil {
		t.Errorf("it is offered %q", action.Title)
	} else if c.apply(action); !strings.Contains(<-c.window, "this editor makes") {
		t.Error("the reason is not shown")
	}
	if edits := c.titled(settings, "30").Edit.Changes[uri.File(settings)]; len(edits) != 1 || edits[0].NewText != "30" {
		t.Errorf("the fix has the edits %+v", edits)
	}
	c.open(settings, `{"hooks": {}}`)
	result, err := c.Completion(t.Context(),
		&protocol.CompletionParams{TextDocumentPositionParams: c.at(settings, "}}")})
	check(t, err)
	first := result.(*protocol.CompletionList).Items[0].TextEdit.(*protocol.TextEdit)
	if first.NewText != "\n  \"PreToolUse\": []\n" {
		t.Errorf("the first completion writes %q", first.NewText)
	}
}

func TestDefinitionAndHoverCountUTF16(t *testing.T) {
	c, project := startOn(t,
		"-- .claude/settings.json --\n{\"language\": \"😀\", \"enabledMcpjsonServers\": [\"notes\"]}\n"+
			"-- .mcp.json --\n{\"_\": \"😀\", \"mcpServers\": {\"notes\": {\"command\": \"notes-server\"}}}\n")
	at := c.at(project.Path(settingsName), `"notes"`)
	found, err := c.Definition(t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: at})
	check(t, err)
	location := found.(protocol.LocationSlice)[0]
	if pathOf(location.URI) != project.Path(".mcp.json") || location.Range.Start.Character != 27 {
		t.Errorf("the definition is %+v", location)
	}
	hover, err := c.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: at})
	check(t, err)
	if hover.Range.Start != at.Position {
		t.Errorf("the hover starts at %+v, not %+v", hover.Range.Start, at.Position)
	}
}

func TestTags(t *testing.T) {
	c, project := startOn(t, "-- .claude/settings.json --\n{\"includeCoAuthoredBy\": true}\n-- CLAUDE.md --\n<!-- mcplint-disable import-missing -->\n")
	for name, tag := range map[string]protocol.DiagnosticTag{settingsName: protocol.DiagnosticTagDeprecated,
		"CLAUDE.md": protocol.DiagnosticTagUnnecessary} {
		if shown := c.diagnostics(project.Path(name)); len(shown) != 1 || !slices.Contains(shown[0].Tags.Slice(), tag) {
			t.Errorf("%s has %+v", name, shown)
		}
	}
}

func TestActionsFitFilesThatChangedUnnoticed(t *testing.T) {
	c, project := startOn(t, `-- .claude/settings.json --
{"mcpServers": {"a": {"command": "x"}}}
-- .mcp.json --
{"mcpServers": {}}
-- .mcplint.yaml --
version: 1
`)
	settings, servers, config := project.Path(settingsName), project.Path(".mcp.json"), project.Path(".mcplint.yaml")
	c.load(settings)
	c.sync()
	write(t, config, "rules:\n  key-misspelt: off\n", 0o644)
	turnOff := c.titled(settings, "Turn off")
	write(t, servers, `{"mcpServers": {"b": {"command": "y"}}}`, 0o644)
	c.apply(c.titled(settings, "Move"))
	c.apply(turnOff)
	for path, want := range map[string]string{
		servers: `{"mcpServers": {"b": {"command": "y"}, "a": {"command": "x"}}}`,
		config:  "rules:\n  key-misspelt: off\n  mcp-misplaced: off\n",
	} {
		if c.buffers[path] != want {
			t.Errorf("got %q, want %q", c.buffers[path], want)
		}
	}
}

func TestFixOnDiskWaitsForUnsavedText(t *testing.T) {
	const name = "claude_desktop_config.json"
	c, project := startOn(t, "encode: "+name+" bom\n-- "+name+" --\n{\"mcpServers\": {}}\n")
	path := project.Path(name)
	c.replace(path, "{}", "{ }")
	if action := c.titled(path, "UTF-8"); !strings.Contains(action.Disabled.Reason, "save "+name+" first") {
		t.Errorf("got %+v", action)
	}
	c.replace(path, "{ }", "{}")
	c.apply(c.titled(path, "UTF-8"))
	if read(t, path) != c.buffers[path] {
		t.Errorf("the file has %q", read(t, path))
	}
	c.expect(path)
}

// TestFixesKeepHowAFileIsSaved has other scripts and an astral character before the finding.
func TestFixesKeepHowAFileIsSaved(t *testing.T) {
	const text = "{\n\t\"language\": \"日本語 é עברית 😀\", \"cleanupPeriodDays\": \"30\"\n}\n"
	for _, form := range []string{"crlf", "bom", "utf16"} {
		for _, encoding := range encodings {
			project, options := linttest.New(t, "encode: "+settingsName+" "+form+"\n-- "+settingsName+" --\n"+text)
			c := start(t, options, fullEditor+`, "general": {"positionEncodings": ["`+string(encoding)+`"]}`)
			settings := project.Path(settingsName)
			// The action is asked for while the file is closed.
			c.agree(options)
			action := c.titled(settings, "Write 30")
			want := strings.Replace(c.load(settings), `"30"`, "30", 1)
			c.apply(action)
			if c.buffers[settings] != want {
				t.Errorf("%s in %s gives %q", form, encoding, c.buffers[settings])
			}
		}
	}
}

// TestEditsNameTheirVersion lets the editor refuse an action that it has kept while the user typed on.
func TestEditsNameTheirVersion(t *testing.T) {
	c, project := startOn(t, quotedNumber)
	settings := project.Path(settingsName)
	for range 3 {
		c.replace(settings, "{", "{ ")
		c.replace(settings, "{", "{\n")
		c.run(newCommand("", fixWorkspaceCommand))
		for _, edit := range []*protocol.WorkspaceEdit{
			c.titled(settings, "30").Edit, c.titled(settings, "all safe").Edit, &c.asked.Edit,
		} {
			version := edit.DocumentChanges[0].(*protocol.TextDocumentEdit).TextDocument.Version
			if orZero(version) != c.versions[settings] {
				t.Errorf("the edit is for version %d, not %d", orZero(version), c.versions[settings])
			}
		}
	}
}
