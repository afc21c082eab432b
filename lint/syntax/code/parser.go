package code

import (
	"strconv"
	"strings"
	"sync"

	"mcplint/lint/source"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	operatorToken
	numberToken
	stringToken // with its quotes
	patternToken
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
	// match is the index of an opening bracket's partner.
	match int32
	kind  tokenKind
	// afterNewline marks the first token of a line of JavaScript, and raw a Python string without escapes.
	afterNewline, raw bool
}

// parser is what the languages share: a list of tokens, and the making of nodes.
type parser struct {
	text   string
	tokens []token
	// open holds the indexes of the brackets that are not closed yet.
	open      []int32
	at, depth int
	// pending holds the kids of the nodes that are being read. nodes and kids are handed out in pieces.
	pending, kids []*Node
	nodes         []Node
}

var tokenLists = sync.Pool{New: func() any { return new([]token) }}

// run calls read, which gives up by panicking with an error.
func (p *parser) run(text string, read func()) (err error) {
	list := tokenLists.Get().(*[]token)
	const bytesPerToken = 4
	if cap(*list) < len(text)/bytesPerToken {
		*list = make([]token, 0, len(text)/bytesPerToken)
	}
	p.text, p.tokens = text, (*list)[:0]
	defer func() {
		*list = p.tokens
		tokenLists.Put(list)
		switch failure := recover().(type) {
		case nil:
		case *SyntaxError:
			err = failure
		case unread:
			err = ErrUnread
		default:
			panic(failure)
		}
	}()
	read()
	return nil
}

// unread is the panic that stands for ErrUnread.
type unread struct{}

func (p *parser) descend() {
	p.depth++
	if p.depth > maxDepth {
		panic(unread{})
	}
}

func (p *parser) failAt(start, end int, message string) {
	end = min(end, len(p.text))
	panic(&SyntaxError{source.Span{Start: min(start, end), End: end}, message})
}

func (p *parser) unexpected() {
	t := p.peek()
	what := strconv.Quote(t.text)
	switch t.kind {
	case endToken, newlineToken, dedentToken:
		t, what = &p.tokens[max(p.at-1, 0)], "end of the statement"
	case indentToken:
		what = "indentation"
	case stringToken, templateToken:
		what = "string"
	case nameToken, operatorToken:
	default:
		what = "value"
	}
	p.failAt(int(t.start), int(t.end), "unexpected "+what)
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
			panic(unread{})
		}
	case kind == templateEndToken, kind == operatorToken && isClosing(t.text[0]):
		if len(p.open) == 0 {
			p.failAt(start, end, strconv.Quote(t.text)+" closes nothing")
		}
		opener := &p.tokens[p.open[len(p.open)-1]]
		if kind == operatorToken && !strings.HasSuffix(opener.text, openerOf(t.text[0])) ||
			(kind == operatorToken) != (opener.kind == operatorToken) {
			p.failAt(start, end, strconv.Quote(t.text)+" does not match the "+strconv.Quote(opener.text)+" before it")
		}
		opener.match, p.open = index, p.open[:len(p.open)-1]
	}
	p.tokens = append(p.tokens, t)
	return &p.tokens[index]
}

func isOpening(c byte) bool { return c == '(' || c == '[' || c == '{' }
func isClosing(c byte) bool { return c == ')' || c == ']' || c == '}' }

func openerOf(closer byte) string {
	at := strings.IndexByte(")]}", closer)
	return "([{"[at : at+1]
}

// finish ends the list of tokens.
func (p *parser) finish() {
	if len(p.open) > 0 {
		opener := p.tokens[p.open[len(p.open)-1]]
		p.failAt(int(opener.start), int(opener.end), strconv.Quote(p.text[opener.start:opener.end])+" is never closed")
	}
	p.add(endToken, len(p.text), len(p.text))
}

func (p *parser) peek() *token { return &p.tokens[p.at] }

func (p *parser) ahead(by int) *token { return &p.tokens[min(p.at+by, len(p.tokens)-1)] }

