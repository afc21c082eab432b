package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

const (
	settingsFile = "-- .claude/settings.json --\n"
	quotedNumber = `{"cleanupPeriodDays": "30"}` + "\n"
	// madeUpKey is put together here so that no scanner takes it for real.
	madeUpKey = "Zq7xK4mW" + "9pLr4Tn8" + "vB2cY6hJ"
)

// numbered joins count copies of format with commas, each with its number.
func numbered(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ",")
}

func (term *terminal) lacks(text string, parts ...string) {
	term.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			term.Errorf("%q shows in:\n%s", part, text)
		}
	}
}

func TestHugeInputGetsAnAnswer(t *testing.T) {
	const many = 500_000
	nested := strings.Repeat("(", many) + strings.Repeat(")", many)
	for name, c := range map[string]struct {
		archive string
		status  int
		want    string
	}{
		"JSON values": {settingsFile + `{"x": [` + strings.Repeat("1,", many) + "1]}", 1, "more than 300000 values"},
		"JSON slips":  {settingsFile + `{"x": [` + strings.Repeat("[1,],", many) + "1]}", 1, "1 error in 1 file"},
		"YAML values": {"-- .claude/agents/a.md --\n---\nx: [" + strings.Repeat("1,", many) + "]\n---\n", 1,
			"more than 300000 values"},
		"own values": {"-- .mcplint.yaml --\nexclude: [" + strings.Repeat("a,", many) + "]", 2,
			"more than 300000 values"},
		"matcher": {settingsFile + `{"hooks": {"PreToolUse": [{"matcher": "` +
			nested + `", "hooks": [{"type": "command", "command": "true"}]}]}}`,
			0, "limit-exceeded"},
		"stars": {settingsFile + `{"permissions": {"deny": ["Read(` + strings.Repeat("*a", many) +
			`)"], "ask": ["Read(` + strings.Repeat("a", many) + `)"]}}`,
			0, "No errors"},
		"imports":   {"-- CLAUDE.md --\n" + strings.Repeat("@a.md ", many), 1, "1 error and 1 warning in 1 file, repeated in 19999"},
		"long path": {"-- CLAUDE.md --\n@./" + strings.Repeat("a/", 1500) + "b.md", 1, "1 error in 1 file"},
		"directives": {"-- CLAUDE.md --\n<!-- " + strings.Repeat("mcplint-disable ", 20_000) + "-->", 0,
			"1 warning in 1 file"},
	} {
		t.Run(name, func(t *testing.T) {
			term := openTerminal(t, c.archive)
			term.contains(term.expect(c.status), c.want)
		})
	}
}

func TestALongHistoryHidesNoServer(t *testing.T) {
	term := openTerminal(t, "-- ~/.claude.json --\n"+`{"projects": {"/a": {"history": [`+strings.Repeat("{},", 500_000)+
		`{}]}}, "mcpServers": {"history": {"url": "https://example.com/mcp"}}}`)
	term.contains(term.expect(0, "--user", "--fix"), "mcp-url-without-type", "Fixed 1 finding")
}

func TestThousandsOfFixesSettle(t *testing.T) {
	const count = 2000
	for name, archive := range map[string]string{
		"into one list": "-- .mcp.json --\n" + `{"mcpServers": {` +
			numbered(count, `"s#": {"command": "x#", "disabled": true}`) + "}}",
		"into another file": "-- .mcp.json --\n" + `{"mcpServers": {` +
			numbered(count, `"s#": {"command": "x#", "env": {"S#_TOKEN": "`+madeUpKey+`#"}}`) + "}}",
		"into each other": settingsFile + `{"permissions": {` + numbered(count+1, `"deny": ["Bash(a#)"]`) + "}}",
	} {
		t.Run(name, func(t *testing.T) {
			term := openTerminal(t, archive+"\n-- .gitignore --\nsettings.local.json\n")
			term.contains(term.expect(0, "--fix", "--unsafe"),
				"No errors or warnings", fmt.Sprintf("Fixed %d findings.", count))
		})
	}
}

