package mcp

import (
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/variable"
)

// isMeant tells a variable from the signs in a password, a price, a query or a template.
func isMeant(node *doc.Node, use variable.Reference) bool {
	if !use.Form.IsUnbraced() || use.Form == variable.Curly {
		return true
	}
	before, after := node.Text[:use.Span.Start], node.Text[use.Span.End:]
	switch label := strings.ToLower(labelOf(node)); {
	case before == "" && after == "":
	case anyof.Substring(label, "pass", "pwd", "secret"):
		if before != "" || !anyof.Prefix(after, "/", `\`) {
			return false
		}
	case anyof.Substring(label, "format", "template", "pattern", "regex", "query", "prompt", "filter", "expr", "sql"):
		return false
	}
	const separators = " =:;,/\\@\"'-._"
	startsWord := before == "" || strings.ContainsAny(before[len(before)-1:], separators)
	endsWord := after == "" || strings.ContainsAny(after[:1], separators+"&")
	isUpper := len(use.Name) > 1 && use.Name == strings.ToUpper(use.Name)
	switch use.Form {
	case variable.Bare:
		isPath := before == "" && strings.HasPrefix(after, "/")
		isWhole := before == "" && after == "" && strings.Contains(use.Name, "_")
		return (isUpper || isPath || isWhole) && startsWord && !isInBlock(before)
	case variable.Percent:
		isPattern := strings.HasSuffix(before, "'") // SQL's LIKE '%WORD%'
		return (isUpper || strings.HasPrefix(after, `\`)) && startsWord && endsWord && !isPattern
	case variable.Template:
		return isUpper
	default:
		return startsWord
	}
}

// labelOf is the name that says what a value is: its key, or its option among the arguments.
func labelOf(node *doc.Node) string {
	if node.IsMember() {
		return node.Key
	}
	if option, _, hasValue := strings.Cut(node.Text, "="); hasValue && isOption(option) {
		return option
	}
	if at := node.Index(); at > 0 && isOption(node.Parent.Children[at-1].Text) {
		return node.Parent.Children[at-1].Text
	}
	return ""
}

// isInBlock reports whether a text ends within the braces of a program for awk or jq, rather than in a string of JSON.
func isInBlock(text string) bool {
	return strings.Count(text, "{") > strings.Count(text, "}") && strings.Count(text, `"`)%2 == 0
}
