package secret

import (
	"sort"

	"mcplint/lint/source"
)

// Touching returns the spans that overlap the part. They must be in order and must not overlap each other.
func Touching(spans []source.Span, part source.Span) []source.Span {
	first := sort.Search(len(spans), func(i int) bool { return spans[i].End > part.Start })
	last := sort.Search(len(spans), func(i int) bool { return spans[i].Start >= part.End })
	return spans[first:max(first, last)]
}

// without cuts the holes, which are in order, out of the span.
func without(span source.Span, holes []source.Span) (rest []source.Span) {
	for _, hole := range Touching(holes, span) {
		if hole.Start > span.Start {
			rest = append(rest, source.Span{Start: span.Start, End: hole.Start})
		}
		span.Start = hole.End
	}
	if span.Start < span.End {
		rest = append(rest, span)
	}
	return rest
}

// split returns the runs within the span that hold no separator.
func split(text string, span source.Span, isSeparator func(byte) bool) (runs []source.Span) {
	for at := span.Start; at < span.End; at++ {
		start := at
		for at < span.End && !isSeparator(text[at]) {
			at++
		}
		if at > start {
			runs = append(runs, source.Span{Start: start, End: at})
		}
	}
	return runs
}
