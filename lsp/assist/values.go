package assist

import (
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

func (q *Query) completeValue() (suggestions []Suggestion) {
	at := q.name()
	if q.field.Type == 0 || q.field.Type&schema.String != 0 {
		for _, value := range append(q.fixedValues(), q.names(at.role)...) {
			suggestions = append(suggestions, q.stringSuggestion(value, at.span))
		}
	}
	if q.field.Type&schema.Boolean != 0 {
		for _, word := range [...]string{"true", "false"} {
			suggestions = append(suggestions, q.replacingToken(Value, word, Snippet{{Text: word}}))
		}
	}
	return append(suggestions, q.valueTemplates()...)
}

// fixedValues are the strings that the tables list for the cursor's place.
func (q *Query) fixedValues() []symbol {
	node, target := q.cursor.Node, q.file.Target()
	switch parent := q.file.Contents(node.Parent); {
	case q.field.Role == schema.RoleMatcher && q.event() != nil:
		return words(q.event().ValuesFor(target), "The "+q.event().Subject+" of the event.")
	case parent == &schema.HookHandler && node.Key == parent.Tag:
		return words(q.handlerTypes(), "")
	case parent.KeyRole == schema.RoleEnvName:
		return q.variableValues(schema.FindEnvVar(node.Key))
	}
	return slices.DeleteFunc(words(q.field.Values, ""), q.isBarred)
}

// isBarred reports whether Claude ignores a valid value of a setting in this file's scope.
func (q *Query) isBarred(value symbol) bool {
	return q.field.Bars(value.name, q.file.Scope, q.file.Target())
}

func (q *Query) variableValues(variable *schema.EnvVar) []symbol {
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
func (q *Query) stringSuggestion(value symbol, span source.Span) Suggestion {
	suggestion := Suggestion{Kind: Value, Label: value.name, Filter: value.name, Span: span}
	quoted := doc.String(value.name)
	switch cursor := q.cursor; {
	case cursor.Quoted() && span.Contains(q.offset):
		suggestion.Snippet.text(quoted[1 : len(quoted)-1])
		if span.End == cursor.Token.End {
			suggestion.Snippet.text(q.text[cursor.Token.Start:cursor.Word.Start])
		}
	case cursor.Quoted() || q.inJSON() || span == cursor.Token && q.breaksFlow(value.name):
		suggestion = q.replacingToken(Value, value.name, Snippet{{Text: quoted}})
	case strings.HasSuffix(q.text[:span.Start], ":"), strings.HasSuffix(q.text[:span.Start], "-"):
		suggestion.Snippet.text(" " + value.name)
	default:
		suggestion.Snippet.text(value.name)
	}
	suggestion.Doc = value.describe()
	return suggestion
}

// breaksFlow reports whether a bare word would be read as punctuation of the YAML brackets that the cursor stands in.
func (q *Query) breaksFlow(word string) bool {
	return q.cursor.Node.Parent.Style == doc.Flow && strings.ContainsAny(word, "[]{},")
}
