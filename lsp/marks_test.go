package lsp

import (
	"strings"
	"sync/atomic"
	"testing"

	"go.lsp.dev/protocol"

	"mcplint/lint/linttest"
	"mcplint/lint/source"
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
	c.apply(fix)
	if !strings.Contains(c.buffers[script], ".tool_input.command") || fix.Command.Command != "" {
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
	c.expect(script)
	if len(c.actions(script, protocol.Range{End: protocol.Position{Line: 9}})) > 0 {
		t.Error("actions are left")
	}
}

func TestKeptFixMovesWithItsHook(t *testing.T) {
	c, project := startOn(t, "-- .claude/settings.json --\n"+`{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
		{"type": "command", "command": "jq -r .toolInput.command | grep -q sudo && echo No >&2 && exit 2; exit 0"}]}]}}`)
	settings := project.Path(settingsName)
	c.replace(settings, "{", `{"model": "opus",`+"\n")
	want := strings.Replace(c.buffers[settings], "toolInput", "tool_input", 1)
	c.apply(c.titled(settings, "tool_input"))
	if c.buffers[settings] != want {
		t.Errorf("the fix gives %s", c.buffers[settings])
	}
}

func TestKeystrokeFollowsOnlyItsOwnHook(t *testing.T) {
	project, options := linttest.New(t, guardProject+"-- tools/other.sh --\n#!/bin/sh\n")
	var reads atomic.Int32
	options.FS = countingFS{options.FS, project.Path("tools/other.sh"), &reads}
	c, settings := start(t, options, fullEditor), project.Path(settingsName)
	c.replace(settings, "[{", `[{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/tools/other.sh"}, {`)
	c.sync()
	before := reads.Load()
	c.replace(project.Path("tools/guard.sh"), "sudo", "su")
	c.sync()
	c.replace(settings, "guard.sh", "guard.sh -v")
	c.sync()
	if before == 0 || reads.Load() != before {
		t.Errorf("the other script was read %d times, and then %d", before, reads.Load())
	}
}

type countingFS struct {
	source.FS
	path  string
	reads *atomic.Int32
}

func (c countingFS) Read(path string, limit int64) (*source.File, error) {
	if path == c.path {
		c.reads.Add(1)
	}
	return c.FS.Read(path, limit)
}
