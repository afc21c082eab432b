package doc

import (
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

// Cursor says what is being typed at an offset, in text that need not parse.
type Cursor struct {
	// Node is the member or item at the offset, within a best guess at the whole tree. A value that is
	// not typed yet has no Type. Node is nil where neither a key nor a value can stand.
	Node *Node
	// OnKey is set when a key is expected, and HasColon when that key already has its colon.
	OnKey, HasColon bool
	// Token covers the key or value so far, and Word the same without its quotes. Both may be empty.
	Token, Word source.Span
	// CommaBefore and CommaAfter are set where a neighbour in brackets lacks the comma that separates them.
	CommaBefore, CommaAfter bool
}

// Quoted reports whether the token has an opening quote.
func (c Cursor) Quoted() bool { return c.Token.Start < c.Word.Start }

// CursorInJSON scans JSON that may be half typed.
func CursorInJSON(text string, offset int) Cursor {
	s := bracketScanner{tokens: tokenize(text, 0, offset, JSON), text: text, style: JSON, cursor: &Cursor{}}
	s.value(&Node{}, 0)
	return *s.cursor
}

// bracketScanner builds a tree from JSON, or from YAML or TOML in brackets, and tolerates whatever is missing.
type bracketScanner struct {
	tokens []token
	text   string
	style  Style
	cursor *Cursor
}

func (s *bracketScanner) peek(ahead int) token {
	if ahead < len(s.tokens) {
		return s.tokens[ahead]
	}
	return token{}
}

func (s *bracketScanner) next() token {
	first := s.peek(0)
	s.tokens = s.tokens[min(1, len(s.tokens)):]
	return first
}

func (s *bracketScanner) value(node *Node, depth int) {
	switch first := s.peek(0); {
	case depth >= MaxDepth:
		s.tokens = nil
	case first.kind == '{':
		s.container(node, schema.Object, depth)
	case first.kind == '[':
		s.container(node, schema.Array, depth)
	case first.kind == wordToken:
		s.next().setValue(node, s.text, s.style, s.cursor)
	}
}

func (s *bracketScanner) container(node *Node, kind schema.Type, depth int) {
	node.Type = kind
	node.Style = s.style
	node.Span = s.next().span
	for hasComma := true; ; {
		switch first := s.peek(0); first.kind {
		case 0:
			return
		case '}', ']':
			// The wrong bracket closes an outer container.
			if (first.kind == '}') == (kind == schema.Object) {
				node.Span.End = s.next().span.End
			}
			return
		case ',', ':':
			hasComma = s.next().kind == ',' || hasComma
		default:
			child := node.addChild()
			s.entry(child, depth+1)
			if s.cursor.Node == child {
				s.cursor.CommaBefore, s.cursor.CommaAfter = !hasComma, s.peek(0).startsValue()
			}
			hasComma = false
		}
	}
}

func (s *bracketScanner) entry(node *Node, depth int) {
	if node.Parent.Type == schema.Array || s.peek(0).kind != wordToken {
		s.value(node, depth)
		return
	}
	key := s.next()
	hasColon := s.peek(0).kind == ':'
	key.setKey(node, s.text, hasColon, s.cursor)
	if !hasColon {
		return
	}
	s.next()
	// A word before a colon is the next key, so this one has no value yet.
	if s.peek(1).kind != ':' {
		s.value(node, depth)
	}
}

func (n *Node) addChild() *Node {
	child := &Node{Parent: n}
	n.Children = append(n.Children, child)
	return child
}

func (t token) setKey(node *Node, text string, hasColon bool, cursor *Cursor) {
	node.Key, node.KeySpan = t.decode(text), t.span
	if t.atCursor {
		*cursor = Cursor{Node: node, OnKey: true, HasColon: hasColon, Token: t.span, Word: t.word}
	}
}

func (t token) setValue(node *Node, text string, style Style, cursor *Cursor) {
	node.Text, node.Span = t.decode(text), t.span
	if t.span.End > t.span.Start {
		node.Type = schema.String
	}
	switch raw := t.span.In(text); {
	case style == JSON:
	case strings.HasPrefix(raw, `"`):
		node.Style = DoubleQuoted
	case strings.HasPrefix(raw, `'`):
		node.Style = SingleQuoted
	default:
		node.Style = Plain
	}
	if t.atCursor {
		*cursor = Cursor{Node: node, Token: t.span, Word: t.word}
	}
}
