package code

import (
	"strings"

	"mcplint/lint/syntax/ascii"
)

// pythonLexer turns a text into the parser's tokens.
type pythonLexer struct {
	lexer
	indents []int
}

func (l *pythonLexer) lex() {
	l.indents = []int{0}
	for l.indent(); l.offset < len(l.text); {
		if l.text[l.offset] != '\n' {
			l.token()
		} else if l.offset++; len(l.open) == 0 {
			l.add(newlineToken, l.offset-1, l.offset-1)
			l.indent()
		}
	}
	if n := len(l.tokens); n > 0 && l.tokens[n-1].kind != newlineToken {
		l.add(newlineToken, l.offset, l.offset)
	}
	for range l.indents[1:] {
		l.add(dedentToken, l.offset, l.offset)
	}
	l.finish()
}

// indent skips blank lines, and compares the next line's indentation with that of the open blocks.
func (l *pythonLexer) indent() {
	const tabStop = 8
	column := 0
	for ; l.offset < len(l.text); l.offset++ {
		switch l.text[l.offset] {
		case ' ':
			column++
		case '\t':
			column += tabStop - column%tabStop
		case '\n', '\r', '\f':
			column = 0
		case '#':
			l.skipComment()
			l.offset--
		default:
			l.align(column)
			return
		}
	}
}

func (l *pythonLexer) align(column int) {
	if column > l.indents[len(l.indents)-1] {
		l.indents = append(l.indents, column)
		l.add(indentToken, l.offset, l.offset+1)
	}
	for column < l.indents[len(l.indents)-1] {
		l.indents = l.indents[:len(l.indents)-1]
		l.add(dedentToken, int(l.tokens[len(l.tokens)-1].end), int(l.tokens[len(l.tokens)-1].end))
	}
	if column != l.indents[len(l.indents)-1] {
		l.failAt(l.offset, l.offset+1, "the indentation matches no outer block")
	}
}

// token scans one token, or skips what lies between two.
func (l *pythonLexer) token() {
	start := l.offset
	switch c := l.text[start]; {
	case c == ' ', c == '\t', c == '\r', c == '\f', c == '\n':
		l.offset++
	case c == '#':
		l.skipComment()
	case c == '\\' && (l.byteAt(start+1) == '\n' || l.byteAt(start+1) == '\r'):
		l.offset += len("\\\n")
		if l.text[start+1] == '\r' && l.byteAt(l.offset) == '\n' {
			l.offset++
		}
	case c == '"', c == '\'':
		l.string(start)
	case ascii.IsDigit(c), c == '.' && ascii.IsDigit(l.byteAt(start+1)):
		l.number()
	case isNameByte(c):
		l.skipAll(isNameByte)
		quote := l.byteAt(l.offset)
		if (quote == '"' || quote == '\'') && l.offset-start <= len("rb") &&
			ascii.Only(l.text[start:l.offset], "rbuftRBUFT") {
			l.string(start)
		} else {
			l.add(nameToken, start, l.offset)
		}
	default:
		l.operator()
	}
}

func (l *pythonLexer) number() {
	start := l.offset
	digits := "0123456789_.eEjJ"
	if strings.IndexByte("xXoObB", l.byteAt(start+1)) >= 0 && l.text[start] == '0' {
		l.offset, digits = start+len("0x"), "0123456789abcdefABCDEF_"
	}
	for ; l.offset < len(l.text); l.offset++ {
		c := l.text[l.offset]
		if c == '.' && strings.ContainsAny(l.text[start:l.offset], ".eE") {
			break
		}
		isSign := (c == '+' || c == '-') && l.text[l.offset-1]|0x20 == 'e' && strings.Contains(digits, ".")
		if !isSign && strings.IndexByte(digits, c) < 0 || strings.HasPrefix(l.text[l.offset:], "else") {
			break
		}
	}
	l.add(numberToken, start, l.offset)
}

