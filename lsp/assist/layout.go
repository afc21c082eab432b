package assist

import (
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// layOut writes a value after its key, if the snippet has one.
func (q *Query) layOut(snippet Snippet, value skeleton) Snippet {
	hasKey := snippet != nil
	isIndented := q.inYAML() && q.cursor.Node.Parent.Style != doc.Flow
	if hasKey && !isIndented {
		snippet.text(" ")
	}
	switch {
	case q.format == toml:
		snippet.toml(value)
	case !isIndented:
		snippet.json(value, "\n")
	case hasKey, q.cursor.Node.IsMember() && value.isBlock():
		snippet.yamlValue(value, q.yamlNewline())
	default:
		snippet.text(q.spaceAfterIndicator(q.cursor.Token.Start))
		snippet.yamlItem(value, q.yamlNewline())
	}
	return snippet
}

// spaceAfterIndicator is the space that YAML needs between a colon or a dash and a value at the offset.
func (q *Query) spaceAfterIndicator(offset int) string {
	if q.inYAML() && anyof.Suffix(q.text[:offset], ":", "-") {
		return " "
	}
	return ""
}

// yamlNewline leads to the column of the cursor's entry. The editor adds the line's own indentation, but not
// that of a "- ".
func (q *Query) yamlNewline() string {
	before, newline := q.text[:q.cursor.Node.Head().Start], "\n"
	for _, lead := range before[strings.LastIndexByte(before, '\n')+1:] {
		if lead == '-' || newline != "\n" {
			newline += " "
		}
	}
	return newline
}

// opensBrackets reports whether the snippet is the only entry between brackets on one line, and needs lines of its own.
func (q *Query) opensBrackets(snippet Snippet) bool {
	isEntry := q.cursor.OnKey && !q.cursor.HasColon
	if q.format != json || !isEntry && !strings.Contains(snippet.Plain(), "\n") {
		return false
	}
	before := strings.TrimRight(q.text[:q.cursor.Token.Start], " \t")
	after := strings.TrimLeft(q.text[q.cursor.Token.End:], " \t")
	return strings.HasSuffix(before, "{") && strings.HasPrefix(after, "}") ||
		strings.HasSuffix(before, "[") && strings.HasPrefix(after, "]")
}

// replacingToken puts a snippet in place of the whole token, with the commas that its neighbours lack.
func (q *Query) replacingToken(kind Kind, label string, snippet Snippet) Suggestion {
	if q.opensBrackets(snippet) {
		snippet = snippet.between("\n\t", "\n")
	}
	if q.cursor.CommaAfter && !q.cursor.HasColon {
		snippet.text(",")
	}
	token := q.cursor.Token
	opening := q.text[token.Start:q.cursor.Word.Start]
	suggestion := Suggestion{Kind: kind, Label: label, Filter: opening + label, Span: token, Snippet: snippet}
	if end := len(strings.TrimRight(q.text[:token.Start], " \t\r\n")); q.cursor.CommaBefore && end < token.Start {
		suggestion.Also = []source.Edit{source.Insert(end, ",")}
	}
	return suggestion
}

func (s *Snippet) json(value skeleton, newline string) {
	switch brackets := value.brackets(); {
	case value.kind == schema.String:
		s.scalar(`"`, value)
	case value.kind&(schema.Array|schema.Object) == 0:
		s.scalar("", value)
	case value.children == nil && value.opaque:
		s.text(brackets)
	case value.children == nil:
		s.stop(brackets[:1], "", brackets[1:])
	default:
		separator := brackets[:1]
		for _, child := range value.children {
			s.text(separator + newline + "\t")
			if child.key != "" {
				s.text(doc.String(child.key) + ": ")
			}
			s.json(child, newline+"\t")
			separator = ","
		}
		s.text(newline + brackets[1:])
	}
}

// toml writes a value on one line, as its inline tables must be.
func (s *Snippet) toml(value skeleton) {
	if value.children == nil {
		s.json(value, "")
		return
	}
	separator := value.brackets()[:1]
	for _, child := range value.children {
		s.text(separator)
		if child.key != "" {
			s.text(child.key + " = ")
		}
		s.toml(child)
		separator = ", "
	}
	s.text(value.brackets()[1:])
}

func (s *Snippet) scalar(quote string, value skeleton) {
	if value.fixed {
		s.text(quote + value.text + quote)
	} else {
		s.stop(quote, value.text, quote)
	}
}

// yamlValue writes what follows a key's colon.
func (s *Snippet) yamlValue(value skeleton, newline string) {
	if value.isBlock() {
		s.text(newline + "  ")
	} else {
		s.text(" ")
	}
	s.yamlItem(value, newline+"  ")
}

// yamlItem writes a value that starts where the snippet stands.
func (s *Snippet) yamlItem(value skeleton, newline string) {
	switch {
	case value.isBlock():
		s.yamlEntries(value, newline)
	case value.kind == schema.String && doc.Scalar(value.text) == value.text:
		s.scalar("", value)
	default:
		s.json(value, "")
	}
}

func (s *Snippet) yamlEntries(value skeleton, newline string) {
	dash := ""
	if value.kind == schema.Array {
		dash = "- "
	}
	if value.children == nil {
		s.stop(dash, "", "")
	}
	for i, child := range value.children {
		if i > 0 {
			s.text(newline)
		}
		s.text(dash)
		if child.key != "" {
			s.text(child.key + ":")
			s.yamlValue(child, newline)
		} else {
			s.yamlItem(child, newline+"  ")
		}
	}
}
