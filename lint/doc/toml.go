package doc

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// ParseTOML parses TOML 1.1 into the tree that JSON has. A date is a number, since it is not text.
func ParseTOML(text string) *Document {
	if isCrowded(text) {
		return &Document{Faults: []SyntaxFault{{Message: tooMany(text).Error(), PastLimit: true}}}
	}
	root := &Node{Type: schema.Object, Style: Table, Span: source.Span{End: len(text)}}
	r := tomlReader{
		text: text, members: map[tomlMember]*Node{}, repeats: map[*Node][]source.Span{}, closed: map[*Node]bool{},
	}
	// The library's decoder gives no places, and takes quadratic time to find a key that is defined twice.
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
		r.fail(restOfLine(text, int(parser.Range(err.Highlight).Offset)), err.Message)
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

// member follows the key of a header or a pair from a table, and makes the tables that it lacks.
func (r *tomlReader) member(table *Node, line *unstable.Node) *Node {
	for keys := line.Key(); keys.Next() && r.fault == nil; {
		if table.Is(schema.Array) {
			table = table.Children[len(table.Children)-1]
		}
		key, span := tomlMember{table, string(keys.Node().Data)}, spanOf(keys.Node())
		r.at = span.End
		switch table = r.members[key]; {
		case table == nil:
			table = r.add(key.table)
			table.Key, table.KeySpan, r.members[key] = key.name, span, table
		case r.mayReturnTo(table, line.Kind, keys.IsLast()):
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

// mayReturnTo reports whether a line of that kind may name what an earlier one has made.
func (r *tomlReader) mayReturnTo(known *Node, kind unstable.Kind, isLastKey bool) bool {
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
		r.fault = &SyntaxFault{Span: restOfLine(r.text, r.at), Message: tooDeep().Error(), PastLimit: true}
	}
	return node
}

func (r *tomlReader) header(root *Node, line *unstable.Node) *Node {
	table := r.member(root, line)
	r.at, r.closed[table] = r.skip(" \t")+len("]"), true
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

// extend makes a table, and those above it, reach to what has been read.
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

// container finds the brackets by itself, as the parser does not give their places.
func (r *tomlReader) container(node *Node, value *unstable.Node) {
	const between = jsonSpace + ",="
	node.Span.Start = r.skip(between)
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
	node.Span.End = min(r.skip(between)+1, len(r.text))
}

// skip gives the place of the next byte that is in no comment and is none of those.
func (r *tomlReader) skip(bytes string) int {
	at := ascii.Skip(r.text, r.at, bytes)
	for strings.HasPrefix(r.text[at:], "#") {
		at = ascii.Skip(r.text, restOfLine(r.text, at).End, bytes)
	}
	return at
}

func spanOf(node *unstable.Node) source.Span {
	return source.SpanAt(int(node.Raw.Offset), int(node.Raw.Length))
}

// Rename is the function Rename, at each place where the key is written: TOML repeats it in every header below it.
func (d *Document) Rename(node *Node, key string) []source.Edit {
	edits := []source.Edit{Rename(node, key)}
	if d == nil { // front matter
		return edits
	}
	for _, span := range d.repeats[node] {
		edits = append(edits, source.Edit{Span: span, Text: edits[0].Text})
	}
	return edits
}

// tomlKey writes a key, in quotes if it needs them.
func tomlKey(key string) string {
	if ascii.IsName(key, "-_") {
		return key
	}
	return String(key)
}

// appendToTable adds a line after the table's own last one, which comes before the tables below it.
func appendToTable(file *source.File, table *Node, key, value string) source.Edit {
	end, lead := table.Span.Start, ""
	for _, child := range slices.Backward(table.Children) {
		if child.Style != Table {
			end, lead = child.Span.End, file.Text[file.LineAt(child.KeySpan.Start).Start:child.KeySpan.Start]
			break
		}
	}
	edit := source.Insert(restOfLine(file.Text, end).End, file.Newline()+lead+entry(table, key, value))
	edit.Adds = entryOf(table, key, value)
	return edit
}

// CursorInTOML finds the key at an offset, in text that need not parse. It has no node on a value.
func CursorInTOML(text string, offset int) Cursor {
	file := &source.File{Text: text}
	here := file.LineAt(offset)
	var cursor Cursor
	var table *Node
	for start := 0; start <= len(text); {
		line := restOfLine(text, start)
		key, _, hasValue := strings.Cut(line.In(text), "=")
		name := strings.TrimSpace(key)
		isHeader, isHere := strings.HasPrefix(name, "["), line.Start == here.Start
		switch {
		case isHeader && start > offset:
			return cursor
		case isHeader:
			for table = ParseTOML(line.In(text)).Root; table != nil && len(table.Children) > 0; {
				table = table.Children[0]
			}
		case table != nil && (ascii.IsName(name, "-_") || isHere && name == ""):
			span := source.SpanAt(line.Start+len(key)-len(strings.TrimLeft(key, " \t")), len(name))
			member := &Node{Type: schema.String, Style: Inline, Key: name, KeySpan: span, Parent: table}
			if isHere && span.Contains(offset) {
				member.Type, cursor = 0, Cursor{Node: member, OnKey: true, HasColon: hasValue, Token: span, Word: span}
			}
			table.Children = append(table.Children, member)
		}
		if start = nextLineStart(text, line.End); start == line.Start ||
			start == len(text) && !strings.HasSuffix(text, "\n") {
			break
		}
	}
	return cursor
}
