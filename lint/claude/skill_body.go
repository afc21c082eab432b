package claude

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

const (
	inlineOpener  = "!`"
	injectedFence = "```"
)

// AllArguments is the placeholder for all that follows the command.
const AllArguments = "$ARGUMENTS"

// PositionalArguments yields each $N of text[start:] that Claude replaces, in code too, with its N. Prices are not
// replaced, nor are the fields that awk only prints.
func PositionalArguments(text string, start int, target *schema.Target) iter.Seq2[source.Span, int] {
	return func(yield func(source.Span, int) bool) {
		for at := range source.Occurrences(text, start, "$") {
			rest := strings.TrimLeft(text[at+1:], ascii.Digits)
			span := source.Span{Start: at, End: len(text) - len(rest)}
			isPrice := len(rest) > 1 && (rest[0] == '.' || rest[0] == ',') && ascii.IsDigit(rest[1])
			if span.End == at+1 || isPrice || ascii.StartsWord(rest) || strings.HasSuffix(text[:at], `\`) ||
				isPrintedByAwk(text, at) && target.Has(schema.SparesAwkPrint) {
				continue
			}
			if position, err := strconv.Atoi(text[at+1 : span.End]); err == nil && !yield(span, position) {
				return
			}
		}
	}
}

// isPrintedByAwk recognises a field of awk '{print $1, $2}', with no option but -F. Any other program is not spared.
func isPrintedByAwk(text string, at int) bool {
	const fields, reach = "$, " + ascii.Digits, 200
	before, after := text[max(0, at-reach):at], text[at:min(len(text), at+reach)]
	before, prints := strings.CutSuffix(strings.TrimRight(before, fields), "print")
	before, opens := strings.CutSuffix(strings.TrimRight(before, " "), " '{")
	name := strings.LastIndex(before, "awk") + len("awk")
	if !prints || !opens || name < len("awk") || !strings.HasPrefix(strings.TrimLeft(after, fields), "}'") {
		return false
	}
	isAwk := func(program string) bool { return endsInWord(before[:name], program) }
	option := strings.Trim(before[name:], " ")
	separator, hasOption := strings.CutPrefix(option, "-F")
	return slices.ContainsFunc([]string{"awk", "gawk", "mawk", "nawk"}, isAwk) &&
		(option == "" || hasOption && isPlainSeparator(strings.TrimLeft(separator, " ")))
}

// isPlainSeparator takes one word without a variable, in quotes or not.
func isPlainSeparator(word string) bool {
	if len(word) > 1 && (word[0] == '\'' || word[0] == '"') && word[len(word)-1] == word[0] {
		return !strings.ContainsAny(word[1:len(word)-1], "$\n"+word[:1])
	}
	return word != "" && !strings.ContainsAny(word, "$\n '\"")
}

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
