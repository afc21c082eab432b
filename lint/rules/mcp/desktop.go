package mcp

import (
	"slices"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

const reported = "reported by users of Claude Desktop"

const desktopServer = `-- ~/.config/Claude/claude_desktop_config.json --
{"mcpServers": {"notes": {"command": "/usr/local/bin/npx", "args": ["-y", "notes-server@1.2.0"]}}}
`

var desktopRemoteServer = &lint.Rule{
	Name:     "desktop-remote-server",
	Severity: lint.Error,
	Summary:  "Claude Desktop's file has a server with a URL and no command",
	Effect:   "Claude Desktop skips it, and builds of 2025 refuse the whole file; add it as a connector instead",
	Detail: "The file takes only local programs. A remote server is a connector in the settings, or is reached " +
		"through a stdio bridge.",
	Evidence: reported,
	Fix: "Starts the `mcp-remote` bridge with the URL and headers. That is unsafe, because it runs a third " +
		"party's package.",
	Bad: `-- ~/.config/Claude/claude_desktop_config.json --
{"mcpServers": {"docs": {"type": "http", "url": "https://mcp.example.com/mcp"}}}
`,
	Good: desktopServer,
}

var desktopBareCommand = &lint.Rule{
	Name:     "desktop-bare-command",
	Severity: lint.Info,
	Summary:  "Claude Desktop starts an interpreter by its bare name",
	Effect:   "Claude Desktop may find another install than the terminal's, or none; write the absolute path",
	Detail: "Covers `python`, `python3`, `node`, `npx`, `uv` and `uvx`. Only the machine knows the path: `which` " +
		"or `where` prints it.",
	Evidence: reported,
	Bad: `-- ~/.config/Claude/claude_desktop_config.json --
{"mcpServers": {"notes": {"command": "npx", "args": ["-y", "notes-server@1.2.0"]}}}
`,
	Good: desktopServer,
}

var desktopVariable = &lint.Rule{
	Name:     "desktop-variable",
	Severity: lint.Warning,
	Summary:  "Claude Desktop's file uses a variable",
	Effect:   command.StaysLiteral + "; write the value itself",
	Detail: "Claude Desktop expands nothing. A shell wrapper and the `--header` of `mcp-remote` do, so those are " +
		"fine. In a repository's copy of the file the variable may be a placeholder, so there it is `info`.",
	Evidence: reported,
	Bad: `-- ~/.config/Claude/claude_desktop_config.json --
{"mcpServers": {"notes": {"command": "/usr/local/bin/node", "args": ["${HOME}/notes/server.js"]}}}
`,
	Good: desktopServer,
}

// bridge is the package that carries a remote server over stdio.
const bridge = "mcp-remote"

func (e *entry) reportRemoteInDesktop() {
	node := e.server.Node
	url := claude.ServerAddress(node)
	finding := e.Report(desktopRemoteServer, url.KeySpan, `server %s has %s but no "command"`, doc.Quote(node.Key),
		doc.Quote(url.Key))
	args := []string{"-y", bridge, url.Str()}
	for member := range node.Members() {
		switch {
		case member == url && url.Is(schema.String), member.Key == "type", member.Key == "transport":
		case member.Key == "headers" && member.HoldsOnlyStrings(schema.Object):
			for header := range member.Members() {
				args = append(args, "--header", header.Key+": "+header.Text)
			}
		default: // the bridge has no place for it
			return
		}
	}
	indent := doc.IndentUnit(e.File.Source)
	finding.UnsafeFix("start it through "+bridge,
		doc.Replace(e.File.Source, node,
			"{\n"+indent+`"command": "npx",`+"\n"+indent+`"args": `+doc.StringList(args...)+"\n}"))
}

func (e *entry) checkBareCommand() {
	command := e.program.words[0]
	if e.client.Detached && slices.Contains([]string{"python", "python3", "node", "npx", "uv", "uvx"}, command.Text) {
		e.Report(desktopBareCommand, command.Span, "%q is sought in Claude Desktop's own PATH", command.Text)
	}
}

func (e *entry) reportDesktopVariable(node *doc.Node, use variable.Reference) {
	finding := e.reportUse(desktopVariable, node, use, "Claude Desktop does not expand %s")
	if e.isPersonalCopy() {
		finding.As(lint.Info)
	}
}
