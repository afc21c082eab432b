package mcp_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"mcplint/lint/linttest"
	"mcplint/schema"
)

// testClient is testEntries for a file of another client, whose servers stand between before and after.
func testClient(t *testing.T, path, before, after string, variants []variant) {
	t.Helper()
	for i, v := range variants {
		variants[i].text, variants[i].fixed = before+v.text+after, before+cmp.Or(v.fixed, v.text)+after
	}
	testFiles(t, "-- project/.gitignore --\n.env\n", path, variants)
}

func TestCodex(t *testing.T) {
	const path, url = "project/.codex/config.toml", "url = \"https://a.example\"\n"
	testClient(t, path, "model = \"a\"\n[mcp_servers.s]\n", "\n\n[other]\nb = 1", []variant{
		{"command = 'a'\ntype = 'stdio'\nenv_vars = ['A']\nenv = {\n  B = 'c',\n}", "", ""},
		{"command = 'a'\nenabled = false\nargs = ['${A}']", "", ""},
		{"command = 'a'\nenv = {A = 80}", "error mcp-field-invalid safe", "command = 'a'\nenv = {A = \"80\"}"},
		{"command = 'a'\nenv = {A = 1, B = 2}", "error mcp-field-invalid safe, error mcp-field-invalid safe", "command = 'a'\nenv = {A = \"1\", B = \"2\"}"},
		{"command = 'a b' # c", "error command-with-arguments", "command = \"a\" # c\nargs = [\"b\"]"},
		{"command = 'a'\n[mcp_servers.s.env]\nA = '${A}'\nB = 'c'", "error mcp-variable-foreign", "command = \"a\"\nenv = {B = \"c\"}\nenv_vars = [\"A\"]"},
		{"command = 'a'\n# why\nenv = {A = '${A}'}", "error mcp-variable-foreign", ""},
		{"command = 'a'\nenv_vars = ['${A}']", "error mcp-variable-foreign", "command = 'a'\nenv_vars = [\"A\"]"},
		{"command = 'a'\nmodel = 'b'", "warning mcp-field-ignored", ""},
		{"command = 'a'\ndisabled = true", "warning mcp-field-ignored", "command = \"a\"\nenabled = false"},
		{"command = 'a'\ncwd = 'missing'", "error mcp-field-invalid", ""},
		{url + "args = []", "error mcp-field-invalid", ""},
		{url + "bearer_token = 'a'", "error mcp-field-invalid", ""},
		{"enabled = false", "warning mcp-field-invalid", ""},
		{"command = 'a'\n[mcp_servers.notes]\ncommand = 'b'\n[mcp_servers.note.env]\nA = 'b'", "error mcp-field-invalid", ""},
		{"command = 'docker'\nargs = ['run', '-i', '-e', 'API_TOKEN', 'a']", "warning mcp-variable-foreign", ""},
		{"command = 'docker'\nargs = ['run', '-i', '-e', 'API_TOKEN', '-e', 'HTTPS_PROXY', 'a', 'serve', '-e', 'OWN_TOKEN']\nenv_vars = ['API_TOKEN']", "", ""},
		{"command = 'op'\nargs = ['run', '--', 'docker', 'run', '-i', '-e', 'API_TOKEN', 'a']", "", ""},
		{"command = 'zsh'\nargs = ['-l', '-c', 'a $API_TOKEN']", "", ""},
		{"command = 'sh'\nargs = ['-c', 'a $API_TOKEN']", "warning mcp-variable-foreign", ""},
		{"command = 'sh'\nargs = ['-c', 'eval $(b); a $API_TOKEN']", "", ""},
		{"command = 'npx'\nargs = ['mcp-remote@1.0.0', '--header', 'A:${API_TOKEN}']", "warning mcp-variable-foreign", ""},
		{"[mcp_servers.s.tools.a]\napproval_mode = 'approve'", "warning mcp-field-invalid", ""},
		{"bearer_token_env_var = 'A'", "warning mcp-field-invalid", ""},
		{"args = ['a']", "error mcp-field-invalid", ""},
		{"[mcp_servers.s.t]\ncommand = 'a'", "error mcp-field-invalid, warning mcp-field-ignored", ""},
		{
			"type = 'http'\n" + url + "headers = {Authorization = 'Bearer ${A}', B = '${C}'}\ntimeout = 30000", "error mcp-field-ignored",
			url + "bearer_token_env_var = \"A\"\nenv_http_headers = {B = \"C\"}\nstartup_timeout_sec = 30",
		},
	})
	testFiles(t, "", path, []variant{
		{"[mcpServers.a]\ncommand = 'a'\n[mcpServers.b]\ncommand = 'b'", "error mcp-wrapper", "[mcp_servers.a]\ncommand = 'a'\n[mcp_servers.b]\ncommand = 'b'"},
		{"[mcp.servers.a]\ncommand = 'a'", "error mcp-wrapper", ""},
		{"[[mcp_servers]]\nname = 'a'\ncommand = 'a'", "error mcp-wrapper", ""},
		{"[mcp_servers.'a b']\ncommand = 'a'\n[mcp_servers.'a b'.env]", "error mcp-name-characters", "[mcp_servers.a_b]\ncommand = 'a'\n[mcp_servers.a_b.env]"},
		{"[mcp_servers.a]\ncommand = 'a'\n[mcp_servers.a]", "error json-syntax", ""},
		{"a = 1\n" + `{"mcpServers": {"a": {"command": "a", "env": {"A": "${A}"}}}}`, "error json-syntax", "a = 1\n[mcp_servers.a]\ncommand = \"a\"\nenv_vars = [\"A\"]"},
		{`{"a": 1}`, "error json-syntax", ""},
	})
}

