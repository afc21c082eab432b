// Package wildcard matches patterns whose only special character stands for any text, "/" included.
package wildcard

import "strings"

// Match reports whether the pattern, in which star is the wildcard, covers all of text.
func Match(pattern, star, text string) bool {
	head, rest, wild := strings.Cut(pattern, star)
	if !wild {
		return text == head
	}
	text, found := strings.CutPrefix(text, head)
	for found {
		var piece string
		piece, rest, wild = strings.Cut(rest, star)
		if !wild {
			return strings.HasSuffix(text, piece)
		}
		_, text, found = strings.Cut(text, piece)
	}
	return false
}
