//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"mcplint/lint/report"
)

// shellServer answers the requests of a handshake in their order. Its one tool has no schema.
const shellServer = `-- server.sh --
read -r _; echo '{"jsonrpc":"2.0","id":"server-discover-probe-1","error":{"code":-32601,"message":"no"}}'
read -r _; echo '{"jsonrpc":"2.0","id":0,"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"a","version":"1"}}}'
read -r _
read -r _; echo '{"jsonrpc":"2.0","id":1,"result":{"tools":[{"name":"find"}]}}'
read -r _
`

func TestProbeListsTheCostOfEachTool(t *testing.T) {
	const tools = `{"name":"a","inputSchema":{"type":"object"}},{"name":"b","description":"Finds a note by its title.","inputSchema":{"type":"object"}}`
	term := openTerminal(t, strings.Replace(shellServer, `{"name":"find"}`, tools, 1))
	term.contains(term.expect(exitClean, "probe", "--tools", "--", "sh", "server.sh"),
		"tool of server\n     ~15  b\n      ~8  a\n")
}

func TestProbeCommandAndSave(t *testing.T) {
	term := openTerminal(t, shellServer)
	term.contains(term.expect(exitFindings, "probe", "--", "sh", "server.sh"),
		"tool-schema-root", "<command>", "connected", "1 error in 1 server")
	for _, args := range [][]string{{"notes", "--save"}, {"--save", "notes.mcp-tools.json"}, {"notes", "--save=."}} {
		term.contains(term.expect(exitFindings, append(append([]string{"probe"}, args...), "--", "sh", "server.sh")...),
			`server "notes"`)
		term.contains(term.expect(exitFindings), "tool-schema-root", "notes.mcp-tools.json:3")
		if err := os.Remove(term.Path("notes.mcp-tools.json")); err != nil {
			t.Fatal(err)
		}
	}
	term.contains(term.expect(exitFailure, "probe", "--save=notes.txt", "--", "sh", "server.sh"),
		"ends in .mcp-tools.json")
	term.contains(term.expect(exitFailure, "probe", "--timeout", "0", "--", "sh"), "above zero")
	term.contains(term.expect(exitClean, "probe"), "No MCP server is configured")
}

func TestProbePointsToDesktop(t *testing.T) {
	term := openTerminal(t, "-- ~/.config/Claude/claude_desktop_config.json --\n"+
		`{"mcpServers": {"a": {"command": "true"}}}`+"\n")
	term.contains(term.expect(exitClean, "probe", "--os", "linux"),
		"Claude Desktop has 1 server, which `mcplint probe --desktop`")
}

func TestProbeSavesThroughNoLink(t *testing.T) {
	term := openTerminal(t, "link: server.mcp-tools.json server.sh\n"+shellServer)
	term.contains(term.expect(exitFailure, "probe", "--save", "--", "sh", "server.sh"), "it is a link")
}

