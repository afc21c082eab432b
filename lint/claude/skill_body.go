package claude

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcplint/lint/doc"
	"mcplint/lint/source"
)

const (
	digits        = "0123456789"
	inlineOpener  = "!`"
	injectedFence = "```"
)

// Positions yields each $N of the body that Claude replaces, in code too, with its N. Prices are not replaced.
func (f *File) Positions() iter.Seq2[source.Span, int] {
	return func(yield func(source.Span, int) bool) {
		text := f.Source.Text
		for at := range occurrences(text, f.Front.Body, "$") {
			rest := strings.TrimLeft(text[at+1:], digits)
			span := source.Span{Start: at, End: len(text) - len(rest)}
			isPrice := len(rest) > 1 && (rest[0] == '.' || rest[0] == ',') && strings.Contains(digits, rest[1:2])
			if span.End == at+1 || isPrice || ContinuesWord(rest) || strings.HasSuffix(text[:at], `\`) {
				continue
			}
			if position, err := strconv.Atoi(text[at+1 : span.End]); err == nil && !yield(span, position) {
				return
			}
		}
	}
}

// ContinuesWord reports whether text starts with a character that a placeholder's name could hold.
func ContinuesWord(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return r < utf8.RuneSelf && (r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r))
}

func occurrences(text string, start int, needle string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := start; ; at += len(needle) {
			distance := strings.Index(text[at:], needle)
			if at += distance; distance < 0 || !yield(at) {
				return
			}
		}
	}
}

// Injections yields the commands that Claude runs before the model sees the body: !`command`, also within
// code, and the lines of a fence that opens with ```!.
func (f *File) Injections() iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		text, done := f.Source.Text, f.Front.Body
		body := doc.ScanMarkdown(text, done)
		for at := range occurrences(text, done, "!") {
			if at < done {
				continue
			}
			start, closer := at+len("!"), injectedFence
			if !strings.HasSuffix(text[done:at], injectedFence) {
				if start, closer = at+len(inlineOpener), "`"; !opensInjection(text, at, &body) {
					continue
				}
			}
			command, _, closed := strings.Cut(text[start:], closer)
			if !closed {
				return
			}
			done = start + len(command) + len(closer)
			start += len(command) - len(strings.TrimLeftFunc(command, unicode.IsSpace))
			if length := len(strings.TrimSpace(command)); length > 0 && !yield(source.Span{Start: start, End: start + length}) {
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
	return region.Context != doc.CodeSpan || region.Span.End != at+len(inlineOpener) || ContinuesWord(text[region.Span.End:])
}
