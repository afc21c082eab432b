package code

import (
	"strconv"
	"strings"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	operatorToken
	numberToken
	stringToken // with its quotes
	regexpToken
	// A template is its start, then pieces and bracketed values, then its end.
	templateToken
	pieceToken
	templateEndToken
	// Python's layout.
	newlineToken
	indentToken
	dedentToken
)

type token struct {
	// text is set for names and operators, so that comparing it is enough.
	text       string
	start, end int32
	// closer is, for an opening bracket, the index of the closing one.
	closer int32
	kind   tokenKind
	// afterNewline marks the first token of a line of JavaScript, and raw a Python string without escapes.
	afterNewline, raw bool
}

// add appends a token, and pairs brackets.
func (p *parser) add(kind tokenKind, start, end int) *token {
	t, index := token{kind: kind, start: int32(start), end: int32(end)}, int32(len(p.tokens))
	if kind == nameToken || kind == operatorToken {
		t.text = p.text[start:end]
	}
	switch {
	case kind == templateToken, kind == operatorToken && isOpening(t.text[len(t.text)-1]):
		p.open = append(p.open, index)
		if len(p.open) > maxDepth {
			panic(unsupported{})
		}
	case kind == templateEndToken, kind == operatorToken && isClosing(t.text[0]):
		if len(p.open) == 0 {
			p.failAt(start, end, strconv.Quote(t.text)+" closes nothing")
		}
		opener := &p.tokens[p.open[len(p.open)-1]]
		if !t.closes(opener) {
			p.failAt(start, end, strconv.Quote(t.text)+" does not match the "+strconv.Quote(opener.text)+" before it")
		}
		opener.closer, p.open = index, p.open[:len(p.open)-1]
	}
	p.tokens = append(p.tokens, t)
	return &p.tokens[index]
}

func isOpening(c byte) bool { return c == '(' || c == '[' || c == '{' }

func isClosing(c byte) bool { return c == ')' || c == ']' || c == '}' }

// closes reports whether a closing bracket, or the end of a template, belongs to the opener.
func (t *token) closes(opener *token) bool {
	if t.kind == templateEndToken || opener.kind == templateToken {
		return t.kind == templateEndToken && opener.kind == templateToken
	}
	return opener.text[len(opener.text)-1] == "([{"[strings.IndexByte(")]}", t.text[0])]
}

// finish ends the list of tokens, and fails if a bracket is still open.
func (p *parser) finish() {
	if len(p.open) > 0 {
		opener := &p.tokens[p.open[len(p.open)-1]]
		p.failAtToken(opener, strconv.Quote(p.text[opener.start:opener.end])+" is never closed")
	}
	p.add(endToken, len(p.text), len(p.text))
}

func isAssignment(t *token) bool {
	if t.kind != operatorToken || t.text[len(t.text)-1] != '=' {
		return false
	}
	switch t.text {
	case "==", "===", "!=", "!==", "<=", ">=", ":=":
		return false
	}
	return true
}
