package claude_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/linttest"
	"mcplint/schema"
)

// Apart from the managed file, the states are those that Claude Code 2.1.358 lists.
func TestServers(t *testing.T) {
	for name, test := range map[string]struct{ archive, want string }{
		"scopes and approvals": {`-- .mcp.json --
{"mcpServers": {"a": {"command": "a"}, "b": {"command": "b"}, "c": {"command": 1}, "d": {"command": "d"}, "e.f": {"command": "e"}, "g": {"command": "g"}}}
-- .claude/settings.local.json --
{"enabledMcpjsonServers": ["b", "e_f", "g"], "disabledMcpjsonServers": "b"}
-- ~/.claude.json --
{"mcpServers": {"a": {"command": "u"}, "b": {"command": "u"}, "c": {"command": "u"}},
 "projects": {"@ROOT@/project": {"mcpServers": {"a": {"command": "l"}}, "enabledMcpjsonServers": ["d"], "disabledMcpServers": ["g"]},
  "@ROOT@/project/": {"mcpServers": {"z": {"command": "z"}}}}}
`, "local a active; project a shadowed; project b rejected; project c skipped; project d active; project e.f pending approval; " +
			"project g disabled; user a shadowed; user b active; user c active"},

		"deny list": {`-- .mcp.json --
{"mcpServers": {"a": {"command": "a"}, "b": {"command": "b", "args": ["x"]}, "c": {"command": "b"},
 "d": {"type": "http", "url": "http://localhost:2/a/b"}, "e": {"type": "http", "url": "http://localhost:3/mcp"}, "f": {"type": "http", "url": "http://localhost:30"}}}
-- .claude/settings.local.json --
{"enableAllProjectMcpServers": true, "deniedMcpServers": [{"serverName": "a"}, {"serverCommand": ["b", "x"]},
 {"serverUrl": "http://localhost:2/*"}, {"serverUrl": "http://LOCALHOST:3"}]}
`, "project a blocked; project b blocked; project c active; project d blocked; project e blocked; project f active"},

		"allow list": {`-- .mcp.json --
{"mcpServers": {"a": {"command": "a"}, "b": {"command": "b"}, "c": {"type": "http", "url": "http://localhost:2"}}}
-- .claude/settings.local.json --
{"enableAllProjectMcpServers": true, "allowedMcpServers": [{"serverName": "a"}, {"serverName": "c"}, {"serverCommand": ["b"]}]}
`, "project a blocked; project b active; project c active"},

		"plugin": {`-- .mcp.json --
{"mcpServers": {"a": {"command": "same"}}}
-- .claude/settings.local.json --
{"enableAllProjectMcpServers": true}
-- .claude/skills/p/.claude-plugin/plugin.json --
{"name": "p", "mcpServers": {"b": {"command": "inline"}}}
-- .claude/skills/p/.mcp.json --
{"a": {"command": "same"}, "b": {"command": "file"}}
`, "project a active; plugin plugin:p:b active; plugin plugin:p:a shadowed; plugin plugin:p:b shadowed"},

		"managed file": {`-- .mcp.json --
{"mcpServers": {"a": {"command": "a"}}}
-- ~/managed/managed-mcp.json --
{"mcpServers": {"b": {"command": "b"}}}
`, "managed b active; project a blocked"},
	} {
		var got []string
		for _, s := range linttest.Project(t, test.archive).Servers() {
			got = append(got, fmt.Sprint(s.Scope, " ", s.FullName(), " ", s.State))
		}
		if diff := cmp.Diff(strings.Split(test.want, "; "), got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestServerLaunch(t *testing.T) {
	server := linttest.Project(t, `-- .mcp.json --
{"mcpServers": {"a.b": {"command": "${A}/x", "args": ["${U:-d}", "${U}"], "env": {"E": "${A}"}, "url": "${V}"}}}
`).Servers()[0]
	got := server.Launch(func(name string) (string, bool) { return "aa", name == "A" })
	if len(got.Unset) != 1 || got.Unset[0].Name != "U" || server.ToolPrefix() != "mcp__a_b__" {
		t.Errorf("unset %v, prefix %s", got.Unset, server.ToolPrefix())
	}
	got.Unset = nil
	want := claude.Launch{Command: "aa/x", Args: []string{"d", "${U}"},
		Env: map[string]string{"E": "aa"}, Headers: map[string]string{}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// The servers are those that opencode 1.19.5 and Codex 0.177.4 start.
func TestEntriesOfOneNameAreMerged(t *testing.T) {
	c, options := linttest.New(t, `-- .codex/config.toml --
mcp_servers = {a = {enabled = true}, b = {command = "b"}, c = {args = ["project"], env = {B = "project"}}}
-- ~/.codex/config.toml --
mcp_servers.a = {command = "a", enabled = false}
mcp_servers.b = {command = "b", enabled = false}
mcp_servers.c = {command = "c", args = ["user"], env = {A = "user", B = "user"}}
-- opencode.json --
{"mcp": {"a": {"enabled": true, "environment": {"A": "unread"}}, "b": {"type": "local", "command": ["project"]}}}
-- ~/.config/opencode/opencode.json --
{"mcp": {
  "a": {"type": "local", "command": ["a"], "enabled": false},
  "b": {"type": "local", "command": ["b", "user"], "environment": {"A": "user"}}
}}
`)
	project := lint.Open(t.Context(), options).Project(c.Path("."))
	for client, want := range map[*schema.Client]string{
		&schema.Codex:    "a [] map[]; c [project] map[A:user B:project]; ",
		&schema.OpenCode: "a [] map[]; project [] map[A:user]; ",
	} {
		got := ""
		for _, server := range project.ServersOf(client) {
			if server.State == claude.ServerActive {
				launch := server.Launch(func(string) (string, bool) { return "", false })
				got += fmt.Sprintf("%s %v %v; ", launch.Command, launch.Args, launch.Env)
			}
		}
		if got != want {
			t.Errorf("%s starts %q, want %q", client, got, want)
		}
	}
}

// Observed on Codex 0.177.4.
func TestABearerVariableBeatsAWrittenHeader(t *testing.T) {
	c, options := linttest.New(t, `-- .codex/config.toml --
[mcp_servers.s]
url = "https://a.example"
bearer_token_env_var = "A"
http_headers = {Authorization = "written"}
`)
	server := lint.Open(t.Context(), options).File(c.Path(".codex/config.toml")).Servers.All()[0]
	launch := server.Launch(func(name string) (string, bool) { return "aa", name == "A" })
	if got := launch.Headers["Authorization"]; got != "Bearer aa" {
		t.Errorf("got the header %q", got)
	}
}
