package assist

import (
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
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

// yamlNewline returns a newline that indents to the cursor's entry. The editor adds the line's indentation, but not the
// width of a "- ".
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
		snippet = snippet.wrap("\n\t", "\n")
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
