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
	// A search is fast if its first byte is rare, which in prose small letters and spaces are not.
	rare := max(strings.IndexFunc(needle, func(r rune) bool { return r != ' ' && (r < 'a' || r > 'z') }), 0)
	return func(yield func(int) bool) {
		for at := start; at+len(needle) <= len(text); {
			distance := strings.Index(text[at+rare:], needle[rare:])
			at += distance
			switch {
			case distance < 0:
				return
			case text[at:at+rare] != needle[:rare]:
				at++
			case yield(at):
				at += len(needle)
			default:
				return
			}
		}
	}
}

// MergeMarker finds the start of a conflict that git has left in a text.
func MergeMarker(text string) (span Span, found bool) {
	const marker = "<<<<<<< "
	at := strings.Index("\n"+text, "\n"+marker)
	return Span{Start: at, End: at + len(marker) - 1}, at >= 0 && strings.Contains(text[at:], "\n>>>>>>> ")
}
