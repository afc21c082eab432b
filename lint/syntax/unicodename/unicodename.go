// Package unicodename reads names whose letters and digits may be any of Unicode's, unlike those of package ascii.
package unicodename

import (
	"strings"
	"unicode"
)

// LeadingName returns the letters, digits and given punctuation with which text starts.
func LeadingName(text, punctuation string) string {
	rest := strings.TrimLeftFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(punctuation, r)
	})
	return text[:len(text)-len(rest)]
}

// IsName reports whether text is not empty and has only letters, digits and the given punctuation.
func IsName(text, punctuation string) bool {
	return text != "" && LeadingName(text, punctuation) == text
}
