package doc

import (
	"testing"

	"mcplint/lint/source"
)

func parsedJSON(text string) (*source.File, *Node) {
	return &source.File{Text: text}, ParseJSON(text).Root
}

func TestJSONEditsKeepTheLayout(t *testing.T) {
	const tabs = "{\r\n\t\"a\": [1, 2],\r\n\t\"b\": {}\r\n}"
	file, root := parsedJSON(tabs)
	for want, edit := range map[string]source.Edit{
		"{\r\n\t\"b\": {}\r\n}":                                           Remove(file, root.Get("a")),
		"{\r\n\t\"a\": [1, 2]\r\n}":                                       Remove(file, root.Get("b")),
		"{\r\n\t\"a\": [1, 2, 3],\r\n\t\"b\": {}\r\n}":                    Append(file, root.Get("a"), "", "3"),
		"{\r\n\t\"z\": 0,\r\n\t\"a\": [1, 2],\r\n\t\"b\": {}\r\n}":        Prepend(file, root, "z", "0"),
		"{\r\n\t\"a\": [1, 2],\r\n\t\"b\": {\r\n\t\t\"c\": 1\r\n\t}\r\n}": Append(file, root.Get("b"), "c", "1"),
	} {
		if got := source.Apply(tabs, []source.Edit{edit}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMerge(t *testing.T) {
	origin, from := parsedJSON("{\n  \"list\": [1, 2],\n  \"new\": {\n    \"x\": 1\n  }\n}")
	file, into := parsedJSON("{\n\t\"list\": [2]\n}")
	edits, err := Merge(file, into, origin, from, 1)
	got, want := source.Apply(file.Text, edits), "{\n\t\"list\": [2, 1],\n\t\"new\": {\n\t\t\"x\": 1\n\t}\n}"
	if err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
	for text, depth := range map[string]int{`{"list": true}`: 5, `{"new": {"x": 2}}`: 5, `{"new": {"y": 2}}`: 0} {
		file, into = parsedJSON(text)
		if _, err := Merge(file, into, origin, from, depth); err == nil {
			t.Errorf("%s would be overwritten or mixed", text)
		}
	}
}
