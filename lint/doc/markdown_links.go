package doc

import (
	"iter"
	"strings"

	"mcplint/lint/source"
)

// Link is an inline link or image.
type Link struct {
	// Span runs from "[" to ")". Target is the destination as written, without angle brackets or title.
	Span, Label, Target source.Span
	Image               bool
}

// Links yields the inline links and images of the prose, in the order of their targets.
func (m *Markdown) Links() iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for middle := m.next("](", Prose, m.start); middle >= 0; middle = m.next("](", Prose, middle+1) {
			if link, found := m.linkAround(middle); found && !yield(link) {
				return
			}
		}
	}
}

// linkAround reads the link whose "](" is at middle, in the block at the cursor.
func (m *Markdown) linkAround(middle int) (Link, bool) {
	text := m.text[:m.block.Span.End]
	start := labelStart(text, max(m.block.Span.Start, middle-maxLabel), middle)
	if start < 0 {
		return Link{}, false
	}
	target, after := destination(text, skipSpace(text, middle+len("](")))
	end := skipSpace(text, skipTitle(text, skipSpace(text, after)))
	if !strings.HasPrefix(text[end:], ")") {
		return Link{}, false
	}
	return Link{
		Span:   source.Span{Start: start, End: end + 1},
		Label:  source.Span{Start: start + 1, End: middle},
		Target: target,
		Image:  strings.HasSuffix(text[:start], "!"),
	}, true
}

// labelStart finds the "[" that the "]" at end closes, or returns -1.
func labelStart(text string, limit, end int) int {
	depth := 0
	for i := end; i >= limit; i-- {
		switch {
		case i > 0 && text[i-1] == '\\':
		case text[i] == ']':
			depth++
		case text[i] == '[':
			depth--
		}
		if depth == 0 {
			if i == end {
				break
			}
			return i
		}
	}
	return -1
}

// destination reads a link's target, and returns it with the offset after it.
func destination(text string, start int) (target source.Span, after int) {
	if strings.HasPrefix(text[start:], "<") {
		if end := start + 1 + strings.IndexAny(text[start+1:], "<>\n"); text[end] == '>' {
			return source.Span{Start: start + 1, End: end}, end + 1
		}
		return source.Span{}, len(text)
	}
	end, depth := start, 0
	for ; end < len(text) && text[end] > ' ' && depth <= maxParens && (depth > 0 || text[end] != ')'); end++ {
		switch text[end] {
		case '\\':
			end = min(end+1, len(text)-1)
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	if depth > 0 {
		return source.Span{}, len(text)
	}
	return source.Span{Start: start, End: end}, end
}

func skipTitle(text string, at int) int {
	if at < len(text) && (text[at] == '"' || text[at] == '\'') {
		if length := strings.IndexByte(text[at+1:], text[at]); length >= 0 {
			return at + length + len(`""`)
		}
	}
	return at
}

func skipSpace(text string, at int) int {
	for at < len(text) && text[at] <= ' ' {
		at++
	}
	return at
}
