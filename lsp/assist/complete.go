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
func (p *Place) Complete() (suggestions []Suggestion, more bool) {
	if variables, typing := p.completeVariable(); typing {
		return variables, false
	}
	switch {
	case strings.TrimSpace(p.text) == "":
		return p.completeBlank(), false
	case p.cursor.Node == nil || p.cursor.Node.Parent == nil:
		return nil, false
	case p.cursor.OnKey:
		suggestions = p.completeKey()
	case p.field != nil:
		suggestions = p.completeValue()
	}
	if len(suggestions) <= maxSuggestions {
		return suggestions, false
	}
	return p.narrow(suggestions), true
}

// completeBlank offers the keys of the top level, inside the braces or the fences that a blank file lacks.
func (p *Place) completeBlank() []Suggestion {
	opening, closing := "{\n  ", "\n}"
	if !p.inJSON() {
		opening, closing = "---\n", "\n---\n"
	}
	inner := placeInText(p.project, p.file, opening+closing, len(opening))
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
		suggestions[i].Snippet, suggestions[i].Span = snippet, source.Span{Start: p.offset, End: p.offset}
	}
	return suggestions
}

func (p *Place) completeKey() (suggestions []Suggestion) {
	object := p.cursor.Node.Parent
	table := p.file.Contents(object)
	if table == nil {
		return nil
	}
	if table.Role == schema.RoleServers {
		return p.serverTemplates(table.Item)
	}
	taken := func(key string) bool {
		return slices.ContainsFunc(object.Children, func(other *doc.Node) bool { return other != p.cursor.Node && other.Key == key })
	}
	for _, key := range table.Keys(object.Get(table.Tag).Str()) {
		if !taken(key.Name) && p.works(&key) {
			suggestions = append(suggestions, p.keySuggestion(key.Name, key.Type, prose(key.Doc)))
			suggestions = append(suggestions, p.eventTemplates(&key)...)
		}
	}
	for _, key := range p.names(table.KeyRole) {
		if !taken(key.name) {
			suggestions = append(suggestions, p.keySuggestion(key.name, schema.String, key.describe()))
		}
	}
	return suggestions
}

// works reports whether a key is worth writing in this file, for the target release.
func (p *Place) works(key *schema.Field) bool {
	scope := p.file.Scope
	if p.file.Kind == discover.State {
		scope = schema.Global
	}
	return !key.Deprecated && p.file.Target().Has(key.Since) && (key.Scopes == 0 || key.Scopes&scope != 0)
}

func (p *Place) keySuggestion(key string, holds schema.Type, about Text) Suggestion {
	var snippet Snippet
	snippet.text(p.spellKey(key))
	if !p.cursor.HasColon {
		snippet.text(": ")
		if p.inJSON() {
			snippet.emptyValue(holds)
		}
	}
	suggestion := p.replacingToken(Key, key, snippet)
	suggestion.Detail, suggestion.Doc = holds.String(), about
	return suggestion
}

func (p *Place) spellKey(key string) string {
	if p.inJSON() {
		return doc.String(key)
	}
	return key
}

// replacingToken puts a snippet in place of the whole token, with the commas that its neighbours lack.
func (p *Place) replacingToken(kind Kind, label string, snippet Snippet) Suggestion {
	if p.cursor.CommaAfter && !p.cursor.HasColon {
		snippet.text(",")
	}
	opening := p.text[p.cursor.Token.Start:p.cursor.Word.Start]
	suggestion := Suggestion{Kind: kind, Label: label, Filter: opening + label, Span: p.cursor.Token, Snippet: snippet}
	if end := len(strings.TrimRight(p.text[:p.cursor.Token.Start], " \t\r\n")); p.cursor.CommaBefore && end < p.cursor.Token.Start {
		suggestion.Also = []source.Edit{source.Insert(end, ",")}
	}
	return suggestion
}

// narrow does the editor's filtering, for a list that is too long to send.
func (p *Place) narrow(suggestions []Suggestion) []Suggestion {
	typed := strings.ToLower(p.text[min(p.name().span.Start, p.offset):p.offset])
	suggestions = slices.DeleteFunc(suggestions, func(other Suggestion) bool { return !strings.Contains(strings.ToLower(other.Label), typed) })
	return suggestions[:min(len(suggestions), maxSuggestions)]
}
