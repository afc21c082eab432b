package permission

import (
	"iter"
	"strings"
)

// unescaped yields the offsets of c where no backslash escapes it.
func unescaped(text string, c byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < len(text); i++ {
			if text[i] == '\\' {
				i++
			} else if text[i] == c && !yield(i) {
				return
			}
		}
	}
}

func firstUnescaped(text string, c byte) int {
	for at := range unescaped(text, c) {
		return at
	}
	return -1
}

func lastUnescaped(text string, c byte) int {
	last := -1
	for at := range unescaped(text, c) {
		last = at
	}
	return last
}

func countUnescaped(text string, c byte) int {
	count := 0
	for range unescaped(text, c) {
		count++
	}
	return count
}

func unescape(content string) string {
	if !strings.Contains(content, `\`) {
		return content
	}
	for _, escape := range [...]string{`\(`, `\)`, `\\`} {
		content = strings.ReplaceAll(content, escape, escape[1:])
	}
	return content
}
