// Package claudeargs reads the input claude_args as anthropics/claude-code-action does. That looks like a shell's
// reading, but there are no operators, every variable is empty, and a comment runs to the end of the last line.
package claudeargs

import (
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
)

// Word is an argument without its quotes.
type Word struct {
	Text string
	// offsets has the place in the input of each byte of Text.
	offsets []int
}

// Locate returns the place in the input of a part of the word's text.
func (w Word) Locate(part source.Span) source.Span {
	start := w.offsets[min(part.Start, len(w.offsets)-1)]
	if part.End <= part.Start {
		return source.Span{Start: start, End: start}
	}
	return source.Span{Start: start, End: w.offsets[part.End-1] + 1}
}

// Args is the input as the action reads it.
type Args struct {
	// Words leaves out those that are empty, which the action skips.
	Words []Word
	// Comment runs from a "#" outside quotes to the end of the input, or is empty.
	Comment source.Span
	// Variables are those that the action replaces by nothing.
	Variables []source.Span
}

// Values lists the words that follow each use of one of the flags, or its "=", up to the next flag.
func (a *Args) Values(flags ...string) (values []Word) {
	taking := false
	for _, word := range a.Words {
		if strings.HasPrefix(word.Text, "--") {
			flag, value, _ := strings.Cut(word.Text, "=")
			taking = slices.Contains(flags, flag)
			// The action passes the joined form on as it is, so those servers are not among the ones that it merges.
			if taking && value != "" && flag != "--mcp-config" {
				values = append(values, Word{value, word.offsets[len(flag)+1:]})
			}
		} else if taking {
			values = append(values, word)
		}
	}
	return values
}

// Parse splits the input. A quote without a partner only ends the word before it.
func Parse(input string) *Args {
	p := &parser{text: withoutCommentLines(input)}
	for ; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '#':
			p.Comment = source.Span{Start: p.at, End: len(p.text)}
			p.at = len(p.text)
		case c == '"', c == '\'':
			p.quoted(c)
		case c == '\\' && p.at+1 < len(p.text) && p.text[p.at+1] != '\n' && p.text[p.at+1] != '\r':
			p.at++
			p.keep()
		case c == '$':
			p.variable()
		case c <= ' ', c == '\\':
			p.endWord()
		default:
			p.keep()
		}
	}
	p.endWord()
	return &p.Args
}

// withoutCommentLines blanks each line that starts with "#", also within quotes.
func withoutCommentLines(input string) string {
	var text strings.Builder
	for line := range strings.Lines(input) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			line = strings.Repeat(" ", len(line))
		}
		text.WriteString(line)
	}
	return text.String()
}

type parser struct {
	Args
	text    string
	at      int
	word    []byte
	offsets []int
}

func (p *parser) keep() {
	p.word = append(p.word, p.text[p.at])
	p.offsets = append(p.offsets, p.at)
}

func (p *parser) endWord() {
	if len(p.word) > 0 {
		p.Words = append(p.Words, Word{string(p.word), p.offsets})
	}
	p.word, p.offsets = nil, nil
}

func (p *parser) quoted(quote byte) {
	if strings.IndexByte(p.text[p.at+1:], quote) < 0 {
		p.endWord()
		return
	}
	for p.at++; p.at < len(p.text) && p.text[p.at] != quote; p.at++ {
		switch rest := p.text[p.at:]; {
		case quote == '\'':
			p.keep()
		case rest[0] == '$':
			p.variable()
		case len(rest) > 1 && rest[0] == '\\' && strings.IndexByte(`"\$`, rest[1]) >= 0:
			p.at++
			p.keep()
		default:
			p.keep()
		}
	}
}

// variable skips $NAME or ${NAME}. Any other "$" is text.
func (p *parser) variable() {
	rest := p.text[p.at+1:]
	length := ascii.Skip(rest, 0, ascii.Lower+ascii.Upper+ascii.Digits+"_")
	if strings.HasPrefix(rest, "{") {
		const longestName = 200
		length = strings.IndexByte(rest[:min(len(rest), longestName)], '}') + 1
	}
	if length == 0 {
		p.keep()
		return
	}
	p.Variables = append(p.Variables, source.Span{Start: p.at, End: p.at + 1 + length})
	p.at += length
}
