// Package ascii classifies characters as Claude's own patterns do: a letter or digit of another script is neither.
package ascii

import "strings"

// Sets of characters, for the cutsets of package strings and for Only.
const (
	Digits   = "0123456789"
	Lower    = "abcdefghijklmnopqrstuvwxyz"
	Upper    = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	LowerHex = Digits + "abcdef"
	Hex      = LowerHex + "ABCDEF"
	// Kebab makes up a name such as "code-review-2".
	Kebab = Lower + Digits + "-"
)

// IsDigit reports whether c is one of 0 to 9.
func IsDigit[C byte | rune](c C) bool { return '0' <= c && c <= '9' }

// IsLower reports whether c is one of a to z.
func IsLower[C byte | rune](c C) bool { return 'a' <= c && c <= 'z' }

// IsUpper reports whether c is one of A to Z.
func IsUpper[C byte | rune](c C) bool { return 'A' <= c && c <= 'Z' }

// IsLetter reports whether c is a letter of either case.
func IsLetter[C byte | rune](c C) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// IsAlphanumeric reports whether c is a letter or a digit.
func IsAlphanumeric[C byte | rune](c C) bool { return IsLetter(c) || IsDigit(c) }

// IsWord reports whether c is a letter, a digit or "_".
func IsWord[C byte | rune](c C) bool { return IsAlphanumeric(c) || c == '_' }

// Only reports whether text has no character outside the set, which is true of "".
func Only(text, set string) bool { return strings.TrimLeft(text, set) == "" }

// IsName reports whether text is not empty and has only letters, digits and the given punctuation.
func IsName(text, punctuation string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !IsAlphanumeric(r) && !strings.ContainsRune(punctuation, r)
	})
}

// StartsWord reports whether text starts with a letter, a digit or "_".
func StartsWord(text string) bool { return text != "" && IsWord(text[0]) }

// Skip returns the first offset from at on whose character is not in the set, or the length of text.
func Skip(text string, at int, set string) int {
	return len(text) - len(strings.TrimLeft(text[at:], set))
}

// Leading returns the characters of the set with which text starts.
func Leading(text, set string) string { return text[:Skip(text, 0, set)] }