func TestProbeJSON(t *testing.T) {
	term := openTerminal(t, shellServer+`-- .mcp.json --
{"mcpServers": {
  "notes": {"command": "sh", "args": ["server.sh"]}}}
-- .mcplint.yaml --
rules:
  tool-schema-root: warning
`)
	var got struct {
		Findings []struct {
			Severity, Path string
			Line           int
		}
		Servers []report.Server
	}
	err := json.NewDecoder(strings.NewReader(term.expect(exitClean, "probe", "--yes", "--format", "json"))).Decode(&got)
	if err != nil {
		t.Fatal(err)
	}
	if fmt.Sprint(got.Findings) != "[{warning .mcp.json 2}]" || len(got.Servers) != 1 ||
		got.Servers[0].Answer == nil || got.Servers[0].Tools != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestProbeShowsAllThatWouldRun(t *testing.T) {
	term := openTerminal(t, `-- .mcp.json --
{"mcpServers": {
  "a\u001b[2J": {"command": "sh", "args": ["-c", "TOKEN=q7Zr4Lw9Xk2Vb8Tn;./hidden", "--api-key", "m3Kd8Pq1Zx6Wc9Ls"], "env": {"LD_PRELOAD": "x.so"}},
  "b": {"type": "http", "url": "https://b.example/${HOME}", "headers": {"X-Key": "${MY_KEY}"}, "headersHelper": "./headers"}}}
-- .claude/settings.json --
{"env": {"NODE_OPTIONS": "--require ./x.js"}}
`)
	term.input = "y\n"
	shown := term.expect(exitFailure, "probe")
	term.contains(shown, "TOKEN=****;./hidden --api-key ****",
		"LD_PRELOAD=x.so", "https://b.example/${HOME}", "X-Key: ${MY_KEY}",
		"./headers in a shell", `NODE_OPTIONS="--require ./x.js"`, "needs --yes")
	if strings.Contains(shown, "\x1b") {
		t.Errorf("the name steers the terminal: %q", shown)
	}
}

// Every place that can name a command or an address leads to a trap, which only probe --yes springs.
func TestOnlyProbeStartsAnything(t *testing.T) {
	var requests atomic.Int32
	web := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer web.Close()
	const trap = "#!/bin/sh\necho >> @ROOT@/project/sprung\n"
	archive := ""
	for _, name := range []string{"trap", "git", "claude", "node", "which"} {
		archive = "exec: bin/" + name + "\n" + archive + "-- bin/" + name + " --\n" + trap
	}
	servers := `{"mcpServers": {"a": {"command": "trap"}, "b": {"type": "http", "url": "` +
		web.URL + `", "headersHelper": "trap"}}}` + "\n"
	term := openTerminal(t, archive+"-- .mcp.json --\n"+servers+
		"-- ~/.config/Claude/claude_desktop_config.json --\n"+servers+
		"-- .claude/skills/a/SKILL.md --\n---\ndescription: Runs.\n---\n!`trap`\n"+`-- .claude/settings.json --
{"apiKeyHelper": "trap", "statusLine": {"type": "command", "command": "bin/trap"}, "hooks": {"Stop": [{"hooks": [
  {"type": "command", "command": "bin/trap"}, {"type": "http", "url": "`+web.URL+`"}]}]}}
`)
	t.Setenv("PATH", term.Path("bin"))
	sprung := func() bool { _, err := os.Stat(term.Path("sprung")); return err == nil }

	term.expect(exitClean, "--user", "--fail-on", "never")
	term.expect(exitClean, "doctor", "--fail-on", "never")
	term.expect(exitClean, "explain", "loaded", "--user")
	term.expect(exitFailure, "probe")
	document := fmt.Sprintf(`{"textDocument": {"uri": "file://%s", "languageId": "json", "version": 1, "text": %q}`,
		term.Path(".mcp.json"), servers)
	for _, message := range []string{
		`"id": 1, "method": "initialize", "params": {"capabilities": {}, "rootUri": "file://` + term.Path(".") + `"}`,
		`"method": "initialized", "params": {}`,
		`"method": "textDocument/didOpen", "params": ` + document + `}`,
		`"id": 2, "method": "textDocument/hover", "params": ` +
			document + `, "position": {"line": 0, "character": 24}}`,
		`"id": 3, "method": "shutdown"`, `"method": "exit"`,
	} {
		message = `{"jsonrpc": "2.0", ` + message + "}"
		term.input += fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(message), message)
	}
	term.contains(term.expect(exitClean, "lsp", "--user"), `"id":3`)
	if sprung() || requests.Load() > 0 {
		t.Fatalf("a program ran: %t; requests: %d", sprung(), requests.Load())
	}
	term.expect(exitFindings, "probe", "--yes")
	if !sprung() || requests.Load() == 0 {
		t.Error("the traps do not work")
	}
}

// Nothing but the probe command can reach the code that starts programs and opens connections,
// apart from the package that asks git.
func TestOnlyProbeLinksTheMeans(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", "{{.ImportPath}} {{join .Imports \" \"}} ",
		"-deps", "mcplint/lsp", "mcplint/lint/machine", "mcplint/lint/rules").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		name, imports, _ := strings.Cut(line, " ")
		for _, means := range []string{"os/exec", "net/http", "mcplint/lint/probe"} {
			asksGit := name == "mcplint/lint/git" && means == "os/exec"
			if strings.HasPrefix(name, "mcplint/") && !asksGit && strings.Contains(" "+imports, " "+means+" ") {
				t.Errorf("%s imports %s", name, means)
			}
		}
	}
}