func TestCodexMergesEntries(t *testing.T) {
	const own, path = "-- home/.codex/config.toml --\n[mcp_servers.s]\ncommand = 'a'\n", "project/.codex/config.toml"
	testFiles(t, own, path, []variant{
		{"[mcp_servers.s]\nenabled = false", "", ""},
		{"[mcp_servers.s]\nargs = ['b']\nenv = {A = 'b'}", "", ""},
		{"[mcp_servers.s]\nenv = {A = 1}", "error mcp-field-invalid safe", "[mcp_servers.s]\nenv = {A = \"1\"}"},
		{"[mcp_servers.s]\nurl = 'https://a.example'", "error mcp-field-invalid", ""},
		{"[mcp_servers.other]\nenabled = false", "error mcp-field-invalid", ""},
	})
	linttest.Check(t, "want: warning "+path+":1-3 mcp-field-invalid\n-- "+path+" --\n"+
		"[mcp_servers.wiki]\nenabled = false\n[mcp_servers.other]\nenabled = false\n")
	testFiles(t, "", "home/.codex/config.toml", []variant{{"[mcp_servers.s]\nenabled = false", "error mcp-field-invalid", ""}})
}

func TestDialectInClaudesFile(t *testing.T) {
	testEntries(t, "", "project/.mcp.json", []variant{
		{
			`{"type": "local", "command": ["a", "b"], "environment": {"C": "{env:D}"}, "enabled": true}`, "error mcp-type-unknown",
			`{"type": "stdio", "command": "a", "args": ["b"], "env": {"C": "${D}"}}`,
		},
		{
			`{"type": "remote", "url": "https://a.example", "headers": {"A": "{env:B}"}, "oauth": false}`, "error mcp-type-unknown",
			`{"type": "http", "url": "https://a.example", "headers": {"A": "${B}"}}`,
		},
		{
			`{"httpUrl": "https://a.example", "headers": {"A": "Bearer $TOKEN"}}`, "error mcp-url-without-type",
			`{"type": "http", "url": "https://a.example", "headers": {"A": "Bearer ${TOKEN}"}}`,
		},
	})
}

