package doc

import (
	"strings"
	"testing"
)

func TestSyntaxFaultsAreInPlainWords(t *testing.T) {
	for text, want := range map[string]string{
		`{"a": 1 "b": 2}`:       "a comma is missing",
		`[{} {}]`:               "a comma is missing",
		`{"a": "say "hi" now"}`: "a quote within a string",
		`{"a": ["b": 1]}`:       "a colon cannot follow",
		`{"a": [1}`:             `"}" does not match`,
		`{'a': 1}`:              "straight double quotes",
		`{"a": “b”}`:            "straight double quotes",
		`{"a" 1}`:               "a colon is missing",
		"```json\n{}\n```":      "a Markdown fence",
		"{\n<<<<<<< HEAD\n}":    "a merge conflict",
		"// {\n/* } */":         "only comments",
		`{a: 1}`:                "a key in double quotes",
		`{1: 1}`:                "a key in double quotes",
		`{"a": 1,, "b": 2}`:     "a key in double quotes",
		`{"a": }`:               `a value is missing before "}"`,
		`[1,,2]`:                `a value is missing before ","`,
		`{"a": True}`:           "not a JSON value",
		`{"a": text}`:           "not a JSON value",
		`{"a": 1.}`:             "not a number",
		`{"a": 010}`:            "not a number",
		"{\"a\": \"b\n}":        "does not end on its line",
		"{\"a\": \"b\r\n\"c\"}": "does not end on its line",
		"{\"a\": \"b\tc\"}":     "a tab",
		"{\"a\":\u00a01}":       "an invisible character",
	} {
		if faults := ParseJSON(text).Faults; len(faults) != 1 || !strings.Contains(faults[0].Message, want) {
			t.Errorf("%s: got %+v, want %q", text, faults, want)
		}
	}
}
