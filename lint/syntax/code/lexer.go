package code

import (
	"strings"
	"unicode/utf8"

	"mcplint/lint/syntax/ascii"
)

// lexer is the base of the lexers for Python and jq. JavaScript's tokens come from a library.
type lexer struct {
	*parser
	offset int
}

func (l *lexer) byteAt(offset int) byte {
	if offset >= len(l.text) {
		return 0
	}
	return l.text[offset]
}

func (l *lexer) skipAll(holds func(byte) bool) {
	for l.offset < len(l.text) && holds(l.text[l.offset]) {
		l.offset++
	}
}

func (l *lexer) skipComment() {
	if length := strings.IndexByte(l.text[l.offset:], '\n'); length >= 0 {
		l.offset += length
	} else {
		l.offset = len(l.text)
	}
}

func isNameByte(c byte) bool { return ascii.IsWord(c) || c >= utf8.RuneSelf }
