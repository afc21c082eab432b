package claude

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
)

const (
	inlineOpener  = "!`"
	injectedFence = "```"
)

// Injection is a command that Claude runs before the model sees the body.
type Injection struct {
	Excerpt
	// InCode marks one within a code block or span, which is often meant as an example. It runs all the same.
	InCode bool
}

// Injections yields each !`command`, and the lines of each fence that opens with ```!.
func Injections(f *File) iter.Seq[Injection] {
	return func(yield func(Injection) bool) {
		text, done := f.Source.Text, f.Front.Body
		body := doc.ScanMarkdown(text, done)
		for at := range source.Occurrences(text, done, "!") {
			fenced := at >= done && strings.HasSuffix(text[done:at], injectedFence)
			if !fenced && (at < done || !opensInjection(text, at, &body)) {
				continue
			}
			start, closer := at+len(inlineOpener), "`"
			if fenced {
				start, closer = at+len("!"), injectedFence
			}
			written, _, closed := strings.Cut(text[start:], closer)
			if !closed {
				return
			}
			done = start + len(written) + len(closer)
			command := strings.TrimSpace(written)
			span := source.SpanAt(start+strings.Index(written, command), len(command))
			if command != "" && !yield(Injection{Excerpt{command, span}, !fenced && body.At(at)&doc.Code != 0}) {
				return
			}
		}
	}
}

func opensInjection(text string, at int, body *doc.Markdown) bool {
	before, size := utf8.DecodeLastRuneInString(text[:at])
	if !strings.HasPrefix(text[at:], inlineOpener) || size > 0 && !unicode.IsSpace(before) {
		return false
	}
	// In `a !` the mark ends a code span, but in `a !`b` it still opens a command.
	region := body.Region(at)
	return region.Context != doc.CodeSpan || region.Span.End != at+len(inlineOpener) ||
		ascii.StartsWord(text[region.Span.End:])
}
