package permission

import (
	"strings"

	"mcplint/lint/syntax/wildcard"
)

// star stands for any text in a glob, so that a "*" can be literal there.
const star = "\x00"

// glob is text in which only star is special. When it is matched against another glob, its stars match only stars, so
// a.matches(b) means that a matches everything that b does.
type glob string

// globOf makes a glob in which every "*" is a wildcard.
func globOf(text string) glob { return glob(strings.ReplaceAll(text, "*", star)) }

func (g glob) matches(text string) bool { return wildcard.Match(string(g), star, text) }

// collapsed leaves one of each run of the unit in text.
func collapsed(text, unit string) string {
	for strings.Contains(text, unit+unit) {
		text = strings.ReplaceAll(text, unit+unit, unit)
	}
	return text
}
