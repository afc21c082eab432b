package fix

import (
	"slices"

	"mcplint/lint/source"
)

// spans are in order, and do not overlap.
type spans []source.Span

func spansOf(edits []source.Edit) spans {
	edited := make([]source.Span, len(edits))
	for i, edit := range edits {
		edited[i] = edit.Span
	}
	return source.Union(edited)
}

// touch reports whether one of them overlaps the span or borders on it.
func (s spans) touch(span source.Span) bool {
	at, _ := slices.BinarySearchFunc(s, span.Start, func(own source.Span, start int) int { return own.End - start })
	return at < len(s) && s[at].Start <= span.End
}
