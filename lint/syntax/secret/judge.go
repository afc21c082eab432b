package secret

import (
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/variable"
)

// judgement is what the place of one value hides of it.
type judgement struct {
	// certain parts are never shown, and private ones only as the culprit of a finding.
	certain, private []source.Span
	// text is the value with dots for its variables, which always stay visible.
	text      string
	variables []source.Span
}

func judge(place Context, name, text string) judgement {
	if !place.hides() {
		return judgement{}
	}
	j := judgement{text: text}
	uses := variablesIn(text)
	blanks := make([]source.Edit, len(uses))
	for i, use := range uses {
		if use.Default != "" && use.Form != variable.Nested {
			fallback := source.Span{Start: use.Span.End - 1 - len(use.Default), End: use.Span.End - 1}
			j.value(Variable, moreTelling(name, use.Name), fallback)
		}
		blanks[i] = source.Edit{Span: use.Span, Text: strings.Repeat(".", use.Span.End-use.Span.Start)}
	}
	if len(blanks) > 0 {
		j.text = source.Apply(text, blanks)
	}
	for _, use := range uses {
		j.variables = append(j.variables, use.Span)
	}
	j.value(place, name, source.Span{End: len(text)})
	return j
}

func moreTelling(name, other string) string {
	if isSecretName(name) {
		return name
	}
	return other
}

// variablesIn lists the variables of a value, and the expressions of a GitHub workflow, in order.
func variablesIn(text string) (uses []variable.Reference) {
	for done := 0; done < len(text); {
		plain, rest, _ := strings.Cut(text[done:], "${{")
		expression, _, closed := strings.Cut(rest, "}}")
		if !closed {
			plain = text[done:]
		}
		for _, use := range variable.Scan(plain) {
			use.Span = use.Span.Shift(done)
			if isVariable(text, use) {
				uses = append(uses, use)
			}
		}
		done += len(plain)
		if closed {
			span := source.SpanAt(done, len("${{}}")+len(expression))
			uses = append(uses, variable.Reference{Span: span})
			done = span.End
		}
	}
	return uses
}

// isVariable tells a variable from a dollar or percent sign within a password.
func isVariable(text string, use variable.Reference) bool {
	if use.Form != variable.Bare && use.Form != variable.Percent {
		return use.Form != variable.Substitution
	}
	const separators = ` :;=,/\"'@`
	startsWord := use.Span.Start == 0 || strings.IndexByte(separators, text[use.Span.Start-1]) >= 0
	endsWord := use.Span.End == len(text) || strings.IndexByte(separators, text[use.Span.End]) >= 0
	return startsWord && endsWord && !hasScrambled(use.Name) && (isUpperSnake(use.Name) || isProse(use.Name))
}

func (j *judgement) value(place Context, name string, span source.Span) {
	span.Start = (&scanner{text: j.text}).afterScheme(span.Start, span.End)
	switch text := span.In(j.text); {
	case place == Address:
		j.address(span)
	case isSecretName(name) && !isFlag(text):
		j.underSecretName(span)
	case place == Argument && !isPlainPath(text), strings.HasPrefix(text, "-"):
		for _, word := range split(j.text, span, isSpace) {
			name = j.argument(name, word)
		}
	case name == "" && assignedName(text) != "":
		j.argument("", span)
	default:
		j.word(place, name, span)
	}
}

// argument judges one word of a command line, and returns the name that it gives to the next.
func (j *judgement) argument(name string, span source.Span) (next string) {
	text := span.In(j.text)
	own := leadingName(text)
	if own == "" || isSecretName(name) && !isFlag(text) {
		own = name
	} else if span.Start += len(own); span.Start == span.End {
		return own
	} else if !strings.HasPrefix(own, "-") {
		name = own
	}
	switch {
	case isScheme(text):
		return "authorization"
	case isSecretName(own):
		j.underSecretName(span)
	case name == own && strings.HasSuffix(own, "=") && !strings.HasPrefix(own, "-"):
		j.word(Variable, own, span)
	default:
		j.word(Argument, own, span)
	}
	return ""
}