func (l *pythonLexer) operator() {
	start, c := l.offset, l.text[l.offset]
	l.offset++
	switch c {
	case '(', ')', '[', ']', '{', '}', ',', ';', '~':
	case '.':
		if strings.HasPrefix(l.text[start:], "...") {
			l.offset = start + len("...")
		}
	case '*', '/', '<', '>', '-', '+', '%', '&', '|', '^', '@', '=', '!', ':':
		if next := l.byteAt(l.offset); next == c && strings.IndexByte("*/<>", c) >= 0 || c == '-' && next == '>' {
			l.offset++
		}
		if l.byteAt(l.offset) == '=' {
			l.offset++
		}
	default:
		l.failAt(start, l.offset, "unexpected character")
	}
	l.add(operatorToken, start, l.offset)
}

// string scans a string whose prefix lies at start, and whose quote is the current byte.
func (l *pythonLexer) string(start int) {
	prefix, quote := l.text[start:l.offset], l.text[l.offset:l.offset+1]
	if l.byteAt(l.offset+1) == quote[0] && l.byteAt(l.offset+2) == quote[0] {
		quote = l.text[l.offset : l.offset+len(`"""`)]
	}
	raw, isTemplate := strings.ContainsAny(prefix, "rR"), strings.ContainsAny(prefix, "fFtT")
	l.offset += len(quote)
	if isTemplate {
		l.add(templateToken, start, l.offset)
	}
	for piece := l.offset; ; l.offset++ {
		switch c := l.byteAt(l.offset); {
		case l.offset >= len(l.text), c == '\n' && len(quote) == 1:
			l.failAt(start, start+len(prefix)+len(quote), "the string is never closed")
		case c == '\\':
			l.escape(isTemplate, raw)
		case c == quote[0] && strings.HasPrefix(l.text[l.offset:], quote):
			end := l.offset
			l.offset += len(quote)
			if isTemplate {
				l.add(pieceToken, piece, end).raw = raw
				l.add(templateEndToken, end, l.offset)
			} else {
				l.add(stringToken, start, l.offset).raw = raw
			}
			return
		case !isTemplate, c != '{' && c != '}':
		case l.byteAt(l.offset+1) == c: // a doubled brace is a literal one
			l.offset++
			l.add(pieceToken, piece, l.offset).raw = raw
			piece = l.offset + 1
		case c == '{':
			l.add(pieceToken, piece, l.offset).raw = raw
			l.replacementField(quote)
			piece = l.offset + 1
		default:
			l.failAt(l.offset, l.offset+1, `a single "}" stands in an f-string`)
		}
	}
}

// escape moves to the last byte of the current escape.
func (l *pythonLexer) escape(isTemplate, raw bool) {
	switch rest := l.text[l.offset+1:]; {
	case isTemplate && !raw && strings.HasPrefix(rest, "N{"):
		l.offset += 1 + max(strings.IndexByte(rest, '}'), 0)
	case isTemplate && (strings.HasPrefix(rest, "{") || strings.HasPrefix(rest, "}")):
	case strings.HasPrefix(rest, "\r\n"):
		l.offset += len("\r\n")
	default:
		l.offset++
	}
}

// replacementField scans the expression in an f-string's braces, skips its format, and stops at the closing brace.
func (l *pythonLexer) replacementField(quote string) {
	start := l.offset
	l.add(operatorToken, start, start+1)
	l.offset++
	for depth := len(l.open); l.offset < len(l.text); l.token() {
		c, next := l.text[l.offset], l.byteAt(l.offset+1)
		isMark := (c == '!' || c == '=') && next != '='
		endsExpression := c == '}' || c == ':' || isMark
		if len(l.open) < depth || len(l.open) == depth && endsExpression {
			break
		}
	}
	for nested := 0; l.offset < len(l.text); l.offset++ {
		switch c := l.text[l.offset]; {
		case c == '{':
			nested++
		case c == '}' && nested == 0:
			l.add(operatorToken, l.offset, l.offset+1)
			return
		case c == '}':
			nested--
		case c == '\\' && l.byteAt(l.offset+1) == quote[0]:
			l.offset++
		case nested > 0 && (c == '"' || c == '\''): // a string, whose braces do not count
			l.offset += 1 + strings.IndexByte(l.text[l.offset+1:], c)
		case nested == 0 && strings.HasPrefix(l.text[l.offset:], quote):
			l.offset = len(l.text)
		}
	}
	l.failAt(start, start+1, `"{" is never closed in the f-string`)
}
