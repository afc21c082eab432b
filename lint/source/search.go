package source

import (
	"iter"
	"strings"
)

// maxContext bounds the search for a line's ends, which a file of one long line would make quadratic.
const maxContext = 300

// LineAround returns the parts of the line before and after the span.
func (s Span) LineAround(text string) (before, after string) {
	before, after = text[max(0, s.Start-maxContext):s.Start],
		text[s.End:min(len(text), s.End+maxContext)]
	after, _, _ = strings.Cut(after, "\n")
	return before[strings.LastIndexByte(before, '\n')+1:], strings.TrimSuffix(after, "\r")
}

// Occurrences yields the offset of each needle in text[start:], without overlaps.
func Occurrences(text string, start int, needle string) iter.Seq[int] {
	// This must stay small enough to be inlined, or each loop over it allocates.
	return func(yield func(int) bool) {
		for at := start; ; at += len(needle) {
			if at = indexFrom(text, at, needle); at < 0 || !yield(at) {
				return
			}
		}
	}
}

// indexFrom is strings.Index from an offset. A search is fast if its first byte is rare, so it starts with the
// needle's first that is neither a small letter nor a space.
func indexFrom(text string, at int, needle string) int {
	rare := 0
	for rare < len(needle) && (needle[rare] == ' ' || 'a' <= needle[rare] && needle[rare] <= 'z') {
		rare++
	}
	if rare == len(needle) {
		rare = 0
	}
	for ; at+len(needle) <= len(text); at++ {
		distance := strings.Index(text[at+rare:], needle[rare:])
		if at += distance; distance < 0 {
			break
		}
		if rare == 0 || text[at:at+rare] == needle[:rare] {
			return at
		}
	}
	return -1
}

// MergeMarker finds the start of a conflict that git has left in a text.
func MergeMarker(text string) (span Span, found bool) {
	const marker = "<<<<<<< "
	at := strings.Index("\n"+text, "\n"+marker)
	return Span{Start: at, End: at + len(marker) - 1}, at >= 0 && strings.Contains(text[at:], "\n>>>>>>> ")
}