func (j *judgement) underSecretName(span source.Span) {
	switch text := span.In(j.text); {
	case isSwitch(text), isPlainPath(text) && !hasScrambled(text):
	case hasScheme(text):
		j.address(span)
	case strings.HasPrefix(text, "$("), isVariableName(text), IsPlaceholder(text) && !isMixed(text):
		j.keep(&j.private, span)
	default:
		j.keep(&j.certain, span)
	}
}

func (j *judgement) word(place Context, name string, span source.Span) {
	switch text := span.In(j.text); {
	case hasScheme(text):
		j.address(span)
	case isPlainPath(text):
		j.scrambledSegments(&j.private, span)
	case isLogin(text):
		j.address(span)
	case isHarmless(place, name, text):
	case hasScrambled(text), hasLongNumber(text):
		j.keep(&j.certain, span)
	default:
		j.keep(&j.private, span)
	}
}

// address leaves visible where a URL leads, and hides what could let one in.
func (j *judgement) address(span source.Span) {
	if scheme, _, found := strings.Cut(span.In(j.text), "://"); found {
		span.Start += len(scheme) + len("://")
	}
	if login := span.In(j.text)[:loginLength(span.In(j.text))]; login != "" {
		if user, _, hasPassword := strings.Cut(login, ":"); hasPassword {
			j.underSecretName(source.Span{Start: span.Start + len(user) + 1, End: span.Start + len(login)})
		} else if user != "git" {
			j.word(Variable, "", source.SpanAt(span.Start, len(login)))
		}
		span.Start += len(login)
	}
	for i, part := range split(j.text, span, endsParameter) {
		name, _, assigned := strings.Cut(part.In(j.text), "=")
		switch {
		case i == 0:
			host, _, _ := strings.Cut(part.In(j.text), "/")
			j.scrambledSegments(&j.certain, source.Span{Start: part.Start + len(host), End: part.End})
		case assigned && IsParameter(name):
			j.underSecretName(source.Span{Start: part.Start + len(name) + 1, End: part.End})
		case assigned:
			j.word(Variable, name, source.Span{Start: part.Start + len(name) + 1, End: part.End})
		default:
			j.word(Variable, "", part)
		}
	}
}

func endsParameter(c byte) bool { return strings.IndexByte("?&;# ", c) >= 0 }

func (j *judgement) scrambledSegments(into *[]source.Span, path source.Span) {
	for _, segment := range split(j.text, path, func(c byte) bool { return c == '/' || c == '\\' }) {
		if hasScrambled(segment.In(j.text)) {
			j.keep(into, segment)
		}
	}
}

// keep adds what stands between the variables of a span.
func (j *judgement) keep(into *[]source.Span, span source.Span) {
	for _, part := range without(span, j.variables) {
		if !ascii.Only(part.In(j.text), ` .,:;=/\-_@*|&<>{}"'`) {
			*into = append(*into, part)
		}
	}
}

// isSecretName is IsName with the short names that only a place makes telling.
func isSecretName(name string) bool {
	switch last := lastWord(name); last {
	case "pin", "pw", "otp", "salt", "seed":
		return true
	default:
		return (last == "key" || isSecretWord(last)) && IsName(name)
	}
}

func hasScheme(text string) bool {
	scheme, _, found := strings.Cut(text, "://")
	return found && ascii.IsName(scheme, "+:.-") && !hasScrambled(scheme)
}

// loginLength is the length of the "user:password" before the host of a URL. People leave "/" and "#" in it unescaped.
func loginLength(rest string) int {
	authority := rest
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		authority = rest[:end]
	}
	if end := strings.LastIndexByte(authority, '@'); end >= 0 {
		return end
	}
	_, port, found := strings.Cut(authority, ":")
	if found && !ascii.Only(port, ascii.Digits+".") && authority[0] != '[' {
		return max(strings.IndexByte(rest, '@'), 0)
	}
	return 0
}
