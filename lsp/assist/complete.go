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
	switch {
	case p.cursor.HasColon:
		snippet.text(p.spellKey(key))
	case p.inJSON():
		snippet.text(p.spellKey(key) + ": ")
		snippet.emptyValue(holds)
	default:
		snippet.text(p.spellKey(key) + ": ")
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

func (p *Place) completeValue() (suggestions []Suggestion) {
	at := p.name()
	if p.field.Type == 0 || p.field.Type&schema.String != 0 {
		for _, value := range append(p.fixedValues(), p.names(at.role)...) {
			suggestions = append(suggestions, p.stringSuggestion(value, at.span))
		}
	}
	if p.field.Type&schema.Boolean != 0 {
		for _, word := range [...]string{"true", "false"} {
			suggestions = append(suggestions, p.replacingToken(Value, word, Snippet{{Text: word}}))
		}
	}
	return append(suggestions, p.valueTemplates()...)
}

// fixedValues are the strings that the tables list for the cursor's place.
func (p *Place) fixedValues() []known {
	node, target := p.cursor.Node, p.file.Target()
	switch parent := p.file.Contents(node.Parent); {
	case p.field.Role == schema.RoleMatcher && p.event() != nil:
		return words(p.event().ValuesFor(target), "The "+p.event().Subject+" of the event.")
	case parent == &schema.HookHandler && node.Key == parent.Tag:
		return words(p.handlerTypes(), "")
	case parent.KeyRole == schema.RoleEnvName:
		return p.variableValues(schema.FindEnvVar(node.Key))
	}
	return slices.DeleteFunc(words(p.field.Values, ""), p.isBarred)
}

// isBarred reports whether Claude ignores a valid value of a setting in this file's scope.
func (p *Place) isBarred(value known) bool {
	return slices.ContainsFunc(schema.BarredValues, func(barred schema.BarredValue) bool {
		return barred.Value == value.name && barred.In&p.file.Scope != 0 && p.file.Target().Has(barred.Since) &&
			p.field == schema.FindSetting(barred.Keys...)
	})
}

func (p *Place) variableValues(variable *schema.EnvVar) []known {
	switch {
	case variable == nil:
		return nil
	case variable.Kind == schema.EnvBoolean:
		return words([]string{"1", "0"}, "")
	case variable.Kind == schema.EnvModel:
		return words(schema.ModelAliases, "")
	}
	return words(variable.Values, "")
}

// narrow does the editor's filtering, for a list that is too long to send.
func (p *Place) narrow(suggestions []Suggestion) []Suggestion {
	typed := strings.ToLower(p.text[min(p.name().span.Start, p.offset):p.offset])
	suggestions = slices.DeleteFunc(suggestions, func(other Suggestion) bool { return !strings.Contains(strings.ToLower(other.Label), typed) })
	return suggestions[:min(len(suggestions), maxSuggestions)]
}

// stringSuggestion replaces a span of the cursor's string, and adds the quotes that the string lacks.
func (p *Place) stringSuggestion(value known, span source.Span) Suggestion {
	suggestion := Suggestion{Kind: Value, Label: value.name, Filter: value.name, Span: span}
	quoted := doc.String(value.name)
	switch cursor := p.cursor; {
	case cursor.Quoted() && span.Contains(p.offset):
		suggestion.Snippet.text(quoted[1 : len(quoted)-1])
		if span.End == cursor.Token.End {
			suggestion.Snippet.text(p.text[cursor.Token.Start:cursor.Word.Start])
		}
	case cursor.Quoted() || p.inJSON() || span == cursor.Token && cursor.Node.Parent.Style == doc.Flow && strings.ContainsAny(value.name, "[]{},"):
		suggestion = p.replacingToken(Value, value.name, Snippet{{Text: quoted}})
	case strings.HasSuffix(p.text[:span.Start], ":"), strings.HasSuffix(p.text[:span.Start], "-"):
		suggestion.Snippet.text(" " + value.name)
	default:
		suggestion.Snippet.text(value.name)
	}
	suggestion.Doc = value.describe()
	return suggestion
}
