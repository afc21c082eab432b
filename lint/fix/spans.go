package fix

import (
	"slices"

	"mcplint/lint/source"
)

// spans are in order, and do not overlap.
type spans []source.Span

func joined(unordered []source.Span) (s spans) {
	for _, span := range slices.SortedFunc(slices.Values(unordered), source.Span.Compare) {
		if last := len(s) - 1; last >= 0 && span.Start < s[last].End {
			s[last].End = max(s[last].End, span.End)
		} else {
			s = append(s, span)
		}
	}
	return s
}

func spansOf(edits []source.Edit) spans {
	edited := make([]source.Span, len(edits))
	for i, edit := range edits {
		edited[i] = edit.Span
	}
	return joined(edited)
}

// touch reports whether one of them overlaps the span or borders on it.
func (s spans) touch(span source.Span) bool {
	at, _ := slices.BinarySearchFunc(s, span.Start, func(own source.Span, start int) int { return own.End - start })
	return at < len(s) && s[at].Start <= span.End
}
