package report

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcplint/lint/syntax/ascii"
)

// runnerMarker starts a command to a CI runner, anywhere in a line.
const runnerMarker = "##["

// Escape makes text safe to print. It replaces control characters, line breaks and bidirectional marks by Go escapes,
// and breaks up the markers that a CI runner reads as commands.
func Escape(text string) string {
	text = strings.ReplaceAll(text, runnerMarker, `##\[`)
	if name, isMarked := strings.CutPrefix(strings.TrimLeftFunc(text, unicode.IsSpace), "::"); isMarked &&
		name != "" && ascii.IsLetter(name[0]) {
		text = strings.Replace(text, "::", `\::`, 1)
	}
	if !strings.ContainsFunc(text, isControl) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if isControl(r) && r != utf8.RuneError {
			out.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isControl(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' && r != '\t' || r == 0x7f
	}
	isInvisible := r == '\u200b' || r == '\u2060' || r == '\ufeff' // joiners stay, since words and emoji need them
	return r == utf8.RuneError || isInvisible || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// escapingWriter applies Escape's protections to encoded JSON. It relies on the encoder never splitting a string
// between two writes.
type escapingWriter struct{ out io.Writer }

func (w escapingWriter) Write(data []byte) (int, error) {
	needsEscape := func(r rune) bool { return r > '~' && r != utf8.RuneError && isControl(r) }
	rest := bytes.ReplaceAll(data, []byte(runnerMarker), []byte(`##\u005b`))
	var escaped []byte
	for at := bytes.IndexFunc(rest, needsEscape); at >= 0; at = bytes.IndexFunc(rest, needsEscape) {
		r, size := utf8.DecodeRune(rest[at:])
		escaped, rest = fmt.Appendf(escaped, `%s\u%04x`, rest[:at], r), rest[at+size:]
	}
	_, err := w.out.Write(append(escaped, rest...))
	return len(data), err
}
