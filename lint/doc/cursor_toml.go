package doc

import (
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
	"strings"
)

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