func TestGemini(t *testing.T) {
	const path = "project/.gemini/settings.json"
	testClient(t, path, `{"a": 1, "a": 2, /* b */ "mcpServers": {"s": `, "}}", []variant{
		{`{"httpUrl": "https://a.example", "headers": {"A": "Bearer $TOKEN", "B": "${C:-d}", "E": "f\\$g"}}`, "", ""},
		{`{"command": "a", "args": [1]}`, "info mcp-field-invalid safe", `{"command": "a", "args": ["1"]}`},
		{`{"command": "a", "env": {"A": "b$c"}}`, "warning mcp-variable-unbraced", `{"command": "a", "env": {"A": "b\\$c"}}`},
		{`{"command": "a", "env": {"A": "${env:A}"}}`, "error mcp-variable-foreign", `{"command": "a", "env": {"A": "${A}"}}`},
		{`{"command": "a", "env": {"PYTHONPATH": "b"}}`, "warning mcp-field-ignored", ""},
		{`{"command": "a", "timeout": "60s"}`, "error mcp-field-invalid", ""},
		{`{"command": "a", "args": ["${CLAUDE_PROJECT_DIR}/b"]}`, "error mcp-variable-foreign", `{"command": "a", "args": ["./b"]}`},
		{`{"command": "docker", "args": ["run", "-i", "-e", "API_TOKEN", "-e", "REGION", "a"]}`, "warning mcp-variable-foreign", ""},
		{`{"command": "a", "timeout": 5}`, "error mcp-timeout-seconds", `{"command": "a", "timeout": 5000}`},
		{`{"command": "a",}`, "error json-syntax safe", `{"command": "a"}`},
		{`{"type": "local", "command": ["a", "{env:B}"], "environment": {"C": "d"}}`, "error mcp-field-invalid", `{"type": "stdio", "command": "a", "args": ["${B}"], "env": {"C": "d"}}`},
	})
	testFiles(t, "-- .gemini/.env --\nstage=dev\n", path, []variant{{`{"mcpServers": {"s": {"command": "a", "env": {"A": "b_$stage"}}}}`, "", ""}})
	linttest.Check(t, "want: error project/.gemini/mcp.json mcp-misplaced\n-- .gemini/mcp.json --\n"+serverA+
		"\n-- fixed/project/.gemini/settings.json --\n{\n  \"mcpServers\": {\"a\": {\"command\": \"a\"}}\n}\n")
}

func TestCopilot(t *testing.T) {
	testClient(t, "home/.copilot/mcp-config.json", `{"mcpServers": {"s": `, "}}", []variant{
		{`{"type": "local", "command": "a", "tools": ["*"], "cwd": "~", "env": {"A": "$A"}}`, "", ""},
		{`{"type": "remote", "url": "https://a.example"}`, "error mcp-type-unknown", `{"type": "http", "url": "https://a.example"}`},
		{`{"command": "a", "enabled": false}`, "warning mcp-field-ignored", `{"command": "a", "disabled": true}`},
	})
	const path, serverB = "project/.github/mcp.json", `{"mcpServers": {"b": {"type": "local", "command": "b", "cwd": "."}}}`
	testFiles(t, "", path, []variant{{`{"a": {"command": "a"}}`, "", ""}})
	testFiles(t, projectA, path, []variant{{serverA, "", ""}})
	testFiles(t, "-- .mcplint.yaml --\nclients: [copilot]\n", "project/.mcp.json", []variant{{serverB, "", ""}})
	testFiles(t, "-- .mcplint.yaml --\nclients: [codex]\n", "project/.mcp.json", []variant{{`{"mcpServers": {"a": {}}}`, "error mcp-field-invalid", ""}})
	testFiles(t, projectA+"-- .mcplint.yaml --\nclients: [claude]\n", path, []variant{{serverB, "", ""}})
	linttest.Check(t, "want: error "+path+" mcp-misplaced\n"+projectA+"-- "+path+" --\n"+`{"mcpServers": {"b": {"url": "a"}}}`+"\n")
	linttest.Check(t, "want: error "+path+` mcp-variable-foreign "does not start"`+"\n-- "+path+" --\n"+
		`{"a": {"command": "a", "args": ["${workspaceFolder}"], "cwd": "${workspaceFolder}", "enabled": false}}`+"\n")
	// The fix for Claude Code would start the server in Copilot CLI.
	testEntries(t, "-- .github/copilot-instructions.md --\n", "project/.mcp.json", []variant{
		{`{"command": "a", "disabled": true}`, "warning mcp-field-ignored", ""},
	})
}

