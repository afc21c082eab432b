package mcp_test

import (
	"testing"

	"mcplint/lint/linttest"
)

const (
	manifest = `{"name": "p", "version": "1.0.0", "description": "Keeps notes.", "author": {"name": "Example"}}`
	serverA  = `{"mcpServers": {"a": {"command": "a"}}}`
	projectA = "-- project/.mcp.json --\n" + serverA + "\n"
)

func TestWrapper(t *testing.T) {
	testFiles(t, "", "project/.mcp.json", []variant{
		{`{"mcp_servers": {"a": {"command": "a"}}}`, "error mcp-wrapper", serverA},
		{`{"a": {"command": "a"}}`, "error mcp-wrapper", "{\n  \"mcpServers\": {\"a\": {\"command\": \"a\"}}\n}"},
		{`{"mcpServers": [{"name": "a", "command": "a"}]}`, "error mcp-wrapper safe", serverA},
		{`{"servers": [{"command": "a", "name": "a"}]}`, "error mcp-wrapper", serverA},
		{`{"mcpServers": [{"command": "a"}]}`, "error mcp-wrapper", ""},
		{`{"command": "a"}`, "error mcp-wrapper", ""},
		{`{}`, "info mcp-wrapper safe", "{\n  \"mcpServers\": {}\n}"},
		{`{"mcpServers": {"mcpServers": {"a": {"command": "a"}}}}`, "error mcp-field-invalid", serverA},
		{`{"mcpServers": {"_comment": "b"}}`, "info mcp-field-invalid", ""},
		{`{"mcpServers": {"a": {"command": "a"}}, "b": {"command": "b"}}`, "error mcp-misplaced",
			`{"mcpServers": {"a": {"command": "a"}, "b": {"command": "b"}}}`},
		{`{"$schema": "b", "mcpServers": {}, "inputs": []}`, "", ""},
		{``, "info mcp-wrapper", ""},
	})
}

func TestNames(t *testing.T) {
	testFiles(t, "", "project/.mcp.json", []variant{
		{`{"mcpServers": {"Claude.Browser": {"command": "a"}}}`, "error mcp-name-reserved",
			`{"mcpServers": {"Claude_Browser-server": {"command": "a"}}}`},
		{`{"mcpServers": {"a.b": {"command": "a"}, "a_b": {"command": "b"}}}`, "info mcp-name-characters, warning mcp-name-collision", `{"mcpServers": {"a.b": {"command": "a"}, "a_b-2": {"command": "b"}}}`},
		{`{"mcpServers": {"__proto__": {"command": "a"}}}`, "error mcp-name-reserved",
			`{"mcpServers": {"proto-server": {"command": "a"}}}`},
		{`{"mcpServers": {"Workspace": {"command": "a"}, "ide": {"command": "b"}}}`, "", ""},
	})
	testFiles(t, "flags: --claude-version 2.1.127\n", "project/.mcp.json",
		[]variant{{`{"mcpServers": {"workspace": {"command": "a"}}}`, "", ""}})
	testFiles(t, "-- project/p/.claude-plugin/plugin.json --\n"+manifest+"\n", "project/p/.mcp.json", []variant{
		{`{"workspace": {"command": "a"}}`, "", ""},
		{`{"servers": {"a": {"command": "a"}}}`, "error mcp-wrapper", serverA},
	})
}

func TestApprovals(t *testing.T) {
	testFiles(t, "-- project/.mcp.json --\n"+`{"mcpServers": {"notes": {"command": "a"}}}`+"\n",
		"project/.claude/settings.json", []variant{
			{`{"enabledMcpjsonServers": ["mcp__notes"]}`, "warning mcp-approval-unknown",
				`{"enabledMcpjsonServers": ["notes"]}`},
			{`{"disabledMcpjsonServers": ["Notes"]}`, "warning mcp-approval-unknown",
				`{"disabledMcpjsonServers": ["notes"]}`},
			{`{"enabledMcpjsonServers": ["*"]}`, "warning mcp-approval-unknown", ""},
			{`{"enabledMcpjsonServers": ["notes", "wiki"]}`, "info mcp-approval-unknown", ""},
		})
	testFiles(t, "", "project/.claude/settings.json", []variant{{`{"enabledMcpjsonServers": ["wiki"]}`, "", ""}})
}

