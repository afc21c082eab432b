package doc

import (
	"strings"
	"testing"

	"mcplint/lint/source"
)

func TestLocator(t *testing.T) {
	// Each value has the word Grep once. The locator must find it, unless it follows an escape.
	for written, want := range map[string]string{
		"Read, Grep":                 "Grep",
		`"Read, Grep"`:               "Grep",
		"Read,\n    Grep, Glob":      "Grep",
		">-\r\n  Read\r\n\r\n  Grep": "Grep",
		"| # Grep\n  Read\n  Grep\n": "Grep",
		"'Grep, it''s'":              "Grep",
		"'it''s, Grep'":              "'it''s, Grep'",
		`"Gr\x65p"`:                  `"Gr\x65p"`,
	} {
		file := &source.File{Text: "tools: " + written}
		tree, fault := ParseYAML(file.Text)
		if fault != nil {
			t.Fatal(fault)
		}
		node := tree.Get("tools")
		span := Locator(file, node)(source.SpanAt(strings.Index(node.Text, "Grep"), len("Grep")))
		if span.In(file.Text) != want || span.Start != strings.LastIndex(file.Text, want) {
			t.Errorf("%q: got %q at %d", written, span.In(file.Text), span.Start)
		}
	}
}