func TestOpenCode(t *testing.T) {
	const path, local = "project/opencode.json", `{"type": "local", "command": ["a", "b"]`
	testClient(t, path, `{"mcp": {"s": `, "},}", []variant{
		{local + `, "environment": {"A_TOKEN": "{env:SERVICE7_API_TOKEN}", "B": "{file:.env}"}}`, "", ""},
		{`{"enabled": false}`, "", ""},
		{`{"type": "local", "enabled": true, "command": "a", "args": ["b"]}`, "error mcp-field-invalid", `{"type": "local", "enabled": true, "command": ["a", "b"]}`},
		{`{"type": "remote", "url": "https://a.example", "oauth": true}`, "error mcp-field-invalid", ""},
		{local + `, "environment": {"A": "b"}, "env": {"A": "b"}}`, "info mcp-field-ignored", ""},
		{`{"type": "local", "command": []}`, "error mcp-field-invalid", ""},
		{local + `, "environment": {"A": "{env:A:-b}"}}`, "error mcp-variable-foreign", ""},
		{local + `, "environment": {"A": "${A}", "B": "${B}"}}`, "error mcp-variable-foreign", local + `, "environment": {"A": "{env:A}", "B": "{env:B}"}}`},
		{`{"type": "local", "timeout": 5000}`, "error mcp-field-invalid", ""},
		{`{"type": "local", "command": ["a", "$A_B"]}`, "error mcp-variable-unbraced", `{"type": "local", "command": ["a", "{env:A_B}"]}`},
		{`{"type": "local", "command": ["a"], "args": ["b"]}`, "error mcp-field-ignored", local + "}"},
		{`{"type": "local", "command": ["a b"]}`, "error command-with-arguments", local + "}"},
		{local + `, "environment": {"A": "{file:missing}"}}`, "error mcp-variable-foreign", ""},
		{`{"url": "https://a.example"}`, "error mcp-url-without-type", `{"type": "remote", "url": "https://a.example"}`},
		{`{"command": "a", "args": ["b"], "env": {"A": "${A}"}}`, "error mcp-field-invalid", local + `, "environment": {"A": "{env:A}"}}`},
	})
	// Its servers start in the project, not in the file's folder.
	testFiles(t, "-- a.js --\n", "project/.opencode/opencode.json", []variant{
		{`{"mcp": {"s": {"type": "local", "command": ["node", "./a.js"]}}}`, "", ""},
		{`{"mcp": {"s": {"type": "local", "command": ["node", "./other.js"]}}}`, "error script-missing", ""},
	})
	testFiles(t, "", "project/themes/opencode.json", []variant{{"[1]", "", ""}})
	testFiles(t, "", path, []variant{
		{`{"mcp": {"servers": {"s": ` + local + `}}}}`, "", ""},
		{`{"mcpServers": {"s": {"command": "a", "args": ["b"]}}}`, "error mcp-wrapper", `{"mcp": {"s": ` + local + "}}}"},
	})
}

func TestVSCode(t *testing.T) {
	testClient(t, "project/.vscode/mcp.json", `{"inputs": [{"id": "key"}], "servers": {"s": `, "}}", []variant{
		{`{"command": "~/a", "args": ["${workspaceFolder}"], "env": {"A": 1, "B": "${input:key}"}, "envFile": ".env"}`, "", ""},
		{`{"command": "a", "args": ["${input:other}"]}`, "error mcp-variable-foreign", ""},
		{`{"command": "a", "args": ["${A_B}"]}`, "error mcp-variable-foreign", `{"command": "a", "args": ["${env:A_B}"]}`},
		{`{"command": "a", "args": ["${A_B:-c}"]}`, "error mcp-variable-foreign", ""},
		{`{"command": "a", "envFile": "${workspaceFolder}/b.env"}`, "warning mcp-field-invalid", ""},
		{`{"command": "a", "timeout": 5}`, "warning mcp-field-ignored", ""},
		{`{"command": "node", "args": ["missing.js"]}`, "error script-missing", ""},
		{`{"command": "node", "args": ["${workspaceFolder}/missing.js"]}`, "error script-missing", ""},
		{`{"command": "uv", "args": ["--directory", "b", "run", "${workspaceFolder}/a.py"]}`, "", ""},
		{`{"url": "unix:///tmp/a.sock#/mcp"}`, "", ""},
	})
	testFiles(t, "", "project/.vscode/mcp.json", []variant{{`// {"servers": {}}`, "", ""}})
	testFiles(t, "-- App.sln --\n", "project/.mcp.json", []variant{{`{"servers": {"a": {"command": "a"}}}`, "info mcp-wrapper", ""}})
	testFiles(t, "", "project/.vscode/settings.json", []variant{
		{`{"lint": {"command": "mcp"}, "a": }`, "", ""},
		{`{"b": 1, "mcp": {"servers": {"a": {"command": "a"}}}}`, "error mcp-misplaced", `{"b": 1, "mcp": {}}`},
	})
}