func TestSecretsAwayFromTheirNames(t *testing.T) {
	token := "ghp" + "_" + madeUpKey + "a1B2c3D4e5F6"
	for name, archive := range map[string]string{
		"as a key": "-- .mcp.json --\n" + `{"mcpServers": {"` + token + `": {"type": "foo"}}}`,
		"renamed": "-- .mcp.json --\n" +
			`{"mcpServers": {"a": {"command": "x", "env": {"A_TOKEN": "${T:-zq7xk4mw9plr4tn8}"}}}}`,
		"in a list":       settingsFile + `{"env": {"DB_PASSWORD": ["zq7xk4mw"]}}`,
		"without a colon": settingsFile + `{"env": {"API_KEY" "zq7xk4mw"}}`,
		"in a comment":    "-- CLAUDE.md --\n<!-- mcplint-disable " + token + " -->",
	} {
		t.Run(name, func(t *testing.T) {
			term := openTerminal(t, archive)
			for _, flags := range []string{"--info", "--format json", "--format sarif", "--diff --unsafe"} {
				term.lacks(strings.ToLower(term.expect(0, strings.Fields("--fail-on never "+flags)...)), "zq7xk4mw")
			}
		})
	}
	term := openTerminal(t, "-- .mcplint.yaml --\nos: "+token)
	term.lacks(term.expect(2), madeUpKey)
}

func TestJSONSteersNoReader(t *testing.T) {
	term := openTerminal(t, settingsFile+"{\"\u009b\u202e##[error]\": 1}")
	out := term.expect(0, "--format", "json")
	term.lacks(out, "\u009b", "\u202e", "##[")
	term.contains(out, `"pointer": "/\u009b\u202e##\u005berror]"`)
}

func TestLinks(t *testing.T) {
	term := openTerminal(t, `link: .mcp.json .git/config
link: known.json ../home/empty
link: alias sub
link: ~/shortcut ../project/sub/deep
-- .git/config --
private
-- ~/empty --
-- sub/deep/notes.txt --
-- sub/.claude/settings.json --
`+quotedNumber)
	term.lacks(term.expect(0, "--info", ".mcp.json"), "private")
	term.contains(term.expect(1, "alias"), "alias/.claude/settings.json:1")
	term.contains(term.expect(2, "--write-baseline", "known.json"), "behind a link")
	if data, err := os.ReadFile(term.Path("~/empty")); err != nil || len(data) > 0 {
		t.Errorf("the file behind the link holds %q, %v", data, err)
	}

	var out strings.Builder
	linked := &app{stdout: &out, stderr: &out, getenv: func(string) string { return "" }, dir: term.Path("~/shortcut")}
	linked.run(t.Context(), []string{".."})
	term.contains(out.String(), "sub/.claude/settings.json:1")
}

func TestAMergeConflictIsNamedInEveryFormat(t *testing.T) {
	for path, line := range map[string]string{
		".mcplint.yaml": "version: 1", ".codex/config.toml": "[mcp_servers.a]", "known.json": `{"version": 1}`,
	} {
		term := openTerminal(t, "-- .codex/config.toml --\n-- known.json --\n"+`{"version": 1, "findings": []}`)
		term.write(path, "<<<<<<< HEAD\n"+line+"\n=======\n"+line+"\n>>>>>>> other\n")
		status := exitFailure
		if strings.HasSuffix(path, ".toml") {
			status = exitFindings
		}
		term.contains(term.expect(status, "--baseline", "known.json"), "a merge conflict is still marked")
	}
}

func TestARepeatedRuleIsReviewedOnce(t *testing.T) {
	term := openTerminal(t, "-- ~/before/.keep --\n"+settingsFile+
		`{"permissions": {"allow": [`+numbered(50_000, `"Bash(make)"`)+"]}}")
	term.contains(term.expect(exitFindings, "review", term.Path("~/before")), "1 wider")
}
