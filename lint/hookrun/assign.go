package hookrun

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"mcplint/lint/doc"
	"mcplint/schema"
)

// assignment gives a field of an event a value, which is JSON.
type assignment struct {
	keys  []string
	value string
}

// parseAssignments takes a value for JSON if it is that, unless the field is known to hold a string.
func parseAssignments(event *schema.Event, texts []string) (assignments []assignment, err error) {
	fields := event.Input()
	for _, text := range texts {
		path, value, found := strings.Cut(text, "=")
		keys := strings.Split(path, ".")
		field := schema.FindInput(fields, keys[0])
		switch {
		case !found:
			return nil, fmt.Errorf("--set %s: write KEY=VALUE", path)
		case field == nil:
			return nil, fmt.Errorf("--set %s: %s has only %s", path, event.Name, strings.Join(namesOf(fields), ", "))
		case path == "tool_name", path == toolInputKey:
			return nil, fmt.Errorf("--set %s: give the call as TOOL INPUT", path)
		case path == modeKey && !slices.Contains(schema.ModesByLeniency, value):
			return nil, fmt.Errorf("--set %s: use one of %s", path, strings.Join(schema.ModesByLeniency, ", "))
		}
		isString := len(keys) == 1 && strings.HasPrefix(field.Sample, `"`)
		if isString || !jsontext.Value(value).IsValid() {
			value = doc.String(value)
		}
		assignments = append(assignments, assignment{keys, compact(value)})
	}
	return assignments, nil
}

func namesOf(fields []schema.InputField) (names []string) {
	for _, field := range fields {
		names = append(names, field.Name)
	}
	return names
}

// assigned is the value that the user has given a field, or nil.
func (s *Scenario) assigned(key string) *doc.Node {
	for _, field := range slices.Backward(s.fields) {
		if len(field.keys) == 1 && field.keys[0] == key {
			return doc.ParseJSON(field.value).Root
		}
	}
	return nil
}

// compact writes JSON on one line without spaces, as Claude Code does. Scripts that use grep rely on that.
func compact(text string) string {
	value := jsontext.Value(text)
	_ = value.Compact() // It has been parsed.
	return string(value)
}

// withValue sets a member below an object, and keeps the order of the others.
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