func TestClientFilesOutsideAProject(t *testing.T) {
	const relative = `{"mcp": {"s": {"type": "local", "command": ["node", "a.js", "/Users/me/b", "{file:c}"]}}}`
	testFiles(t, "", "project/.config/opencode/opencode.json", []variant{
		{relative, "info script-missing", ""},
		{`{"mcp": true, "url": "https://a.example"}`, "info mcp-wrapper", ""},
		{`{"mcp": {"s": {"command": ["a"]}}}`, "error mcp-field-invalid", `{"mcp": {"s": {"type": "local", "command": ["a"]}}}`},
	})
	const personal = `{"mcp": {"s": {"type": "local", "command": ["/Users/me/b"]}}}`
	testFiles(t, "", "project/opencode.json", []variant{{personal, "warning mcp-machine-path", ""}})
	testFiles(t, "-- themes/a.json --\n", "project/opencode.json", []variant{{personal, "", ""}})
	testFiles(t, "-- zsh/.zshrc --\n", "project/.opencode/opencode.json", []variant{{personal, "", ""}})
	testFiles(t, "", "project/templates/.vscode/mcp.json", []variant{{`{"servers": {"s": {"command": "{{PROGRAM}}"}}}`, "", ""}})
	testFiles(t, "", "project/.opencode.json", []variant{{serverA, "info mcp-misplaced", ""}})
	testFiles(t, "", "project/.vscode/settings.json", []variant{{`{"a.mcp": 1, "servers": {"a": {"url": "https://a.example"}}}`, "", ""}})
	testFiles(t, "-- .env.example --\n", "project/.vscode/mcp.json", []variant{
		{`{"servers": {"s": {"command": "a", "envFile": ".env", "env": {"API_KEY": "@{NOTES7_API_KEY}"}}}}`, "", ""},
	})
}

func TestCursor(t *testing.T) {
	const path = "project/.cursor/mcp.json"
	testClient(t, path, `{"mcpServers": {"s": `, "}}", []variant{
		{`{"command": "a b", "args": [1, "${workspaceFolder}", "${env:A}", "$HOME"], "disabled": true}`, "", ""},
		{`{"command": "a", "env": {"A": "${A_B}"}}`, "warning mcp-variable-foreign", `{"command": "a", "env": {"A": "${env:A_B}"}}`},
		{`{"command": "a", "env": {"A": "${A_B}", "C": "${C_D}"}}`, "warning mcp-variable-foreign", `{"command": "a", "env": {"A": "${env:A_B}", "C": "${env:C_D}"}}`},
		{`{"command": []}`, "", ""},
		{`{"args": []}`, "warning mcp-field-invalid", ""},
	})
	linttest.Check(t, "want: warning "+path+` mcp-wrapper "not observed"`+"\n-- "+path+" --\n"+`{"servers": {"a": {"command": "a"}}}`+"\n")
}

func TestNoValueStopsACheck(t *testing.T) {
	values := []string{`""`, `"${A}"`, `0`, `true`, `null`, `[]`, `[[]]`, `["-c"]`, `{}`, `{"a": {}}`}
	for _, client := range schema.OtherClients() {
		var entries []string
		for _, key := range []string{"type", "command", "args", "env", "url", "headers", "timeout", "enabled", "oauth"} {
			for _, value := range values {
				for _, rest := range []string{"", `"command": "sh", `, `"type": "remote", "url": "https://a.example", `} {
					if !strings.Contains(rest, key) {
						entries = append(entries, fmt.Sprintf(`"s%d": {%s%q: %s}`, len(entries), rest, key, value))
					}
				}
			}
		}
		text := fmt.Sprintf(`{%q: {%s}}`, client.ServersKey(), strings.Join(entries, ", "))
		if client.Syntax.TOML {
			text = strings.NewReplacer(`": `, `" = `, "null", "0.5").Replace(text[1 : len(text)-1])
		}
		result := linttest.Lint(t, "-- "+client.Files[len(client.Files)-1]+" --\n"+text+"\n")
		if result.Err != nil || len(result.Findings) < len(values) {
			t.Errorf("%s: %d findings, and %v", client, len(result.Findings), result.Err)
		}
	}
}
