package doc

import (
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// CursorInFrontMatter scans the front matter of a Markdown file, which may be half typed or not closed yet.
func CursorInFrontMatter(text string, offset int) Cursor {
	start, opens := afterOpener(text)
	if block, closed := FrontMatterLines(text); closed {
		text = text[:block.End-len("\n")]
	}
	if !opens || len(text) < start {
		return Cursor{}
	}
	return cursorInBlock(text, start, offset)
}

// CursorInYAML scans a whole file of YAML.
func CursorInYAML(text string, offset int) Cursor { return cursorInBlock(text, 0, offset) }

func cursorInBlock(text string, start, offset int) Cursor {
	s := indentScanner{text: text, offset: offset, open: []openNode{{&Node{}, -1}}}
	for line := range strings.SplitSeq(text[start:], "\n") {
		if start >= s.done {
			s.line(source.SpanAt(start, len(strings.TrimRight(line, "\r"))))
		}
		start += len(line) + 1
	}
	return s.cursor
}

// indentScanner builds a tree from the indentation of YAML's lines.
type indentScanner struct {
	text   string
	offset int
	cursor Cursor
	// open holds the entries that a deeper line would belong to, outermost first.
	open []openNode
	// done is the end of the last value in brackets, which may take several lines.
	done int
}

type openNode struct {
	*Node
	column int
}

func (s *indentScanner) line(line source.Span) {
	at := s.skipSpace(line.Start, line)
	for isIndicator(s.text[at:line.End], '-') {
		item := s.enter(schema.Array, at-line.Start)
		if item == nil {
			return
		}
		at = s.skipSpace(at+1, line)
		if s.colon(at, line) < 0 && (at < line.End || line.Contains(s.offset)) {
			s.value(item, at, line)
			return
		}
	}
	if rest := s.text[at:line.End]; !strings.HasPrefix(rest, "#") && (rest != "" || line.Contains(s.offset)) {
		s.member(at, line)
	}
}

// skipSpace stops at a cursor that has nothing after it, because its column tells where it belongs.
func (s *indentScanner) skipSpace(at int, line source.Span) int {
	end := line.End - len(strings.TrimLeft(s.text[at:line.End], " \t"))
	if end == line.End && at <= s.offset && s.offset < end {
		return s.offset
	}
	return end
}

// enter adds an entry to the list or map that the column belongs to. Within a longer scalar it returns nil.
func (s *indentScanner) enter(kind schema.Type, column int) *Node {
	top := s.open[len(s.open)-1]
	// A list may stand in the same column as its key.
	for top.column > column || top.column == column && (kind == schema.Object || !top.IsMember()) {
		s.open = s.open[:len(s.open)-1]
		top = s.open[len(s.open)-1]
	}
	if top.Type != 0 && top.Type != kind || len(s.open) > MaxDepth {
		return nil
	}
	top.Type, top.Style = kind, Block
	child := top.addChild()
	s.open = append(s.open, openNode{child, column})
	return child
}

// colon finds the colon that ends a key which starts at the offset, or returns -1.
func (s *indentScanner) colon(start int, line source.Span) int {
	if start == line.End || strings.IndexByte("[{#", s.text[start]) >= 0 {
		return -1
	}
	for at := s.scalar(start, start).span.End; at < line.End; at++ {
		if isIndicator(s.text[at:line.End], ':') {
			return at
		}
	}
	return -1
}

func (s *indentScanner) member(start int, line source.Span) {
	node := s.enter(schema.Object, start-line.Start)
	if node == nil {
		return
	}
	colon := s.colon(start, line)
	if colon < 0 {
		s.scalar(start, line.End).setKey(node, s.text, false, &s.cursor)
		return
	}
	s.scalar(start, colon).setKey(node, s.text, true, &s.cursor)
	s.value(node, s.skipSpace(colon+1, line), line)
}

func (s *indentScanner) value(node *Node, start int, line source.Span) {
	rest := s.text[start:line.End]
	if anyof.Prefix(rest, "[", "{") {
		s.done = s.flowEnd(line)
		flow := bracketScanner{tokenize(s.text[:s.done], start, s.offset, Flow), s.text, Flow, &s.cursor}
		flow.value(node, len(s.open))
		return
	}
	rest, _, _ = strings.Cut(" "+rest, " #")
	s.scalar(start, start+max(len(rest)-1, 0)).setValue(node, s.text, Block, &s.cursor)
}

// flowEnd is the end of the lines that continue a value in brackets: those indented beyond its entry.
func (s *indentScanner) flowEnd(first source.Span) int {
	column, end := s.open[len(s.open)-1].column, first.End
	for line := range strings.Lines(s.text[end:]) {
		if end > first.End && len(leadingSpace(line)) <= column {
			return end - 1
		}
		end += len(line)
	}
	return end
}

// scalar reads a quoted word, or else a plain one up to end. Space before the cursor is part of it.
func (s *indentScanner) scalar(start, end int) token {
	if start < len(s.text) && (s.text[start] == '"' || s.text[start] == '\'') {
		return quotedWord(s.text, start, s.offset)
	}
	trimmed := start + len(strings.TrimRight(s.text[start:end], " \t"))
	if trimmed < s.offset && s.offset <= end {
		trimmed = s.offset
	}
	return bareWord(start, trimmed, s.offset)
}
