package doc

import (
	"strings"

	"mcplint/lint/source"
)

const (
	commentStart = "<!--"
	commentEnd   = "-->"
	// maxTicks, maxLabel and maxParens keep the scan linear.
	maxTicks  = 63
	maxLabel  = 1000
	maxParens = 32
)

// inlineScanner finds the code spans and comments of one paragraph.
type inlineScanner struct {
	// found is the last one seen, and the scan goes on at its end.
	found   source.Span
	context Context
	// proseStart is where the prose before found starts.
	proseStart int
	// unclosedTicks has a bit for each length of backtick run that has no closer in the rest of the paragraph.
	unclosedTicks uint64
	noCommentEnd  bool
}

// at returns the context of offset in the paragraph that reaches from start to the end of text.
func (s *inlineScanner) at(text string, start, offset int) (Context, source.Span) {
	if s.context == 0 || offset < s.proseStart {
		*s = inlineScanner{found: source.Span{Start: start, End: start}}
	}
	for offset >= s.found.End {
		s.proseStart = s.found.End
		s.context, s.found = s.next(text, s.proseStart)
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
	for ticks <= maxTicks && s.unclosedTicks&(1<<ticks) == 0 {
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