func TestPlaces(t *testing.T) {
	testFiles(t, "", "project/mcp.json", []variant{{serverA, "info mcp-misplaced", ""}})
	testFiles(t, "", "project/settings.json", []variant{{serverA, "info mcp-misplaced", ""}})
	testFiles(t, "-- project/.zshrc --\n", "project/.claude.json", []variant{{serverA, "", ""}})
	testFiles(t, "", "project/plugins/p/.mcp.json", []variant{{`{"a": {"command": "a"}}`, "info mcp-wrapper", ""}})
	testFiles(t, "", "project/.claude/mcp.json", []variant{{`{"mcpServers": {}}`, "", ""},
		{`{"theme": "dark"}`, "", ""}, {`{"mcpServers": {`, "error mcp-misplaced", ""}})
	testFiles(t, "", "home/.claude/mcp.json",
		[]variant{{`{"mcpServers": [{"command": "a"}]}`, "error mcp-misplaced", ""}})
	testFiles(t, "", "project/.claude/settings.json",
		[]variant{{`{"mcpServers": {}}`, "info mcp-misplaced safe", "{}"}})
	testFiles(t, "", "home/.claude.json", []variant{
		{`{"mcpServers": {}, "servers": {"a": {"command": "a"}}}`, "error mcp-wrapper", serverA},
		{`{"projects": {"/a/": ` + serverA + `}}`, "error mcp-misplaced", `{"projects": {"/a": ` + serverA + `}}`},
		{`{"projects": {"/": ` + serverA + `, "/b/": {"mcpServers": {}}}}`, "", ""},
	})
	testFiles(t, projectA, "home/.claude.json", []variant{
		{`{"mcpServers": {"a": {"command": "b"}}}`, "warning mcp-scope-shadowed", ""},
		{`{"mcpServers": {"a": {"command": "a", "env": {"A": "b"}}}}`, "", ""},
	})
}

func TestMovedServers(t *testing.T) {
	const plugin = "-- project/.claude-plugin/plugin.json --\n" + manifest + "\n"
	linttest.Check(t, "want: error project/mcp.json mcp-misplaced\n"+plugin+
		"-- project/mcp.json --\n"+serverA+"\n-- fixed/project/.mcp.json --\n"+serverA+"\n")
	testFiles(t, plugin+projectA, "project/mcp.json", []variant{{serverA, "info mcp-misplaced", ""}})
	testFiles(t, plugin+"-- project/.cursor-plugin/plugin.json --\n",
		"project/mcp.json", []variant{{serverA, "info mcp-misplaced", ""}})
	testFiles(t, "", "home/.claude/settings.json", []variant{{serverA, "error mcp-misplaced", "{}"}})
}

func TestLastItemOfAManifestWins(t *testing.T) {
	linttest.Check(t, `want: warning project/.claude-plugin/plugin.json mcp-scope-shadowed
want: warning project/z.json mcp-scope-shadowed
-- project/.claude-plugin/plugin.json --
`+manifest[:len(manifest)-1]+`, "mcpServers": [{"a": {"command": "first"}}, "./z.json", "./b.json"]}
-- project/z.json --
{"a": {"command": "second"}}
-- project/b.json --
{"a": {"command": "third"}}
`)
}

func TestConflictLiesAtTheLaterItem(t *testing.T) {
	linttest.Check(t, "want: warning project/.claude/settings.json:2 mcp-approval-conflict\n"+projectA+
		"-- project/.claude/settings.json --\n"+`{"enabledMcpjsonServers": ["a"],`+
		"\n"+`"disabledMcpjsonServers": ["a"]}`+"\n")
}

func TestHarmlessLeftovers(t *testing.T) {
	testFiles(t, projectA, "project/.claude/settings.json", []variant{
		{serverA, "info mcp-misplaced", ""},
		{`{"mcpServers": {"_example": {"command": "b"}}}`, "info mcp-misplaced", ""},
	})
	testEntries(t, "", "project/.mcp.json", []variant{
		{`{"command": "a", "cwd": "./"}`, "info mcp-field-ignored", ""},
		{`{"command": "a", "cwd": "b"}`, "warning mcp-field-ignored", ""},
	})
}
