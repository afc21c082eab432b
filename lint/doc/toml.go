package doc

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"mcplint/lint/source"
	"mcplint/schema"
)

// ParseTOML parses TOML 1.1 into the same tree as JSON. A date gets the type Number, so that it is not taken for a
// string.
func ParseTOML(text string) *Document {
	if hasTooManyValues(text) {
		return &Document{Faults: []SyntaxFault{*tooMany(text).faultAt(source.Span{})}}
	}
	root := &Node{Type: schema.Object, Style: Table, Span: source.Span{End: len(text)}}
	r := tomlReader{
		text: text, members: map[tomlMember]*Node{}, repeats: map[*Node][]source.Span{}, closed: map[*Node]bool{},
	}
	// The library's decoder gives no offsets, and takes quadratic time to find a key that is defined twice.
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for table := root; r.fault == nil && parser.NextExpression(); {
		if line := parser.Expression(); line.Kind == unstable.KeyValue {
			r.keyValue(table, line)
		} else {
			table = r.header(root, line)
		}
	}
	if err, failed := errors.AsType[*unstable.ParserError](parser.Error()); failed {
		at, message := restOfLine(text, int(parser.Range(err.Highlight).Offset)), err.Message
		// The library takes the first byte of a character for the character.
		if found, size := utf8.DecodeRuneInString(at.In(text)); size > 1 {
			message = fmt.Sprintf("the character %#U cannot stand here", found)
		} else if marker, found := source.MergeMarker(text); found {
			at, message = marker, mergeConflict
		}
		r.fail(at, message)
	}
	if r.fault != nil {
		return &Document{Faults: []SyntaxFault{*r.fault}}
	}
	return &Document{Root: root, repeats: r.repeats}
}

type tomlMember struct {
	table *Node
	name  string
}

type tomlReader struct {
	text string
	// at is the end of what has been read.
	at      int
	members map[tomlMember]*Node
	repeats map[*Node][]source.Span
	// closed are the tables that may get no header any more: true for those that had one, false for those of dotted
	// keys.
	closed map[*Node]bool
	fault  *SyntaxFault
}

func (r *tomlReader) fail(at source.Span, message string) {
	r.fault = cmp.Or(r.fault, &SyntaxFault{Span: at, Message: message})
}

// member follows the dotted key of a header or a pair from a table, and creates the tables that are missing.
func (r *tomlReader) member(table *Node, line *unstable.Node) *Node {
	for keys := line.Key(); keys.Next() && r.fault == nil; {
		if table.Is(schema.Array) {
			table = table.Children[len(table.Children)-1]
		}
		key, span := tomlMember{table, string(keys.Node().Data)}, spanOf(keys.Node())
		r.at = span.End
		table = r.members[key]
		switch {
		case table == nil:
			table = r.add(key.table)
			table.Key, table.KeySpan, r.members[key] = key.name, span, table
		case r.mayReopen(table, line.Kind, keys.IsLast()):
			r.repeats[table] = append(r.repeats[table], span)
		default:
			r.fail(span, Quote(key.name)+" is already defined")
		}
		if line.Kind == unstable.KeyValue && !keys.IsLast() {
			r.closed[table] = false
		}
	}
	return table
}

// mayReopen reports whether a line of that kind may reopen a table that an earlier line has created.
func (r *tomlReader) mayReopen(known *Node, kind unstable.Kind, isLastKey bool) bool {
	switch hadHeader, isClosed := r.closed[known]; {
	case known.Style != Table:
		return false
	case kind == unstable.KeyValue:
		return !isLastKey && !hadHeader
	case kind == unstable.ArrayTable:
		return !isLastKey || known.Is(schema.Array)
	default:
		return !isLastKey || !isClosed
	}
}

func (r *tomlReader) add(parent *Node) *Node {
	node := &Node{Type: schema.Object, Style: Table, Parent: parent, Span: source.Span{Start: r.at, End: r.at}}
	parent.Children = append(parent.Children, node)
	depth := 0
	for above := parent; above != nil; above = above.Parent {
		depth++
	}
	if depth > MaxDepth {
		r.fault = tooDeep().faultAt(restOfLine(r.text, r.at))
	}
	return node
}

func (r *tomlReader) header(root *Node, line *unstable.Node) *Node {
	table := r.member(root, line)
	r.at, r.closed[table] = skipWithComments(r.text, r.at, " \t")+len("]"), true
	if line.Kind == unstable.ArrayTable {
		r.at++
		table.Type = schema.Array
		table = r.add(table)
	}
	r.extend(table)
	return table
}

func (r *tomlReader) keyValue(table *Node, pair *unstable.Node) {
	if node := r.member(table, pair); r.fault == nil {
		r.value(node, pair.Value())
		r.extend(node.Parent)
	}
}

// extend extends the spans of a table and its parents to the current offset.
func (r *tomlReader) extend(table *Node) {
	for ; table != nil; table = table.Parent {
		table.Span.End = max(table.Span.End, r.at)
	}
}

func (r *tomlReader) value(node *Node, value *unstable.Node) {
	node.Style, node.Span, node.Text = Inline, spanOf(value), string(value.Data)
	switch value.Kind {
	case unstable.String:
		node.Type = schema.String
	case unstable.Bool:
		node.Type = schema.Boolean
	case unstable.Array, unstable.InlineTable:
		r.container(node, value)
	default:
		node.Type, node.Text = schema.Number, strings.ReplaceAll(node.Text, "_", "")
	}
	r.at = node.Span.End
}

// container reads an array or an inline table. It finds the brackets itself, since the parser has no offsets for them.
func (r *tomlReader) container(node *Node, value *unstable.Node) {
	const between = whitespace + ",="
	node.Span.Start = skipWithComments(r.text, r.at, between)
	r.at = node.Span.Start + 1
	if value.Kind == unstable.Array {
		node.Type = schema.Array
	}
	for children := value.Children(); children.Next() && r.fault == nil; {
		if value.Kind == unstable.Array {
			r.value(r.add(node), children.Node())
		} else {
			r.keyValue(node, children.Node())
		}
	}
	node.Span.End = min(skipWithComments(r.text, r.at, between)+1, len(r.text))
}

func spanOf(node *unstable.Node) source.Span {
	return source.SpanAt(int(node.Raw.Offset), int(node.Raw.Length))
}
