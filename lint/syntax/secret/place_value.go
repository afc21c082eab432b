package secret

import (
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/variable"
)

// placeCheck finds the parts of one value that are hidden because of its place.
type placeCheck struct {
	// certain and private are the two kinds of hidden part.
	certain, private []source.Span
	// text is the value with dots for its variables, which always stay visible.
	text      string
	variables []source.Span
}

// checkPlace finds the parts of a value that are hidden because of its place and its name.
func checkPlace(place Place, name, text string) placeCheck {
	if !place.hides() {
		return placeCheck{}
	}
	c := placeCheck{text: text}
	uses := variablesIn(text)
	blanks := make([]source.Edit, len(uses))
	for i, use := range uses {
		if use.Default != "" && use.Form != variable.Nested {
			fallback := source.Span{Start: use.Span.End - 1 - len(use.Default), End: use.Span.End - 1}
			c.value(Variable, preferSecretName(name, use.Name), fallback)
		}
		blanks[i] = source.Edit{Span: use.Span, Text: strings.Repeat(".", use.Span.End-use.Span.Start)}
	}
	if len(blanks) > 0 {
		c.text = source.Apply(text, blanks)
	}
	for _, use := range uses {
		c.variables = append(c.variables, use.Span)
	}
	c.value(place, name, source.Span{End: len(text)})
	return c
}

// preferSecretName returns the name if it suggests a secret, and else the other.
func preferSecretName(name, other string) string {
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
	return startsWord && endsWord && !hasRandomPart(use.Name) && (isUpperSnake(use.Name) || isProse(use.Name))
}

func (c *placeCheck) value(place Place, name string, span source.Span) {
	span.Start = (&scanner{text: c.text}).afterScheme(span.Start, span.End)
	switch text := span.In(c.text); {
	case place == Address:
		c.address(span)
	case isSecretName(name) && !isFlag(text):
		c.underSecretName(span)
	case place == Argument && !isPlainPath(text), strings.HasPrefix(text, "-"):
		for _, word := range split(c.text, span, isSpace) {
			name = c.argument(name, word)
		}
	case name == "" && assignedName(text) != "":
		c.argument("", span)
	default:
		c.word(place, name, span)
	}
}

// argument checks one word of a command line, and returns the name that it gives to the next word.
func (c *placeCheck) argument(name string, span source.Span) (next string) {
	text := span.In(c.text)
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
		c.underSecretName(span)
	case name == own && strings.HasSuffix(own, "=") && !strings.HasPrefix(own, "-"):
		c.word(Variable, own, span)
	default:
		c.word(Argument, own, span)
	}
	return ""
}

func (c *placeCheck) underSecretName(span source.Span) {
	switch text := span.In(c.text); {
	case isSwitch(text), isPlainPath(text) && !hasRandomPart(text):
	case hasScheme(text):
		c.address(span)
	case strings.HasPrefix(text, "$("), isVariableName(text), IsPlaceholder(text) && !isMixed(text):
		c.hide(&c.private, span)
	default:
		c.hide(&c.certain, span)
	}
}

func (c *placeCheck) word(place Place, name string, span source.Span) {
	switch text := span.In(c.text); {
	case hasScheme(text):
		c.address(span)
	case isPlainPath(text):
		c.hideRandomSegments(&c.private, span)
	case isLogin(text):
		c.address(span)
	case isHarmless(place, name, text):
	case hasRandomPart(text), hasLongNumber(text):
		c.hide(&c.certain, span)
	default:
		c.hide(&c.private, span)
	}
}

// address hides the parts of a URL that may grant access, and leaves visible where it leads.
func (c *placeCheck) address(span source.Span) {
	if scheme, _, found := strings.Cut(span.In(c.text), "://"); found {
		span.Start += len(scheme) + len("://")
	}
	if login := span.In(c.text)[:loginLength(span.In(c.text))]; login != "" {
		if user, _, hasPassword := strings.Cut(login, ":"); hasPassword {
			c.underSecretName(source.Span{Start: span.Start + len(user) + 1, End: span.Start + len(login)})
		} else if user != "git" {
			c.word(Variable, "", source.SpanAt(span.Start, len(login)))
		}
		span.Start += len(login)
	}
	for i, part := range split(c.text, span, endsParameter) {
		name, _, assigned := strings.Cut(part.In(c.text), "=")
		switch {
		case i == 0:
			host, _, _ := strings.Cut(part.In(c.text), "/")
			c.hideRandomSegments(&c.certain, source.Span{Start: part.Start + len(host), End: part.End})
		case assigned && IsParameter(name):
			c.underSecretName(source.Span{Start: part.Start + len(name) + 1, End: part.End})
		case assigned:
			c.word(Variable, name, source.Span{Start: part.Start + len(name) + 1, End: part.End})
		default:
			c.word(Variable, "", part)
		}
	}
}

func endsParameter(c byte) bool { return strings.IndexByte("?&;# ", c) >= 0 }

func (c *placeCheck) hideRandomSegments(into *[]source.Span, path source.Span) {
	for _, segment := range split(c.text, path, func(c byte) bool { return c == '/' || c == '\\' }) {
		if hasRandomPart(segment.In(c.text)) {
			c.hide(into, segment)
		}
	}
}

// hide adds the parts of a span that are neither variables nor mere punctuation.
func (c *placeCheck) hide(into *[]source.Span, span source.Span) {
	for _, part := range without(span, c.variables) {
		if !ascii.Only(part.In(c.text), ` .,:;=/\-_@*|&<>{}"'`) {
			*into = append(*into, part)
		}
	}
}

func hasScheme(text string) bool {
	scheme, _, found := strings.Cut(text, "://")
	return found && ascii.IsName(scheme, "+:.-") && !hasRandomPart(scheme)
}
