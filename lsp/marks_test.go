package lsp

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

const guardProject = `exec: tools/guard.sh
-- .claude/settings.json --
{"hooks": {"PreToolUse": [
  {"matcher": "Bash", "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/tools/guard.sh"}]}]}}
-- .claude/settings.local.json --
{"hooks": {"PreToolUse": [
  {"matcher": "Bash", "hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/tools/guard.sh"}]}]}}
-- tools/guard.sh --
#!/bin/sh
command=$(jq -r .toolInput.command)
case $command in *sudo*) echo "No sudo" >&2; exit 2 ;; esac
`

func TestFindingShowsInItsScript(t *testing.T) {
	const rule = "hook-input-missing"
	c, project := startOn(t, guardProject)
	settings, local := project.Path(settingsName), project.Path(".claude/settings.local.json")
	script := project.Path("tools/guard.sh")
	c.expect(settings, rule)
	c.expect(local, rule)
	c.expect(script, rule)
	c.replace(script, "\n", "\n\n")
	shown := c.diagnostics(script)[0]
	if shown.Range.Start.Line != 2 || pathOf(shown.RelatedInformation[0].Location.URI) != settings {
		t.Errorf("the script has %+v", shown)
	}

	for _, path := range []string{settings, local} {
		c.expect(script, rule)
		c.replace(path, "guard.sh", "other.sh")
	}
	c.expect(script)
	c.close(settings)
	c.expect(script, rule)

	fix := c.actions(script, shown.Range)[0]
	if c.apply(fix); !strings.Contains(c.buffers[script], ".tool_input.command") || fix.Command.Command != "" {
		t.Errorf("%q gives %q", fix.Title, c.buffers[script])
	}
	c.expect(script)
	c.expect(settings)
}

func TestScriptsFindingCanBeIgnoredThere(t *testing.T) {
	c, project := startOn(t, guardProject)
	script := project.Path("tools/guard.sh")
	for range 2 {
		c.apply(c.titled(script, "Ignore"))
	}
	if c.expect(script); len(c.actions(script, protocol.Range{End: protocol.Position{Line: 9}})) > 0 {
		t.Error("actions are left")
	}
}