func (p *parser) next() *token {
	t := p.peek()
	if t.kind == endToken {
		p.unexpected()
	}
	p.at++
	return t
}

func (p *parser) is(text string) bool { return p.tokens[p.at].text == text }

func (p *parser) accept(text string) bool {
	if p.tokens[p.at].text != text {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected()
	}
}

func (p *parser) expectKind(kind tokenKind) *token {
	if p.peek().kind != kind {
		p.unexpected()
	}
	return p.next()
}

// skip passes over one token, or over a bracket and all that it holds.
func (p *parser) skip() {
	match := p.next().match
	p.at = max(p.at, int(match)+1)
}

// node makes a node that reaches from start to the last token that was read.
func (p *parser) node(kind Kind, text string, start int32, kids ...*Node) *Node {
	const slab = 128
	if len(p.nodes) == 0 {
		p.nodes = make([]Node, min(slab, len(p.tokens)))
	}
	n := &p.nodes[0]
	p.nodes = p.nodes[1:]
	n.Kind, n.Text, n.start, n.end = kind, text, start, max(start, p.tokens[max(p.at-1, 0)].end)
	if len(kids) > len(p.kids) {
		p.kids = make([]*Node, max(min(slab, len(p.tokens)), len(kids)))
	}
	n.Kids, p.kids = p.kids[:copy(p.kids, kids):len(kids)], p.kids[len(kids):]
	return n
}

// gather is node for the kids that were pushed since mark.
func (p *parser) gather(kind Kind, text string, start int32, mark int) *Node {
	n := p.node(kind, text, start, p.pending[mark:]...)
	p.pending = p.pending[:mark]
	return n
}

func (p *parser) push(n *Node) {
	if n != nil {
		p.pending = append(p.pending, n)
	}
}

// leaf reads one token as a node.
func (p *parser) leaf(kind Kind, text string) *Node { return p.node(kind, text, p.next().start) }

// name reads a name as a node of that kind.
func (p *parser) name(kind Kind) *Node {
	t := p.expectKind(nameToken)
	return p.node(kind, t.text, t.start)
}

// items pushes what read gives, between commas, up to the closer.
func (p *parser) items(closer string, read func() *Node) {
	for !p.accept(closer) {
		p.push(read())
		if !p.is(closer) {
			p.expect(",")
		}
	}
}

// binary keeps the operators that matter, and makes Other of the rest.
func (p *parser) binary(operator string, left, right *Node) *Node {
	switch operator {
	case "==", "===", "is":
		operator = "=="
	case "!=", "!==":
		operator = "!="
	case "in", "+", "/", "%":
	case "&&", "and":
		return p.node(And, "", left.start, left, right)
	case "||", "or", "??":
		return p.node(Or, operator, left.start, left, right)
	default:
		return p.node(Other, "", left.start, left, right)
	}
	return p.node(Binary, operator, left.start, left, right)
}

// assignment lowers an operator such as "|=", whose result is not known.
func (p *parser) assignment(operator string, target, value *Node) *Node {
	if operator != "=" && operator != "+=" {
		operator, value = "=", p.binary(strings.TrimSuffix(operator, "="), target, value)
	}
	return p.node(Assign, operator, target.start, target, value)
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

// unescape decodes the escapes of a string. Those that it does not know stay, as in Python.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	plain := make([]byte, 0, len(text))
	for {
		before, after, found := strings.Cut(text, `\`)
		plain = append(plain, before...)
		if !found || after == "" {
			return string(plain)
		}
		switch r, _, rest, err := strconv.UnquoteChar(text[len(before):], 0); {
		case err == nil && r != 0:
			plain = append(plain, string(r)...)
			text = rest
		case after[0] == '\n':
			text = after[1:]
		case strings.IndexByte("'\"`$/", after[0]) >= 0:
			plain = append(plain, after[0])
			text = after[1:]
		default:
			plain = append(plain, '\\')
			text = after
		}
	}
}
