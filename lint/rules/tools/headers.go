package tools

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// headerKeyword asks the client to repeat a parameter in an HTTP header.
const headerKeyword = "x-mcp-header"

// validHeaders reports whether Claude Code keeps the tool. Only the newest revision over HTTP has the keyword.
func (c checker) validHeaders(tool *doc.Node) bool {
	if c.live != nil && !c.live.readsHeaders {
		return true
	}
	input := tool.Get("inputSchema")
	fault := headerNames{}.fault(input, input)
	if fault == nil {
		return true
	}
	finding := c.reportFault(tool, fault).
		Costs("Claude Code drops the tool over HTTP, in revision %s", schema.DiscoverProtocol)
	if c.live == nil {
		finding.As(lint.Warning)
	}
	return false
}

// headerNames are the headers that a tool's schema has named so far, in lower case.
type headerNames map[string]bool

// fault finds the first wrong use of the keyword in a schema within root.
func (taken headerNames) fault(root, node *doc.Node) *fault {
	if header := node.Get(headerKeyword); header != nil {
		name := strings.ToLower(header.Str())
		switch {
		case node == root || !isParameter(root, node):
			return &fault{node: header, problem: "may only stand on a parameter that properties alone lead to"}
		case !ascii.IsName(name, "!#$%&'*+-.^_`|~"):
			return mustBe(header, "the name of an HTTP header")
		case !slices.Contains([]string{"string", "integer", "boolean"}, node.Get("type").Str()):
			return &fault{node: header, problem: `needs a parameter of the one type "string", "integer" or "boolean"`}
		case taken[name]:
			return &fault{node: header, problem: "names the same header as another parameter"}
		}
		taken[name] = true
	}
	return firstFault(node.Members(), func(keyword *doc.Node) *fault {
		return firstFault(slices.Values(subschemas(keyword)), func(inner *doc.Node) *fault {
			return taken.fault(root, inner)
		})
	})
}

func isParameter(root, node *doc.Node) bool {
	if node == root {
		return true
	}
	return node.Parent != root && node.Parent.Key == "properties" && isParameter(root, node.Parent.Parent)
}

func subschemas(keyword *doc.Node) []*doc.Node {
	switch holds := holdingOf(keyword.Key); {
	case holds == holdsNone:
		return nil
	case holds == holdsOne && !keyword.Is(schema.Array):
		return []*doc.Node{keyword}
	}
	return keyword.Children
}
