package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"go.lsp.dev/protocol"

	"mcplint/lint"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

const (
	settingsName = ".claude/settings.json"
	misspelt     = `{"permission": {}}`
	quotedNumber = "-- .claude/settings.json --\n{\"cleanupPeriodDays\": \"30\"}\n"
	runsScript   = `-- .claude/settings.json --
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/tools/deep/check.sh"}]}]}}
`
)

func TestUnsavedTextCountsUntilItIsClosed(t *testing.T) {
	c, project := startOn(t, quotedNumber)
	settings := project.Path(settingsName)
	c.expect(settings, "settings-invalid-value")
	c.replace(settings, `"30"`, "30")
	c.expect(settings)
	c.close(settings)
	c.expect(settings, "settings-invalid-value")
}

func TestEditReachesAnotherFile(t *testing.T) {
	c, project := startOn(t, `-- .claude/settings.json --
{"permissions": {"allow": ["Bash(make build)"]}}
-- .claude/settings.local.json --
{"permissions": {"deny": ["Bash(rm *)"]}}
`)
	settings, local := project.Path(settingsName), project.Path(".claude/settings.local.json")
	c.replace(local, "rm *", "make *")
	shown := c.diagnostics(settings)
	if len(shown) != 1 || shown[0].Code != protocol.String("permission-shadowed") ||
		pathOf(shown[0].RelatedInformation[0].Location.URI) != local {
		t.Fatalf("the allow rule has %+v", shown)
	}
	c.replace(local, "make *", "rm *")
	if shown := c.diagnostics(settings); len(shown) != 0 {
		t.Errorf("the allow rule still has %+v", shown)
	}
}

func TestNewFileNeedNotBeSaved(t *testing.T) {
	c, project := startOn(t, "")
	c.open(project.Path(settingsName), misspelt)
	c.expect(project.Path(settingsName), "key-misspelt")
	c.close(project.Path(settingsName))
	c.expect(project.Path(settingsName))
}

func TestWatchedScript(t *testing.T) {
	c, project := startOn(t, runsScript)
	settings, script := project.Path(settingsName), project.Path("tools/deep/check.sh")
	c.expect(settings, "script-missing")
	write(t, script, "#!/bin/sh\n", 0o755)
	c.watched(protocol.FileChangeTypeCreated, project.Path("tools"))
	c.expect(settings)
	check(t, os.Chmod(script, 0o644))
	c.watched(protocol.FileChangeTypeChanged, script)
	c.expect(settings, "script-not-executable")
	check(t, os.Remove(script))
	c.watched(protocol.FileChangeTypeDeleted, script)
	c.expect(settings, "script-missing")
}

func TestWithoutWatchingASaveRechecksTheDisk(t *testing.T) {
	project, options := linttest.New(t, runsScript)
	c, settings := start(t, options, ""), project.Path(settingsName)
	c.load(settings)
	c.expect(settings, "script-missing")
	write(t, project.Path("tools/deep/check.sh"), "#!/bin/sh\n", 0o755)
	check(t, c.DidSave(t.Context(), &protocol.DidSaveTextDocumentParams{TextDocument: identify(settings)}))
	c.expect(settings)
}

// spyFS calls a function before each folder is listed.
type spyFS struct {
	source.FS
	listing func()
}

func (s spyFS) ReadDir(dir string) ([]source.DirEntry, error) {
	s.listing()
	return s.FS.ReadDir(dir)
}

func TestOtherFilesCostNoWalk(t *testing.T) {
	project, options := linttest.New(t, quotedNumber+"-- README.md --\nHello.\n-- node_modules/a/a.js --\n")
	var listings atomic.Int32
	options.FS = spyFS{options.FS, func() { listings.Add(1) }}
	c := start(t, options, fullEditor)
	c.sync()
	listings.Store(0)
	c.replace(project.Path("README.md"), "Hello", "Goodbye")
	c.watched(protocol.FileChangeTypeChanged, project.Path("README.md"))
	c.watched(protocol.FileChangeTypeCreated, project.Path("node_modules/a/b.js"))
	c.replace(project.Path(settingsName), "30", "31")
	c.sync()
	if listings.Load() != 0 {
		t.Errorf("%d folders were listed again", listings.Load())
	}
}

func TestChangedConfiguration(t *testing.T) {
	c, project := startOn(t, quotedNumber)
	settings, config := project.Path(settingsName), project.Path(".mcplint.yaml")
	c.expect(settings, "settings-invalid-value")
	write(t, config, "version: 1\nrules:\n  settings-invalid-value: off\n", 0o644)
	c.watched(protocol.FileChangeTypeCreated, config)
	c.expect(settings)

	c.replace(config, "invalid-value", "invalid-valu")
	c.expect(settings, "settings-invalid-value")
	if shown := c.diagnostics(config); len(shown) != 1 || shown[0].Range.Start.Line != 2 {
		t.Errorf("the bad rule name gives %+v", shown)
	}
	c.close(config)
	c.expect(config)
	c.expect(settings)
}

