package doc

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// ParseTOML parses TOML 1.1 into the tree that JSON has. A date is a number, since it is not text.
func ParseTOML(text string) *JSONDocument {
	if isCrowded(text) {
		return &JSONDocument{Faults: []SyntaxFault{{Message: tooMany(text).Error(), PastLimit: true}}}
	}
	data := []byte(text)
	// Only the decoder finds a key that is defined twice, and only the parser tells where values stand.
	if err := toml.Unmarshal(data, new(map[string]any)); err != nil {
		return &JSONDocument{Faults: []SyntaxFault{explainTOML(text, err)}}
	}
	root := &Node{Type: schema.Object, Style: Table, Span: source.Span{End: len(text)}}
	r := tomlReader{text: text, members: map[tomlMember]*Node{}, repeats: map[*Node][]source.Span{}}
	var parser unstable.Parser
	parser.Reset(data)
	for table := root; parser.NextExpression() && !r.tooDeep; {
		if line := parser.Expression(); line.Kind == unstable.KeyValue {
			r.keyValue(table, line)
		} else {
			table = r.header(root, line)
		}
	}
	if r.tooDeep {
		return &JSONDocument{Faults: []SyntaxFault{{Span: restOfLine(text, r.at), Message: tooDeep().Error(),
			PastLimit: true}}}
	}
	return &JSONDocument{Root: root, repeats: r.repeats}
}

func explainTOML(text string, err error) SyntaxFault {
	fault := SyntaxFault{Message: strings.TrimPrefix(err.Error(), "toml: ")}
	if decode := new(toml.DecodeError); errors.As(err, &decode) {
		number, column := decode.Position()
		line := (&source.File{Text: text}).Line(number)
		fault.Span = source.Span{Start: min(line.Start+column-1, line.End), End: line.End}
	}
	return fault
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
	tooDeep bool
}

// member follows a dotted key from a table, and makes the tables that it lacks.
func (r *tomlReader) member(table *Node, keys unstable.Iterator) *Node {
	for keys.Next() && !r.tooDeep {
		if table.Is(schema.Array) {
			table = table.Children[len(table.Children)-1]
		}
		key, span := tomlMember{table, string(keys.Node().Data)}, spanOf(keys.Node())
		r.at = span.End
		if known := r.members[key]; known != nil {
			table, r.repeats[known] = known, append(r.repeats[known], span)
			continue
		}
		table = r.add(table)
		table.Key, table.KeySpan, r.members[key] = key.name, span, table
	}
	return table
}

func (r *tomlReader) add(parent *Node) *Node {
	node := &Node{Type: schema.Object, Style: Table, Parent: parent, Span: source.Span{Start: r.at, End: r.at}}
	parent.Children = append(parent.Children, node)
	depth := 0
	for above := parent; above != nil; above = above.Parent {
		depth++
	}
	r.tooDeep = r.tooDeep || depth > MaxDepth
	return node
}

func (r *tomlReader) header(root *Node, line *unstable.Node) *Node {
	table := r.member(root, line.Key())
	r.at = r.skip(" \t") + len("]")
	if line.Kind == unstable.ArrayTable {
		r.at++
		table.Type = schema.Array
		table = r.add(table)
	}
	r.extend(table)
	return table
}

func (r *tomlReader) keyValue(table *Node, pair *unstable.Node) {
	node := r.member(table, pair.Key())
	r.value(node, pair.Value())
	r.extend(node.Parent)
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
	for children := value.Children(); children.Next() && !r.tooDeep; {
		if value.Kind == unstable.Array {
			r.value(r.add(node), children.Node())
		} else {
			r.keyValue(node, children.Node())
		}
	}
	node.Span.End = r.skip(between) + 1
}

// skip gives the place of the next byte that is in no comment and is none of those.
func (r *tomlReader) skip(bytes string) int {
	at := len(r.text) - len(strings.TrimLeft(r.text[r.at:], bytes))
	for strings.HasPrefix(r.text[at:], "#") {
		at = len(r.text) - len(strings.TrimLeft(r.text[restOfLine(r.text, at).End:], bytes))
	}
	return at
}

func spanOf(node *unstable.Node) source.Span {
	return source.Span{End: int(node.Raw.Length)}.Shift(int(node.Raw.Offset))
}

// Rename is the function Rename, at each place where the key is written: TOML repeats it in every header below it.
func (d *JSONDocument) Rename(node *Node, key string) []source.Edit {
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
			span := source.Span{End: len(name)}.Shift(line.Start + len(key) - len(strings.TrimLeft(key, " \t")))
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
