package code

import (
	"strings"

	"mcplint/lint/syntax/ascii"
)

// jqLexer turns a filter into the parser's tokens. A name token keeps the ".", "$" or "@" before it.
type jqLexer struct{ lexer }

// jqOperators has the longer ones first.
var jqOperators = [...]string{"?//", "//=", "//", "..", "|=", "+=", "-=", "*=", "/=", "%=", "==", "!=", "<=", ">="}

func (l *jqLexer) token() {
	start := l.offset
	c, next := l.text[start], l.byteAt(start+1)
	startsName := func(c byte) bool { return ascii.IsLetter(c) || c == '_' }
	switch {
	case c == ' ', c == '\t', c == '\r', c == '\n':
		l.offset++
	case c == '#':
		l.skipComment()
	case c == '"':
		l.string()
	case ascii.IsDigit(c), c == '.' && ascii.IsDigit(next):
		l.number()
	case startsName(c), (c == '.' || c == '$') && startsName(next), c == '@' && ascii.IsWord(next):
		l.offset++
		l.skipAll(ascii.IsWord)
		for c != '.' && strings.HasPrefix(l.text[l.offset:], "::") { // a name in a module
			l.offset += len("::")
			l.skipAll(ascii.IsWord)
		}
		l.add(nameToken, start, l.offset)
	default:
		l.operator()
	}
}

func (l *jqLexer) number() {
	start := l.offset
	l.skipAll(func(c byte) bool { return ascii.IsDigit(c) || c == '.' })
	if l.byteAt(l.offset)|0x20 == 'e' && strings.IndexByte("+-"+ascii.Digits, l.byteAt(l.offset+1)) >= 0 {
		l.offset += len("e+")
		l.skipAll(ascii.IsDigit)
	}
	l.add(numberToken, start, l.offset)
}

func (l *jqLexer) operator() {
	start := l.offset
	for _, operator := range jqOperators {
		if strings.HasPrefix(l.text[start:], operator) {
			l.offset += len(operator)
			l.add(operatorToken, start, l.offset)
			return
		}
	}
	l.offset++
	if strings.IndexByte("()[]{}.,:;|+-*/%=<>?$", l.text[start]) < 0 {
		l.failAt(start, l.offset, "unexpected character")
	}
	l.add(operatorToken, start, l.offset)
}

// string scans a string as a template, since any may hold filters.
func (l *jqLexer) string() {
	start := l.offset
	l.offset++
	l.add(templateToken, start, l.offset)
	for piece := l.offset; l.offset < len(l.text); {
		switch c, next := l.text[l.offset], l.byteAt(l.offset+1); {
		case c == '"':
			l.add(pieceToken, piece, l.offset)
			l.offset++
			l.add(templateEndToken, l.offset-1, l.offset)
			return
		case c != '\\':
			l.offset++
		case next == '(':
			l.add(pieceToken, piece, l.offset)
			l.offset++
			depth := len(l.open)
			for l.token(); len(l.open) > depth && l.offset < len(l.text); {
				l.token()
			}
			piece = l.offset
		case strings.IndexByte(`"\/bfnrtu`, next) < 0:
			l.failAt(l.offset, l.offset+2, `a string has an escape that jq does not know; write \\ for a backslash`)
		default:
			l.offset += len(`\n`)
		}
	}
	l.failAt(start, start+1, "the string is never closed")
}
