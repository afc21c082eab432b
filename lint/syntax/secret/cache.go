package secret

import (
	"sort"
	"strings"

	"mcplint/lint/source"
)

// Cache knows the secrets of the file that it was last asked about. A part of a file cannot be
// searched by itself, since the key that gives a secret away may lie outside it.
type Cache struct {
	file  *source.File
	spans []source.Span
}

// In returns the secrets that reach into the span.
func (c *Cache) In(file *source.File, span source.Span) []source.Span {
	if c.file != file {
		c.file, c.spans = file, Find(file.Text)
	}
	first := sort.Search(len(c.spans), func(i int) bool { return c.spans[i].End > span.Start })
	last := sort.Search(len(c.spans), func(i int) bool { return c.spans[i].Start >= span.End })
	return c.spans[first:max(first, last)]
}

// Masked returns the span's text with its secrets hidden.
func (c *Cache) Masked(file *source.File, span source.Span) string {
	var text strings.Builder
	done := span.Start
	for _, found := range c.In(file, span) {
		text.WriteString(file.Text[done:max(done, found.Start)])
		text.WriteString(Hidden)
		done = min(found.End, span.End)
	}
	return text.String() + file.Text[done:span.End]
}
