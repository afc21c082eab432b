// Package anyof tests a text against several strings at once.
package anyof

import (
	"slices"
	"strings"
)

// Prefix reports whether text starts with one of the prefixes.
func Prefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// Suffix reports whether text ends with one of the suffixes.
func Suffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// Substring reports whether text holds one of the parts.
func Substring(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
