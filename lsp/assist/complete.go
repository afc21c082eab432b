package assist

import (
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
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

// Complete lists what can be typed here. If more is true, typing on may bring up others.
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
		suggestions = q.narrow(suggestions)
	}
	unit := doc.IndentUnit(&source.File{Text: q.text})
	for _, suggestion := range suggestions {
		suggestion.Snippet.indentWith(unit)
	}
	return suggestions, more
}

// completeBlank offers the keys of the top level, inside the braces or the fences that a blank file lacks.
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

// narrow does the editor's filtering, for a list that is too long to send.
func (q *Query) narrow(suggestions []Suggestion) []Suggestion {
	suggestions = slices.DeleteFunc(suggestions, func(other Suggestion) bool {
		return !strings.Contains(strings.ToLower(other.Filter), strings.ToLower(q.typed(other.Span)))
	})
	return suggestions[:min(len(suggestions), maxSuggestions)]
}
