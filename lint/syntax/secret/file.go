package secret

import (
	"sort"
	"strings"

	"mcplint/lint/source"
)

// In returns the secrets of a file that reach into the span. A part of a file cannot be searched by
// itself, since the key that gives a secret away may lie outside it.
func In(file *source.File, span source.Span) []source.Span {
	all := file.Secrets(Find)
	first := sort.Search(len(all), func(i int) bool { return all[i].End > span.Start })
	last := sort.Search(len(all), func(i int) bool { return all[i].Start >= span.End })
	return all[first:max(first, last)]
}

// Masked returns the span's text with its secrets hidden.
func Masked(file *source.File, span source.Span) string {
	var text strings.Builder
	done := span.Start
	for _, found := range In(file, span) {
		text.WriteString(file.Text[done:max(done, found.Start)])
		text.WriteString(Hidden)
		done = min(found.End, span.End)
	}
	return text.String() + file.Text[done:span.End]
}
