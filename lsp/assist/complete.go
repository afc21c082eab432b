package assist

import (
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
)

// Kind is what a suggestion inserts.
type Kind uint8

// The kinds of suggestion.
const (
	Key Kind = iota
	Value
	Variable
	Template // a whole value, such as a hook or a server
)

// Suggestion is something to type in place of Span.
type Suggestion struct {
	Kind          Kind
	Label, Detail string
	Doc           Text
	Span          source.Span
	// Filter is what the text of Span is compared with.
	Filter  string
	Snippet Snippet
	// Also adds the comma that the entry before lacks.
	Also []source.Edit
}

// maxSuggestions keeps a project with thousands of skills from sending them all at each keystroke.
const maxSuggestions = 500

// Complete lists what can be typed here. If more is true, the list is incomplete and the editor should ask again.
func (q *Query) Complete() (suggestions []Suggestion, more bool) {
	suggestions, typingVariable := q.completeVariable()
	switch {
	case typingVariable:
	case strings.TrimSpace(q.text) == "" && (q.format == json || q.format == frontMatter):
		suggestions = q.completeBlank()
	case !q.inEntry():
	case q.cursor.OnKey:
		suggestions = q.completeKey()
	case q.field != nil:
		suggestions = q.completeValue()
	}
	if more = len(suggestions) > maxSuggestions; more {
		suggestions = q.filterByTyped(suggestions)
	}
	unit := doc.IndentUnit(&source.File{Text: q.text})
	for _, suggestion := range suggestions {
		suggestion.Snippet.indentWith(unit)
	}
	return suggestions, more
}

// completeBlank completes an empty file: it offers the top-level keys, wrapped in braces or front matter fences.
func (q *Query) completeBlank() []Suggestion {
	opening, closing := "{", "}"
	if q.format == frontMatter {
		opening, closing = "---\n", "\n---\n"
	}
	inner := queryInText(q.project, q.file, opening+closing, len(opening))
	suggestions := inner.completeKey()
	for i := range suggestions {
		suggestion := &suggestions[i]
		suggestion.Snippet = slices.Concat(Snippet{{Text: opening}}, suggestion.Snippet, Snippet{{Text: closing}})
		suggestion.Span = source.Span{Start: q.offset, End: q.offset}
	}
	return suggestions
}

// filterByTyped does the editor's filtering, for a list that is too long to send.
func (q *Query) filterByTyped(suggestions []Suggestion) []Suggestion {
	suggestions = sliceutil.Filter(suggestions, func(other Suggestion) bool {
		return strings.Contains(strings.ToLower(other.Filter), strings.ToLower(q.typed(other.Span)))
	})
	return suggestions[:min(len(suggestions), maxSuggestions)]
}
