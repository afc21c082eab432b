package doc

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
)

// wordToken is the kind of a string or a bare word. Punctuation is its own kind, but TOML's "=" is a
// colon. Zero is the end.
const wordToken = 'w'

type token struct {
	kind byte
	// span includes the quotes, and word does not.
	span, word source.Span
	atCursor   bool
}

func (t token) startsValue() bool { return t.kind == wordToken || t.kind == '{' || t.kind == '[' }

func (t token) decode(text string) string {
	if raw := t.span.In(text); strings.HasPrefix(raw, `"`) && strings.Contains(raw, `\`) {
		if decoded, err := jsontext.AppendUnquote(nil, `"`+t.word.In(text)+`"`); err == nil {
			return string(decoded)
		}
	}
	return t.word.In(text)
}

// tokenize splits the text from start on. A cursor between tokens becomes an empty word.
func tokenize(text string, start, cursor int, style Style) []token {
	var tokens []token
	expected := true
	for at := start; ; {
		gap := source.Span{Start: at, End: ascii.Skip(text, at, whitespace)}
		next := scanToken(text, gap.End, cursor, style)
		next.atCursor = next.atCursor && expected
		if expected && gap.Contains(cursor) && !next.atCursor && next.kind != ':' {
			tokens = append(tokens, bareWord(cursor, cursor, cursor))
		}
		at = next.span.End
		if at == gap.End {
			return tokens
		}
		if next.kind != 0 {
			tokens = append(tokens, next)
		}
		expected = cursor > at || cursor == at && strings.IndexByte("{[,:", next.kind) >= 0
	}
}

// scanToken reads the token at start. A comment has no kind.
func scanToken(text string, start, cursor int, style Style) token {
	rest := text[start:]
	switch {
	case rest == "":
		return token{span: source.Span{Start: start, End: start}}
	case style == JSON && anyof.Prefix(rest, "//", "/*"):
		return token{span: commentRun(text, start)}
	case style != JSON && rest[0] == '#':
		return token{span: restOfLine(text, start)}
	case style == Inline && rest[0] == '=':
		return token{kind: ':', span: source.SpanAt(start, 1)}
	case strings.IndexByte("{}[],:", rest[0]) >= 0:
		return token{kind: rest[0], span: source.SpanAt(start, 1)}
	case rest[0] == '"', rest[0] == '\'' && style != JSON:
		return quotedWord(text, start, cursor)
	}
	end := start + 1
	for end < len(text) && !endsBareWord(text[end:], style) {
		end++
	}
	return bareWord(start, start+len(strings.TrimRight(text[start:end], " \t")), cursor)
}

func endsBareWord(rest string, style Style) bool {
	switch style {
	case JSON:
		return strings.IndexByte(`{}[],:"`+whitespace, rest[0]) >= 0
	case Inline:
		return strings.IndexByte(`{}[],="#`+whitespace, rest[0]) >= 0
	}
	return strings.IndexByte("{}[],\r\n", rest[0]) >= 0 || isIndicator(rest, ':')
}

// isIndicator reports whether text starts with a mark of YAML's, which counts only before a space.
func isIndicator(text string, mark byte) bool {
	return text != "" && text[0] == mark && (len(text) == 1 || strings.IndexByte(whitespace, text[1]) >= 0)
}

func bareWord(start, end, cursor int) token {
	span := source.Span{Start: start, End: end}
	return token{kind: wordToken, span: span, word: span, atCursor: span.Contains(cursor)}
}

// quotedWord reads a string. One that lacks its closing quote ends at the cursor, or else with its line.
func quotedWord(text string, start, cursor int) token {
	quote, end := text[start], start+1
	for ; end < len(text) && text[end] != quote && text[end] != '\n' && text[end] != '\r'; end++ {
		if quote == '"' && anyof.Prefix(text[end:], `\"`, `\\`) {
			end++
		}
	}
	word := bareWord(start, end, cursor)
	word.word.Start++
	closed := end < len(text) && text[end] == quote
	// A quote that runs straight into more text opens the next string.
	opensNext := closed && end+1 < len(text) && strings.IndexByte(",:=]}/"+whitespace, text[end+1]) < 0
	switch {
	case word.word.Contains(cursor) && (!closed || opensNext):
		word.span.End, word.word.End = cursor, cursor
	case closed:
		word.span.End++
	}
	return word
}
