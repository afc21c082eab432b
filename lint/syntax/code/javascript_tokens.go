package code

import (
	"errors"
	"io"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// withoutShebang returns the text as the library's input. Its lexer does not know "#!", so that becomes a comment.
func withoutShebang(text string) *parse.Input {
	data := append(make([]byte, 0, len(text)+1), text...)
	if strings.HasPrefix(text, "#!") {
		copy(data, "//")
	}
	return parse.NewInputBytes(data)
}

func (p *jsParser) lex() {
	input := withoutShebang(p.text)
	lexer, newline := js.NewLexer(input), false
	for {
		start := input.Offset()
		kind, _ := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && p.allowsRegexp(newline) {
			kind, _ = lexer.RegExp()
		}
		end, first := input.Offset(), len(p.tokens)
		switch {
		case kind == js.WhitespaceToken, kind == js.CommentToken:
			continue
		case kind == js.LineTerminatorToken, kind == js.CommentLineTerminatorToken:
			newline = true
			continue
		case kind == js.ErrorToken && start >= len(p.text) && errors.Is(lexer.Err(), io.EOF):
			p.finish()
			return
		case strings.HasPrefix(p.text[min(start, len(p.text)):], "@"): // a decorator
			panic(unsupported{})
		case kind == js.ErrorToken, end > len(p.text), end <= start:
			p.failAt(start, start+1, "the string, pattern or comment is never closed, or a character is not allowed")
		case js.IsIdentifierName(kind), kind == js.PrivateIdentifierToken:
			p.add(nameToken, start, end)
		case kind == js.StringToken:
			p.add(stringToken, start, end)
		case kind == js.RegExpToken:
			p.add(regexpToken, start, end)
		case js.IsNumeric(kind):
			p.add(numberToken, start, end)
		case js.IsPunctuator(kind):
			p.add(operatorToken, start, end)
		default:
			p.addTemplate(kind, start, end)
		}
		p.tokens[first].afterNewline, newline = newline, false
	}
}

// addTemplate splits a part of a template into what opens it, its text, and what closes it.
func (p *jsParser) addTemplate(kind js.TokenType, start, end int) {
	if kind == js.TemplateToken || kind == js.TemplateStartToken {
		p.add(templateToken, start, start+1)
	} else {
		p.add(operatorToken, start, start+1)
	}
	if kind == js.TemplateToken || kind == js.TemplateEndToken {
		p.add(pieceToken, start+1, max(start+1, end-1))
		p.add(templateEndToken, end-1, end)
	} else {
		p.add(pieceToken, start+1, end-len("${"))
		p.add(operatorToken, end-len("${"), end)
	}
}

// allowsRegexp reports whether a "/" after the tokens so far starts a regular expression.
func (p *jsParser) allowsRegexp(afterNewline bool) bool {
	if len(p.tokens) == 0 {
		return true
	}
	last := len(p.tokens) - 1
	switch t := p.tokens[last]; t.text {
	case "return", "typeof", "case", "in", "of", "else", "do", "void", "throw", "await", "yield":
		return last == 0 || p.tokens[last-1].text != "."
	case "]", "++", "--":
		return false
	case "}":
		return afterNewline
	case "!": // TypeScript's, after a value
		return last == 0 || p.tokens[last-1].end != t.start ||
			p.tokens[last-1].kind == operatorToken && !isClosing(p.tokens[last-1].text[0])
	case ")":
		for at := last - 1; at > 0; at-- {
			if int(p.tokens[at].closer) == last {
				return p.tokens[at-1].text == "if" || p.tokens[at-1].text == "while" || p.tokens[at-1].text == "for"
			}
		}
		return false
	default:
		return t.kind == operatorToken
	}
}
