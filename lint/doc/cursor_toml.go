package doc

import (
	"strings"

	"mcplint/schema"
)

// CursorInTOML scans TOML that may be half typed. A table holds only the pairs below its own header.
func CursorInTOML(text string, offset int) Cursor {
	s := bracketScanner{tokens: tokenize(text, 0, offset, Inline), text: text, style: Inline, cursor: &Cursor{}}
	table := &Node{Type: schema.Object, Style: Table}
	for len(s.tokens) > 0 {
		first := s.peek(0)
		before := strings.TrimRight(text[:first.span.Start], " \t")
		switch startsLine := before == "" || strings.HasSuffix(before, "\n"); {
		case startsLine && first.kind == '[':
			table = tableOfHeader(restOfLine(text, first.span.Start).In(text))
			s.next()
		case startsLine && first.kind == wordToken && table != nil:
			s.entry(table.addChild(), 1)
		default:
			s.next()
		}
	}
	return *s.cursor
}

// tableOfHeader is nil for a line that is not a header.
func tableOfHeader(line string) *Node {
	table := ParseTOML(line).Root
	for table != nil && len(table.Children) > 0 {
		table = table.Children[0]
	}
	return table
}
