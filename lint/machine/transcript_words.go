package machine

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/sliceutil"
)

// errorWords are those in which shells, interpreters and Claude Code tell of a failure.
const errorWords = `a access address after allowed an and any approval argument arguments attribute available bad base bash
be been bin blocked boolean by call callable can cannot char closed code column command connect connection could decode
defined denied device directory does eacces econnrefused end enoent env eof eperm err errno error exception execute exist
exists exit expected expecting failed fatal file find for format found from function got has have http import in index
input int interpreter invalid is iterate jq json last line list literal load missing module most must name named near no
node nonetype not npm null number object of on only open operand operation operator option or out output package panic
parameter parse permission permitted properties python python3 range read reading recent refused repository required
requires resolve script server set sh status str string such syntax system t the this timed timeout to token too
traceback type unbound undefined unexpected unknown usr validation value variable was with write zsh`

// withKnownWords keeps of a line only what is made of errorWords, of the names of exceptions, of small numbers and of the
// words of the texts. The rest may be from a prompt, a call or a file of secrets, as a hook often quotes its input.
func withKnownWords(line string, texts ...string) string {
	known := map[string]bool{}
	for _, text := range append(texts, errorWords) {
		for _, word := range wordsOf(text) {
			known[strings.ToLower(word)] = true
		}
	}
	isKnown := func(word string) bool {
		return known[strings.ToLower(word)] || len(word) <= 3 && ascii.Only(word, ascii.Digits)
	}
	fields := strings.Fields(regexp.MustCompile(`\x1b\[[0-9;]*m`).ReplaceAllString(line, "")) // without its colours
	for i, field := range fields {
		isException := i == 0 && anyof.Suffix(field, "Error:", "Exception:", "Error") && ascii.IsName(field, ".:")
		if !isException && !sliceutil.All(wordsOf(field), isKnown) {
			fields[i] = "…"
		}
	}
	if line = strings.Join(slices.Compact(fields), " "); line == "…" {
		return ""
	}
	return line
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}
