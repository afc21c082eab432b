package assist

import (
	"slices"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Kind is what a suggestion inserts.
type Kind uint8

// The kinds of suggestion.
const (
	Key Kind = iota
	Value
	Variable
	Template // a whole hook or server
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
	if variables, typing := q.completeVariable(); typing {
		return variables, false
	}
	switch {
	case strings.TrimSpace(q.text) == "":
		return q.completeBlank(), false
	case q.cursor.Node == nil || q.cursor.Node.Parent == nil:
		return nil, false
	case q.cursor.OnKey:
		suggestions = q.completeKey()
	case q.field != nil:
		suggestions = q.completeValue()
	}
	if len(suggestions) <= maxSuggestions {
		return suggestions, false
	}
	return q.narrow(suggestions), true
}

// completeBlank offers the keys of the top level, inside the braces or the fences that a blank file lacks.
func (q *Query) completeBlank() []Suggestion {
	opening, closing := "{\n  ", "\n}"
	if !q.inJSON() {
		opening, closing = "---\n", "\n---\n"
	}
	inner := queryInText(q.project, q.file, opening+closing, len(opening))
	if inner.cursor.Node == nil {
		return nil
	}
	suggestions := slices.DeleteFunc(inner.completeKey(), func(other Suggestion) bool { return other.Kind != Key })
	for i := range suggestions {
		snippet := slices.Concat(Snippet{{Text: opening}}, suggestions[i].Snippet)
		if !snippet.HasStops() {
			snippet.stop("", "", "")
		}
		snippet.text(closing)
		suggestions[i].Snippet, suggestions[i].Span = snippet, source.Span{Start: q.offset, End: q.offset}
	}
	return suggestions
}

func (q *Query) completeKey() (suggestions []Suggestion) {
	object := q.cursor.Node.Parent
	table := q.file.Contents(object)
	if table == nil {
		return nil
	}
	if table.Role == schema.RoleServers {
		return q.serverTemplates(table.Item)
	}
	taken := func(key string) bool {
		return slices.ContainsFunc(object.Children, func(other *doc.Node) bool { return other != q.cursor.Node && other.Key == key })
	}
	for _, key := range table.Keys(object.Get(table.Tag).Str()) {
		if !taken(key.Name) && q.works(&key) {
			suggestions = append(suggestions, q.keySuggestion(key.Name, key.Type, prose(key.Doc)))
			suggestions = append(suggestions, q.eventTemplates(&key)...)
		}
	}
	for _, key := range q.names(table.KeyRole) {
		if !taken(key.name) {
			suggestions = append(suggestions, q.keySuggestion(key.name, schema.String, key.describe()))
		}
	}
	return suggestions
}

// works reports whether a key is worth writing in this file, for the target release.
func (q *Query) works(key *schema.Field) bool {
	scope := q.file.Scope
	if q.file.Kind == discover.State {
		scope = schema.Global
	}
	return !key.Deprecated && q.file.Target().Has(key.Since) && (key.Scopes == 0 || key.Scopes&scope != 0)
}

func (q *Query) keySuggestion(key string, holds schema.Type, about Text) Suggestion {
	var snippet Snippet
	snippet.text(q.spellKey(key))
	if !q.cursor.HasColon {
		snippet.text(": ")
		if q.inJSON() {
			snippet.emptyValue(holds)
		}
	}
	suggestion := q.replacingToken(Key, key, snippet)
	suggestion.Detail, suggestion.Doc = holds.String(), about
	return suggestion
}

func (q *Query) spellKey(key string) string {
	if q.inJSON() {
		return doc.String(key)
	}
	return key
}

// replacingToken puts a snippet in place of the whole token, with the commas that its neighbours lack.
func (q *Query) replacingToken(kind Kind, label string, snippet Snippet) Suggestion {
	if q.cursor.CommaAfter && !q.cursor.HasColon {
		snippet.text(",")
	}
	opening := q.text[q.cursor.Token.Start:q.cursor.Word.Start]
	suggestion := Suggestion{Kind: kind, Label: label, Filter: opening + label, Span: q.cursor.Token, Snippet: snippet}
	if end := len(strings.TrimRight(q.text[:q.cursor.Token.Start], " \t\r\n")); q.cursor.CommaBefore && end < q.cursor.Token.Start {
		suggestion.Also = []source.Edit{source.Insert(end, ",")}
	}
	return suggestion
}

// narrow does the editor's filtering, for a list that is too long to send.
func (q *Query) narrow(suggestions []Suggestion) []Suggestion {
	typed := strings.ToLower(q.text[min(q.name().span.Start, q.offset):q.offset])
	suggestions = slices.DeleteFunc(suggestions, func(other Suggestion) bool { return !strings.Contains(strings.ToLower(other.Label), typed) })
	return suggestions[:min(len(suggestions), maxSuggestions)]
}
