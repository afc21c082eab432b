package hookrun

import (
	"github.com/go-json-experiment/json/jsontext"

	"mcplint/lint/doc"
	"mcplint/schema"
)

// compact writes JSON on one line without spaces, as Claude Code does. Scripts that use grep rely on that.
func compact(text string) string {
	value := jsontext.Value(text)
	_ = value.Compact() // It has been parsed.
	return string(value)
}

// withValue sets the member at a path of keys in a JSON object. It edits the text, so that the order of members stays.
func withValue(object string, keys []string, value string) string {
	if len(keys) == 0 {
		return value
	}
	root := doc.ParseJSON(object).Root
	if member := root.Get(keys[0]); member != nil {
		return object[:member.Span.Start] + withValue(member.Span.In(object), keys[1:], value) +
			object[member.Span.End:]
	}
	added := doc.String(keys[0]) + ":" + withValue("{}", keys[1:], value) + "}"
	if !root.Is(schema.Object) || len(root.Children) == 0 {
		return "{" + added
	}
	return object[:root.Span.End-1] + "," + added
}
