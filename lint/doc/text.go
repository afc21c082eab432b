package doc

import (
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
)

// whitespace is that of JSON and of YAML.
const whitespace = " \t\r\n"

// restOfLine spans the text from offset up to the end of its line.
func restOfLine(text string, offset int) source.Span {
	length := strings.IndexAny(text[offset:], "\r\n")
	if length < 0 {
		length = len(text) - offset
	}
	return source.SpanAt(offset, length)
}

func nextLineStart(text string, offset int) int {
	if length := strings.IndexByte(text[offset:], '\n'); length >= 0 {
		return offset + length + 1
	}
	return len(text)
}

func leadingSpace(line string) string { return ascii.Leading(line, " \t") }

// skipWithComments is ascii.Skip that also skips the comments of YAML and TOML.
func skipWithComments(text string, at int, set string) int {
	at = ascii.Skip(text, at, set)
	for strings.HasPrefix(text[at:], "#") {
		at = ascii.Skip(text, restOfLine(text, at).End, set)
	}
	return at
}
