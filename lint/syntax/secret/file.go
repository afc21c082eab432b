package secret

import (
	"slices"
	"strings"
	"sync"

	"mcplint/lint/source"
)

// inFile is what output leaves out of one file. A part of a file cannot be searched by itself,
// since the key that gives a secret away may lie outside it.
type inFile struct {
	// certain secrets are never shown; all has the private values as well.
	certain, all []source.Span
	// placed are the certain secrets that stand in a place, and private the values there that a culprit may show.
	placed, private []source.Span
	// inQuery are the private values in the query of a URL. A finding at the URL is not about them.
	inQuery []source.Span
	// values are all that stand in a place, with their quotes.
	values []source.Span
	known  func() Known
}

func secretsOf(file *source.File) *inFile { return file.Secrets(search).(*inFile) }

func search(file *source.File) any {
	found, layout := &inFile{}, readLayout(file)
	slices.Sort(layout.sections)
	for _, value := range layout.values {
		judged := judge(value.place, value.name, value.inner.In(file.Text))
		for _, span := range judged.certain {
			found.placed = append(found.placed, span.Shift(value.inner.Start))
		}
		for _, span := range judged.private {
			// A server's name shows in every message about it.
			span = span.Shift(value.inner.Start)
			if _, isSection := slices.BinarySearch(layout.sections, span.In(file.Text)); !isSection {
				found.private = append(found.private, span)
			}
		}
		for _, span := range queryValues(value.inner.In(file.Text), source.Union(judged.private)) {
			found.inQuery = append(found.inQuery, span.Shift(value.inner.Start))
		}
		found.values = append(found.values, value.written)
	}
	found.private, found.certain = source.Union(found.private), source.Union(Find(file.Text), found.placed)
	found.inQuery = source.Union(found.inQuery)
	found.all = source.Union(found.certain, found.private, found.inQuery)
	found.known = sync.OnceValue(func() Known { return Collect(file) })
	return found
}

// queryValues returns what the private spans hold of the parameters after a "?" or a "#", but for placeholders.
func queryValues(text string, private []source.Span) (values []source.Span) {
	if len(private) == 0 {
		return nil
	}
	for _, word := range split(text, source.Span{End: len(text)}, isSpace) {
		address := word.In(text)
		start := strings.IndexAny(address, "?#")
		if start < 0 || !strings.Contains(address[start:], "=") && !hasScheme(address) {
			continue
		}
		for _, part := range split(text, source.Span{Start: word.Start + start, End: word.End}, endsParameter) {
			part.Start += strings.IndexByte(part.In(text), '=') + 1
			if value := part.In(text); value == "" || IsPlaceholder(value) {
				continue
			}
			for _, span := range Touching(private, part) {
				values = append(values, source.Span{Start: max(span.Start, part.Start), End: min(span.End, part.End)})
			}
		}
	}
	return values
}

// In returns the parts of a file that Masked hides, as far as they reach into the span.
func In(file *source.File, span source.Span) []source.Span {
	return Touching(secretsOf(file).all, span)
}

// InCulprit is In for the place of a finding: a value that is the culprit shows, but for its query and what is
// surely a secret.
func InCulprit(file *source.File, span source.Span) []source.Span {
	if found := secretsOf(file); CulpritValue(file, span) != "" {
		return source.Union(Touching(found.certain, span), Touching(found.inQuery, span))
	}
	return In(file, span)
}

// CulpritValue is the value that holds the place of a finding, as it is written but with its query hidden; or "" if
// the place is in no one value.
func CulpritValue(file *source.File, span source.Span) string {
	values := Touching(secretsOf(file).values, span)
	if len(values) != 1 || span.Start < values[0].Start || span.End > values[0].End {
		return ""
	}
	return Hide(file.Text, values[0], Touching(secretsOf(file).inQuery, values[0]))
}

// Masked returns the span's text with its secrets hidden.
func Masked(file *source.File, span source.Span) string { return Hide(file.Text, span, In(file, span)) }

// Culprit is Masked for the place of a finding.
func Culprit(file *source.File, span source.Span) string {
	return Hide(file.Text, span, InCulprit(file, span))
}

// InChange is In for a line of a patch. The private values that are part of the culprits show.
func InChange(file *source.File, span source.Span, isCulprit func(text string) bool) []source.Span {
	found := secretsOf(file)
	private := slices.DeleteFunc(slices.Clone(Touching(found.private, span)), func(value source.Span) bool {
		return isCulprit(value.In(file.Text))
	})
	return source.Union(Touching(found.certain, span), private)
}

// Certain returns those secrets of a file that not even a culprit shows.
func Certain(file *source.File) []source.Span { return secretsOf(file).certain }
