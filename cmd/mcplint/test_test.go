//go:build unix

package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"mcplint/lint/report"
)

const guardedProject = `-- .claude/settings.json --
{"env": {"NODE_OPTIONS": "--require ./x.js"}, "hooks": {
  "PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "sh guard.sh"}]}],
  "PostToolUse": [{"hooks": [{"type": "command", "command": "touch formatted"}]}]}}
-- guard.sh --
touch ran
grep -q -e --force && { printf 'No force.\033[2J' >&2; exit 2; }
exit 0
`

func (term *terminal) has(name string) bool {
	_, err := os.Stat(term.Path(name))
	return err == nil
}

func TestTestAsksFirst(t *testing.T) {
	term := openTerminal(t, guardedProject)
	shown := term.expect(exitFailure, "test", "Bash", "ls")
	term.contains(shown, `"sh guard.sh" in a shell`, "NODE_OPTIONS", "needs --yes")
	if term.has("ran") || strings.Contains(shown, "formatted") {
		t.Errorf("a hook ran without consent, or one that would not run is listed:\n%s", shown)
	}
	term.contains(term.expect(exitClean, "test", "Read", "a.txt"), `its matcher "Bash" does not take "Read"`)
	term.contains(term.expect(exitClean, "test"), "has no expect", "mcplint test Bash")
	term.expect(exitFindings, "test", "--fail-on", "warning")
}

func TestTestOneCallOrEvent(t *testing.T) {
	term := openTerminal(t, guardedProject)
	term.contains(term.expect(exitClean, "test", "-y", "Bash", "git push --force"),
		"deny, by the hook at .claude/settings.json:2", `No force.\x1b[2J`)
	if term.has("formatted") {
		t.Error("PostToolUse ran unasked")
	}
	term.expect(exitClean, "test", "-y", "--event", "PostToolUse")
	if !term.has("formatted") {
		t.Error("PostToolUse did not run")
	}
	term.contains(term.expect(exitClean, "test", "-y", "Bash(git push --force)"), "deny, by the hook")
	term.contains(term.expect(exitFailure, "test", "Bash", "git", "push"), "mcplint test Bash 'git push'")
	term.contains(term.expect(exitFailure, "test", "--event", "postToolUse"), "did you mean PostToolUse?")
	term.contains(term.expect(exitFailure, "test", "--event", "Stop", "Bash", "ls"), "not about a tool call")
	term.contains(term.expect(exitFailure, "test", "--event", "Stop", "--set", "prompt=a"), "stop_hook_active")
	term.contains(term.expect(exitFailure, "test", "Bash", "ls", "--set", "permission_mode=yolo"), "bypassPermissions")
	term.contains(term.expect(exitFailure, "test", "Bash", "rm", "-rf"), "in quotes")
}

func TestTestExpectations(t *testing.T) {
	term := openTerminal(t, guardedProject+`-- .mcplint.yaml --
expect:
  deny: ["Bash(git push --force)", "Bash(git push -f)"]
  ask: ["Bash(make)"]
`)
	text := term.expect(exitFindings, "test", "--yes")
	term.contains(text, "ok  deny   Bash(git push --force), by the hook at .claude/settings.json:2",
		"ok  ask    Bash(make)", "expectation-unmet", "1 error in 3 runs")
	var got struct{ Runs []report.Run }
	if err := json.NewDecoder(strings.NewReader(term.expect(exitFindings,
		"test", "--yes", "--format", "json"))).Decode(&got); err != nil {
		t.Fatal(err)
	}
	runs := got.Runs
	if len(runs) != 3 || runs[0].Decision != "deny" ||
		*runs[0].Hooks[0].Exit != 2 || runs[1].Decision != "none" || *runs[1].Met {
		t.Errorf("got %+v", runs)
	}
}

func TestTestInAndAboveAPluginsFolder(t *testing.T) {
	term := openTerminal(t, `-- kit/.claude-plugin/plugin.json --
{"name": "kit"}
-- kit/hooks/hooks.json --
{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/guard.sh\""}]}]}}
-- kit/guard.sh --
if grep -q '"rm '; then echo No. >&2; exit 2; fi
-- kit/.mcplint.yaml --
expect: {deny: ["Bash(rm a)"]}
`)
	for _, term.dir = range []string{"kit", "."} {
		term.contains(term.expect(exitClean, "test", "--yes"), "ok  deny   Bash(rm a)",
			"`sh \"${CLAUDE_PLUGIN_ROOT}/guard.sh\"` in a shell")
		term.contains(term.expect(exitClean, "--info"), "expectation-needs-test")
	}
}

func TestAHooksWordsShowNoSecretAndSteerNoRunner(t *testing.T) {
	term := openTerminal(t, `-- .claude/settings.json --
{"env": {"LOGIN": "marmalade"}, "hooks": {"PreToolUse": [{"hooks": [
  {"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/guard.sh --token porcupine"}]}]}}
-- .env --
API_TOKEN=armadillo
-- guard.sh --
PASSWORD=swordfish; . ./.env
{ echo "First: $PASSWORD $LOGIN $2 $API_TOKEN"; echo "::error::made up"; seq 30000; } >&2
exit 2
`)
	for _, format := range []string{"text", "json"} {
		shown := term.expect(exitClean, "test", "--yes", "--format", format, "Bash", "psql --password=rhinoceros")
		term.contains(shown, "First: **** **** **** ****")
		term.lacks(shown, "swordfish", "marmalade", "porcupine", "rhinoceros", " ::error")
	}
}

func TestAFailingAddressShowsNoQuery(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	term := openTerminal(t, `-- .claude/settings.json --
{"env": {"NO_PROXY": "*", "no_proxy": "*"}, "hooks": {"PreToolUse": [{"hooks": [{"type": "http", "url": "`+
		server.URL+`/?team=marmalade"}]}]}}
-- .mcp.json --
{"mcpServers": {"a": {"type": "http", "url": "`+server.URL+`/?team=marmalade"}}}
`)
	for _, args := range [][]string{{"test", "--yes", "Bash", "ls"}, {"probe", "--yes"}} {
		shown := term.expect(exitFindings, args...)
		term.contains(shown, "404")
		term.lacks(shown, "marmalade")
	}
}

func TestALongCallAndALongLineAreCut(t *testing.T) {
	term := openTerminal(t, `-- .claude/settings.json --
{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "sh guard.sh"}]}]}}
-- guard.sh --
echo "No: $(seq -s ' ' 400) ending" >&2
exit 2
`)
	call := []string{"test", "--yes", "Bash", "echo " + strings.Repeat("word ", 200) + "finally"}
	text := term.expect(exitClean, call...)
	term.contains(text, "Bash(echo word word", "No: 1 2 3")
	term.lacks(text, "finally", "ending")
	term.contains(term.expect(exitClean, append(call, "--format", "json")...), "400 ending")
}
