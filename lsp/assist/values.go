package assist

import (
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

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
	case cursor.Quoted() || p.inJSON() || span == cursor.Token && p.breaksFlow(value.name):
		suggestion = p.replacingToken(Value, value.name, Snippet{{Text: quoted}})
	case strings.HasSuffix(p.text[:span.Start], ":"), strings.HasSuffix(p.text[:span.Start], "-"):
		suggestion.Snippet.text(" " + value.name)
	default:
		suggestion.Snippet.text(value.name)
	}
	suggestion.Doc = value.describe()
	return suggestion
}

// breaksFlow reports whether a bare word would be read as punctuation of the YAML brackets that the cursor stands in.
func (p *Place) breaksFlow(word string) bool {
	return p.cursor.Node.Parent.Style == doc.Flow && strings.ContainsAny(word, "[]{},")
}
