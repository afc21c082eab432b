// Package tools checks what an MCP server tells the model: its instructions and its tools.
// The answer may be live, saved in a *.mcp-tools.json file, or promised by an MCP Bundle's manifest.
package tools

import (
	"path/filepath"
	"strings"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

// FileSuffix ends the name of a saved answer. What comes before it is the server's name.
const FileSuffix = ".mcp-tools.json"

// Subject holds the rules about a server's tools and instructions.
var Subject = lint.Subject{
	Title: "MCP tools",
	Rules: []*lint.Rule{
		descriptionTruncated, nameTooLong, nameDuplicate, fieldInvalid, schemaRoot, schemaInvalid, schemaCombinator,
	},
	Checks: []lint.Check{
		{Kinds: discover.Bundle, File: checkBundle},
		{Kinds: discover.ToolList, File: checkSaved},
	},
}

// Answer is what a server says about itself.
type Answer struct {
	Server       string
	Instructions *doc.Node
	Tools        []*doc.Node
}

// CheckLive reports the faults of an answer that is in no file, all at the server's entry.
func CheckLive(p *lint.Pass, entry source.Span, answer Answer) {
	checker{Pass: p, entry: &entry}.answer(answer)
}

func checkSaved(p *lint.Pass) {
	root := p.File.Tree
	if root.Get("tools") == nil && root.Get("result") != nil {
		root = root.Get("result")
	}
	checker{Pass: p}.answer(Answer{
		Server:       strings.TrimSuffix(filepath.Base(p.File.Path), FileSuffix),
		Instructions: root.Get("instructions"),
		Tools:        root.Get("tools").Items(),
	})
}

// checkBundle leaves other programs' manifests alone: a browser extension's manifest_version is a number.
func checkBundle(p *lint.Pass) {
	root := p.File.Tree
	if !root.Get("manifest_version").Is(schema.String) && !root.Get("dxt_version").Is(schema.String) {
		return
	}
	for _, tool := range root.Get("tools").Items() {
		checker{Pass: p}.description(tool)
	}
}

type checker struct {
	*lint.Pass
	// entry, if set, takes every finding, because the nodes are not the file's.
	entry *source.Span
}

func (c checker) report(rule *lint.Rule, span source.Span, format string, args ...any) *lint.Finding {
	if c.entry != nil {
		span = *c.entry
	}
	return c.Report(rule, span, format, args...)
}

func (c checker) answer(answer Answer) {
	c.length(answer.Instructions, func() string { return "the text of the instructions" })
	var named []*doc.Node
	for _, tool := range answer.Tools {
		c.description(tool)
		if c.wellFormed(tool) && c.objectSchema(tool) {
			c.inputSchema(tool)
			named = append(named, tool)
		}
	}
	c.names(answer.Server, named)
}

// label names a tool in a message.
func label(tool *doc.Node) string {
	if name := tool.Get("name"); name.Is(schema.String) {
		return "tool " + doc.Quote(name.Text)
	}
	return strings.TrimPrefix(tool.Path(), "result.")
}

// below is the path of a node from an ancestor, such as inputSchema.properties.id.
func below(ancestor, node *doc.Node) string {
	return strings.TrimPrefix(strings.TrimPrefix(node.Path(), ancestor.Path()), ".")
}

// dropsTool says that an older release loses more than the one tool.
func (c checker) dropsTool(finding *lint.Finding) {
	if !c.Target.Has(schema.ToolsCheckedSingly) {
		finding.Costs("Claude Code %s drops every tool of this server", c.Target.Version())
	}
}