func TestSeveralRoots(t *testing.T) {
	first, options := linttest.New(t, quotedNumber)
	second, _ := linttest.New(t, "-- .claude/settings.json --\n"+misspelt)
	third, _ := linttest.New(t, quotedNumber)
	options.Paths = append(options.Paths, second.Path("."))
	c := start(t, options, fullEditor)
	c.expect(first.Path(settingsName), "settings-invalid-value")
	c.expect(second.Path(settingsName), "key-misspelt")

	event := protocol.WorkspaceFoldersChangeEvent{Added: folders(third.Path(".")), Removed: folders(first.Path("."))}
	check(t, c.DidChangeWorkspaceFolders(t.Context(), &protocol.DidChangeWorkspaceFoldersParams{Event: event}))
	c.expect(first.Path(settingsName))
	c.expect(third.Path(settingsName), "settings-invalid-value")
}

func TestLoneFiles(t *testing.T) {
	project, options := linttest.New(t, `-- ~/.claude/settings.json --
{"permission": {}}
-- ~/.config/Claude/claude_desktop_config.json --
{"mcpServers": {},}
-- ~/notes.json --
{,}
-- odd @name é #1/.mcp.json --
{,}
`)
	options.Paths, options.User = nil, false
	c := start(t, options, "")
	for name, rules := range map[string]string{
		"~/.claude/settings.json": "key-misspelt", "~/.config/Claude/claude_desktop_config.json": "json-syntax",
		"~/notes.json": "", "odd @name é #1/.mcp.json": "json-syntax",
	} {
		c.load(project.Path(name))
		c.expect(project.Path(name), strings.Fields(rules)...)
		c.close(project.Path(name))
		c.expect(project.Path(name))
	}
}

func TestOpenFileInSkippedFolder(t *testing.T) {
	c, project := startOn(t, "-- testdata/a/.claude/settings.json --\n"+misspelt)
	path := filepath.Join(project.Path("testdata/a"), settingsName)
	c.expect(path)
	c.load(path)
	c.expect(path, "key-misspelt")
}

func TestByteOrderMark(t *testing.T) {
	const name = "claude_desktop_config.json"
	c, project := startOn(t, "encode: "+name+" bom\n-- "+name+" --\n{\"mcpServers\": {}}\n")
	c.load(project.Path(name))
	c.expect(project.Path(name), "json-syntax")

	// Some editors send the mark as text, and count it.
	settings := project.Path(settingsName)
	c.open(settings, "\ufeff"+misspelt)
	c.apply(c.actions(settings, c.diagnostics(settings)[0].Range)[0])
	if got := c.buffers[settings]; got != "\ufeff"+`{"permissions": {}}` {
		t.Errorf("the fix gives %q", got)
	}
}

// TestMemoryStaysFlat types ever new paths wherever one is looked up. It is not parallel, so nothing else allocates.
func TestMemoryStaysFlat(t *testing.T) {
	texts := map[string]string{
		settingsName: `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh $CLAUDE_PROJECT_DIR/PATH"}]}]},
			"permissions": {"deny": ["Read(/PATH)"], "additionalDirectories": ["PATH"]}}`,
		".mcp.json":                      `{"mcpServers": {"notes": {"command": "sh", "args": ["./PATH"]}}}`,
		"CLAUDE.md":                      "See @PATH\n",
		".claude/skills/deploy/SKILL.md": "---\ndescription: Deploys.\n---\nSee [this](PATH).\n",
	}
	c, project := startOn(t, busyProject+"-- .gitignore --\n*.log\n")
	typed := 0
	heapAfter := func(rounds int) int64 {
		for range rounds {
			for name, text := range texts {
				typed++
				path := fmt.Sprintf("%s%d/b/c.sh", strings.Repeat("a", 100), typed)
				c.replace(project.Path(name), c.load(project.Path(name)), strings.ReplaceAll(text, "PATH", path))
				c.sync()
			}
		}
		runtime.GC()
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before, after := heapAfter(10), heapAfter(750)
	t.Logf("live heap: %d KB, and %d KB after %d edits", before>>10, after>>10, typed)
	if after-before > 1<<20 {
		t.Error("the heap grows with the edits")
	}
}

func TestExpectationsFollowTheSettings(t *testing.T) {
	c, project := startOn(t, "-- .mcplint.yaml --\nexpect: {deny: [Read(.env)]}\n-- .claude/settings.json --\n"+
		`{"permissions": {"deny": ["Read(.env)"]}}`)
	config := project.Path(".mcplint.yaml")
	c.expect(config)
	c.replace(project.Path(settingsName), ".env", ".env.local")
	c.expect(config, "expectation-unmet")
	c.replace(config, ".env", ".env.local")
	c.expect(config)
	hover, err := c.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: c.at(config, "Read")})
	if err != nil || !strings.Contains(hover.Contents.(*protocol.MarkupContent).Value, "is denied") {
		t.Errorf("the hover is %+v, %v", hover, err)
	}
}

func TestConfiguredBaseline(t *testing.T) {
	project, options := linttest.New(t, quotedNumber)
	known, err := lint.BaselineOf(lint.Run(t.Context(), options).Findings).Encode()
	check(t, err)
	write(t, project.Path("known.json"), known, 0o644)
	write(t, project.Path(".mcplint.yaml"), "baseline: known.json\n", 0o644)
	c, settings := start(t, options, fullEditor), project.Path(settingsName)
	c.expect(settings)
	c.replace(settings, "{", `{"permission": {}, `)
	c.expect(settings, "key-misspelt")
	write(t, project.Path("known.json"), `{"version": 1, "findings": []}`, 0o644)
	c.watched(protocol.FileChangeTypeChanged, project.Path("known.json"))
	c.expect(settings, "key-misspelt", "settings-invalid-value")
}
