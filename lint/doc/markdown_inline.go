package doc

import (
	"iter"
	"strings"

	"mcplint/lint/source"
)

const (
	commentStart = "<!--"
	commentEnd   = "-->"
	// longestTicks, longestLabel and deepestParens keep the scan linear.
	longestTicks  = 63
	longestLabel  = 1000
	deepestParens = 32
)

// inlineScanner finds the code spans and comments of one paragraph.
type inlineScanner struct {
	// found is the last one seen, and the scan goes on at its end.
	found   source.Span
	context Context
	// clear is where the prose before found starts.
	clear int
	// unclosedTicks has a bit for each length of backtick run that has no closer in the rest of the paragraph.
	unclosedTicks uint64
	noCommentEnd  bool
}

// at gives the context of offset in the paragraph that reaches from start to the end of text.
func (s *inlineScanner) at(text string, start, offset int) (Context, source.Span) {
	if s.context == 0 || offset < s.clear {
		*s = inlineScanner{found: source.Span{Start: start, End: start}}
	}
	for offset >= s.found.End {
		s.clear = s.found.End
		s.context, s.found = s.next(text, s.clear)
	}
	if offset < s.found.Start {
		return Prose, source.Span{}
	}
	return s.context, s.found
}

func (s *inlineScanner) next(text string, from int) (Context, source.Span) {
	for i := from; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '`':
			ticks := runLength(text[i:], '`')
			if end := s.spanEnd(text, i+ticks, ticks); end > 0 {
				return CodeSpan, source.Span{Start: i, End: end}
			}
			i += ticks - 1
		case '<':
			if s.noCommentEnd || !strings.HasPrefix(text[i:], commentStart) {
				continue
			}
			if length := strings.Index(text[i:], commentEnd); length >= 0 {
				return Comment, source.Span{Start: i, End: i + length + len(commentEnd)}
			}
			s.noCommentEnd = true
		}
	}
	return Prose, source.Span{Start: len(text), End: len(text)}
}

// spanEnd is the end of the next run of exactly that many backticks, or 0.
func (s *inlineScanner) spanEnd(text string, from, ticks int) int {
	for ticks <= longestTicks && s.unclosedTicks&(1<<ticks) == 0 {
		gap := strings.IndexByte(text[from:], '`')
		if gap < 0 {
			s.unclosedTicks |= 1 << ticks
			break
		}
		run := runLength(text[from+gap:], '`')
		from += gap + run
		if run == ticks {
			return from
		}
	}
	return 0
}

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
	start := labelStart(text, max(m.block.Span.Start, middle-longestLabel), middle)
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
	for ; end < len(text) && text[end] > ' ' && depth <= deepestParens && (depth > 0 || text[end] != ')'); end++ {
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
