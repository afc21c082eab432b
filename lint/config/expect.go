package config

import (
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

// Expectation is a call that must be denied, asked about or allowed.
type Expectation struct {
	// Want is "deny", "ask" or "allow".
	Want string
	// Input is a JSON object, or just the command, path or URL.
	Tool, Input string
	Node        *doc.Node
}

func (r *reader) expectations(section *doc.Node) {
	wants := map[string]string{}
	for list := range r.object(section, expectKeys).Members() {
		for _, entry := range r.list(list) {
			r.expectation(list.Key, entry)
			if other := wants[entry.Text]; other != "" && other != list.Key {
				r.fail(entry.Span, "%s is also in %s", doc.Quote(entry.Text), other)
			}
			wants[entry.Text] = list.Key
		}
	}
}

func (r *reader) expectation(want string, entry *doc.Node) {
	tool, rest, hasInput := strings.Cut(strings.TrimSpace(entry.Str()), "(")
	input, closed := strings.CutSuffix(rest, ")")
	switch {
	case entry.Is(schema.Object):
		r.fail(entry.Span, `YAML reads ": " as the end of a key; put the whole call in quotes`)
	case tool == "", strings.ContainsAny(tool, " \t"), hasInput != closed:
		r.fail(entry.Span,
			`a call is written Tool(input), as in "Bash(npm test)" or "Read(.env)", and in quotes if it has a comma`)
	case isPattern(tool, input):
		r.fail(entry.Span, "%s is a pattern; an expectation is one call, as Claude would make it",
			doc.Quote(entry.Text))
	case input == "" && r.suggestTool(tool) != "":
		r.fail(entry.Span, "no tool is named %s; did you mean %s?", doc.Quote(tool), r.suggestTool(tool))
	case missingSubject(tool, input) != "":
		r.fail(entry.Span, "%s has no %s; an expectation is one call, as Claude would make it",
			doc.Quote(entry.Text), missingSubject(tool, input))
	}
	r.config.Expectations = append(r.config.Expectations, Expectation{want, tool, input, entry})
}

// isPattern recognises a permission rule given in place of a call. It would match itself and prove nothing.
func isPattern(tool, input string) bool {
	if known := schema.FindTool(tool); known != nil && !strings.HasPrefix(input, "{") {
		if known.Specifier == schema.ByDomain && strings.HasPrefix(input, "domain:") ||
			known.Input == "file_path" && strings.Contains(input, "*") {
			return true
		}
	}
	return strings.Contains(tool, "*") || strings.HasSuffix(input, ":*")
}

// suggestTool returns the tool that an unknown name is probably a typo for, or "".
func (r *reader) suggestTool(name string) string {
	if schema.FindTool(name) != nil || schema.IsMCPTool(name) || slices.Contains(r.config.Target.Tools, name) {
		return ""
	}
	return near.Nearest(name, schema.ToolNames())
}

// missingSubject returns the required field, "command" or "file_path", that a call's input lacks, or "".
func missingSubject(tool, input string) string {
	known := schema.FindTool(tool)
	if known == nil || known.Input != "command" && known.Input != "file_path" {
		return ""
	}
	object := doc.ParseJSON(input).Root
	if strings.TrimSpace(input) == "" || object.Is(schema.Object) && object.Get(known.Input).Str() == "" {
		return known.Input
	}
	return ""
}
