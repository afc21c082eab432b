package fix

import (
	"slices"

	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
)

// spans is a sorted list of spans that do not overlap.
type spans []source.Span

func spansOf(edits []source.Edit) spans {
	return source.Union(sliceutil.Map(edits, func(edit source.Edit) source.Span { return edit.Span }))
}

// touch reports whether one of them overlaps the span or borders on it.
func (s spans) touch(span source.Span) bool {
	at, _ := slices.BinarySearchFunc(s, span.Start, func(own source.Span, start int) int { return own.End - start })
	return at < len(s) && s[at].Start <= span.End
}
