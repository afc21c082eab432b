package config

import (
	"strings"

	"mcplint/lint/doc"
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
	case strings.Contains(tool, "*"), strings.HasSuffix(input, ":*"):
		r.fail(entry.Span, "%s is a pattern; an expectation is one call, as Claude would make it",
			doc.Quote(entry.Text))
	}
	r.config.Expectations = append(r.config.Expectations, Expectation{want, tool, input, entry})
}
