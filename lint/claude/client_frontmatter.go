package claude

import (
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// parseSkill reads front matter, which starts at the offset, with a client's way of getting past its faults.
func parseSkill(text string, start int, parser schema.FrontMatterParser) (*doc.Node, *doc.SyntaxFault) {
	tree, fault := doc.ParseYAMLFrom(text, start)
	if parser == schema.ReadsLines {
		if !tree.Get("name").Is(schema.String) || !tree.Get("description").Is(schema.String) {
			tree = keysOfLines(text[start:])
		}
		return tree, nil
	}
	if fault != nil && parser != schema.StrictYAML {
		if retried, again := doc.ParseYAMLFrom(withValuesAsText(text, parser), start); again == nil {
			return retried, nil
		}
	}
	return tree, fault
}

func keysOfLines(text string) *doc.Node {
	tree := &doc.Node{Type: schema.Object}
	for line := range strings.Lines(text) {
		if key, _, found := strings.Cut(line, ":"); found {
			key = strings.ToLower(strings.TrimSpace(key))
			tree.Children = append(tree.Children, &doc.Node{Key: key, Type: schema.String})
		}
	}
	return tree
}

// withValuesAsText overwrites the values that a client would quote with plain letters, so that every offset stays.
func withValuesAsText(text string, parser schema.FrontMatterParser) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(line, ": ")
		value = strings.TrimSpace(value)
		mask := value
		switch {
		case len(value) < len(`""`), strings.ContainsAny(value[:1], `"'|>`),
			!ascii.IsName(strings.TrimSpace(key), "-_"):
		case parser == schema.QuotesColons && ascii.IsName(key, "_") && strings.Contains(value, ":"):
			mask = strings.Repeat("x", len(value))
		case parser == schema.QuotesValues && (strings.Contains(value, ": ") || isBrokenFlow(value)):
			mask = `"` + strings.Repeat("x", len(value)-len(`""`)) + `"`
		}
		out.WriteString(key + strings.Replace(line[len(key):], value, mask, 1))
	}
	return out.String()
}

func isBrokenFlow(value string) bool {
	if !strings.ContainsAny(value[:1], "[{@`") {
		return false
	}
	_, fault := doc.ParseYAML(value)
	return fault != nil
}
