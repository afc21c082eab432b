package hookrun

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// override is a parsed --set flag: the path of an event's field, and its new value as JSON.
type override struct {
	keys  []string
	value string
}

// parseOverrides parses KEY=VALUE flags. A value is read as JSON if it is valid JSON and the field is not known to be
// a string.
func parseOverrides(event *schema.Event, texts []string) (overrides []override, err error) {
	fields := event.Input()
	for _, text := range texts {
		path, value, found := strings.Cut(text, "=")
		keys := strings.Split(path, ".")
		field := schema.FindInput(fields, keys[0])
		switch {
		case !found:
			return nil, fmt.Errorf("--set %s: write KEY=VALUE", path)
		case field == nil:
			names := sliceutil.Map(fields, func(field schema.InputField) string { return field.Name })
			return nil, fmt.Errorf("--set %s: %s has only %s", path, event.Name, strings.Join(names, ", "))
		case path == "tool_name", path == toolInputKey:
			return nil, fmt.Errorf("--set %s: give the call as TOOL INPUT", path)
		case path == modeKey && !slices.Contains(schema.ModesByLeniency, value):
			return nil, fmt.Errorf("--set %s: use one of %s", path, strings.Join(schema.ModesByLeniency, ", "))
		}
		isString := len(keys) == 1 && strings.HasPrefix(field.Sample, `"`)
		if isString || !jsontext.Value(value).IsValid() {
			value = doc.String(value)
		}
		overrides = append(overrides, override{keys, compact(value)})
	}
	return overrides, nil
}

// overridden returns the value that --set gave a top-level field, or nil.
func (s *Scenario) overridden(key string) *doc.Node {
	for _, field := range slices.Backward(s.overrides) {
		if len(field.keys) == 1 && field.keys[0] == key {
			return doc.ParseJSON(field.value).Root
		}
	}
	return nil
}
