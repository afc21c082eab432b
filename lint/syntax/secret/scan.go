package secret

import (
	"cmp"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/address"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
)

// lookahead bounds what is read of a value before it is judged, which keeps the scan linear.
const lookahead = 256

// The bytes that end a value without quotes.
const (
	valueEnds     = " \t\r\n\"'`"
	parameterEnds = valueEnds + "&#"
)

// mode says how readily a scanner finds.
type mode uint8

const (
	masking  mode = iota // in doubt it finds
	asStored             // as masking did in the first release; this must never find more or less
	strict               // only what is very probably real
)

// scanner walks a text word by word.
type scanner struct {
	text  string
	mode  mode
	found []source.Span
}

func (s *scanner) scan() []source.Span {
	for at := 0; at < len(s.text); {
		if !isWordByte(s.text[at]) {
			at++
			continue
		}
		if end, isIdle := s.idleWord(at); isIdle {
			at = end
			continue
		}
		word := source.Span{Start: at, End: s.skip(at, isWordByte)}
		at = word.End
		if span := s.secretAt(word); span.End > span.Start {
			s.found = append(s.found, span)
			at = max(at, span.End)
		}
	}
	return s.found
}

// idleWord passes over most of any text quickly: a plain word that neither is a secret nor stands before one.
func (s *scanner) idleWord(start int) (end int, isIdle bool) {
	text := s.text
	for end = start + 1; end < len(text) && ascii.IsLower(text[end]); {
		end++
	}
	if !ascii.IsLetter(text[start]) || end+1 >= len(text) {
		return end, false
	}
	switch text[end] {
	case '\n', '\r', ',', ';', '(', ')', '[', ']', '*', '`', '/':
		return end, true
	case ' ':
		next := text[end+1]
		mayAssign := next == ':' || next == '=' || isBlank(next)
		return end, !mayAssign && !isScheme(text[start:end])
	}
	return end, false
}

// scanUnder takes the whole text as the value of a name.
func (s *scanner) scanUnder(name string) []source.Span {
	if s.announcesSecret(classify(name)) {
		if span := s.literal(source.Span{End: len(s.text)}); s.isSecret(span) {
			return []source.Span{span}
		}
	}
	return s.scan()
}

// secretAt returns the secret that a word is or announces, or an empty span.
func (s *scanner) secretAt(word source.Span) source.Span {
	if span := s.token(word); span.End > 0 {
		return span
	}
	switch text, rest := word.In(s.text), s.text[word.End:]; {
	case strings.HasSuffix(text, "-----BEGIN"):
		return s.privateKey(word.End)
	case strings.HasPrefix(rest, "://"):
		return s.userinfo(word.End + len("://"))
	case isScheme(text) && strings.HasPrefix(rest, " "):
		// These words are also prose, so what follows must not be.
		if span := s.value(s.skip(word.End, isBlank), valueEnds); !isProse(span.In(s.text)) {
			return span
		}
		return source.Span{}
	}
	if span := s.passwordOption(word); span.End > span.Start {
		return span
	}
	if span := s.unusual(word); span.End > span.Start {
		return span
	}
	if span := s.named(word); span.End > span.Start || s.mode == strict {
		return span
	}
	return s.generated(word)
}

// unusual reads the values that a name does not announce in the usual way.
func (s *scanner) unusual(word source.Span) source.Span {
	if s.mode != masking || !s.has(word.End, ":") && !s.has(word.End, "=") {
		return source.Span{}
	}
	at := s.skip(word.End+1, isBlank)
	switch name := word.In(s.text); {
	case strings.EqualFold(name, "cookie") && !s.has(at, `"`):
		return s.value(at, "\"'\r\n")
	case strings.EqualFold(name, "pwd") && strings.HasSuffix(strings.TrimRight(s.text[:word.Start], " "), ";"):
		return s.value(at, valueEnds+";")
	case s.has(word.End, ":") && at == word.End+1:
		// The login of a database, as in user:password@tcp(host).
		rest := s.text[at:s.valueEnd(at, min(at+lookahead, len(s.text)), valueEnds)]
		end := max(strings.LastIndexByte(rest, '@'), 0)
		isPassword := anyof.Prefix(rest[end:], "@tcp(", "@unix(") || hasScrambled(rest[:end])
		if end > 0 && isPassword && !isReference(rest[:end]) {
			return source.SpanAt(at, end)
		}
	}
	return source.Span{}
}

// generated is the word if it is a key of no known make. A flag of one letter may stand before it.
func (s *scanner) generated(word source.Span) source.Span {
	if s.mode == masking && word.End-word.Start > len("-p") && s.has(word.Start, "-") && !s.has(word.Start, "--") {
		word.Start += len("-p")
	}
	if text := word.In(s.text); isGeneratedKey(text) || s.mode == masking && isGeneratedPassword(text) {
		return word
	}
	return source.Span{}
}

// named reads the value of `name: x`, `"name": "x"`, `NAME=x`, `--name x` and `"--name", "x"`.
func (s *scanner) named(word source.Span) source.Span {
	name := word.In(s.text)
	at := s.skip(s.skip(word.End, isQuoting), isBlank)
	assigned := s.has(at, ":") || s.has(at, "=")
	if s.lacksColon(word, at) {
		return s.value(at, valueEnds)
	}
	if !assigned && (name[0] != '-' || at == len(s.text)) {
		return source.Span{}
	}
	inQuery := word.Start > 0 && strings.IndexByte("?&", s.text[word.Start-1]) >= 0
	switch {
	case inQuery && assigned && IsParameter(name):
		return s.value(at+1, parameterEnds)
	case name == "-u" || name == "--user":
		return s.login(s.nextArgument(at))
	case !s.announcesSecret(classify(name)):
		return source.Span{}
	case s.mode == strict && s.has(at, ":") && strings.HasSuffix(s.text[:word.Start], "env."): // a ? env.TOKEN : b
		return source.Span{}
	case s.has(at, ":-") && strings.HasSuffix(s.text[:word.Start], "${"):
		return s.value(at+len(":-"), "}\r\n\"")
	case assigned:
		return s.assignedValue(word, s.skip(at+1, isSpace))
	}
	at = s.nextArgument(at)
	if s.has(s.skip(at, isQuoting), "-") {
		return source.Span{}
	}
	span := s.value(at, valueEnds)
	if s.mode == masking && !isFlagsValue(name, s.text[at:], span.In(s.text)) {
		return source.Span{}
	}
	return span
}

// isFlagsValue is false for an operator of the shell, and for what follows a switch such as --passWithNoTests.
func isFlagsValue(flag, rest, value string) bool {
	if anyof.Prefix(rest, "|", "&", ";", ">", "<", "1>", "2>") {
		return false
	}
	return IsName(flag) || !isProse(value) && !isFileName(value)
}

// lacksColon recognises the broken JSON `"API_KEY" "x"`, whose second string opens at next.
func (s *scanner) lacksColon(name source.Span, next int) bool {
	return s.mode != strict && s.has(name.End, `" `) && s.has(next, `"`) && classify(name.In(s.text)) == certain
}

// assignedValue reads a value that only quotes carry over to a later line.
func (s *scanner) assignedValue(name source.Span, at int) source.Span {
	if at == len(s.text) || strings.Contains(s.text[name.End:at], "\n") && !isQuoting(s.text[at]) {
		return source.Span{}
	}
	if s.mode != strict && s.has(at, "[") && isUpperSnake(name.In(s.text)) {
		at = s.skip(at+1, isSpace) // a variable's value, put in a list by mistake
	}
	if before := s.text[:name.Start]; strings.HasSuffix(before, ";") {
		return s.value(at, valueEnds+";")
	}
	return s.value(at, valueEnds)
}

// nextArgument skips what parts two arguments in a shell line, a JSON list or a YAML list.
func (s *scanner) nextArgument(at int) int {
	at = s.skip(at, func(c byte) bool { return isSpace(c) || c == ',' })
	if s.has(at, "- ") {
		return s.skip(at+1, isBlank)
	}
	return at
}

// value reads a value up to its closing quote, or else to one of ends, and returns it if it is a secret.
func (s *scanner) value(at int, ends string) source.Span {
	if opened := s.skip(at, isQuoting); opened > at {
		opening := s.text[at:opened]
		quote := strings.TrimLeft(opening, `\`)
		if len(quote) != 1 {
			return source.Span{} // an empty string
		}
		at = opened
		ends = quote + "\r\n"
		if len(opening) > 1 {
			ends += `\`
		}
	} else if s.has(at, "{") || s.has(at, "[") || s.has(at, ",") {
		return source.Span{}
	}
	at = s.afterScheme(at, len(s.text))
	limit := min(at+lookahead, len(s.text))
	read := source.Span{Start: at, End: s.valueEnd(at, limit, ends)}
	span := s.literal(read)
	if !s.isSecret(span) {
		return source.Span{}
	}
	if span.End == limit {
		span.End = s.valueEnd(at, len(s.text), ends)
	}
	return span
}

func (s *scanner) valueEnd(at, limit int, ends string) int {
	inQuotes := !strings.Contains(ends, " ")
	for ; at < limit && strings.IndexByte(ends, s.text[at]) < 0; at++ {
		if s.text[at] != '\\' || at+1 == limit {
			continue
		}
		if !inQuotes && strings.IndexByte(`"n`, s.text[at+1]) >= 0 {
			break // the value stands inside a JSON string
		}
		if !isSpace(s.text[at+1]) {
			at++
		}
	}
	return at
}

// afterScheme skips the "Bearer " of a header's value.
func (s *scanner) afterScheme(at, end int) int {
	first, _, found := strings.Cut(s.text[at:min(end, at+len("bearer "))], " ")
	if found && (isScheme(first) || strings.EqualFold(first, "token")) {
		return at + len(first) + 1
	}
	return at
}

// literal narrows a value to what may be secret in it: neither the scheme nor the variable around a default.
func (s *scanner) literal(span source.Span) source.Span {
	span.Start = s.afterScheme(span.Start, span.End)
	text := span.In(s.text)
	before, _, found := strings.Cut(text, ":-")
	if found && strings.HasPrefix(text, "${") && strings.HasSuffix(text, "}") {
		return source.Span{Start: span.Start + len(before) + len(":-"), End: span.End - 1}
	}
	return span
}

// userinfo reads the password of a URL, or a user name that is a key by itself.
func (s *scanner) userinfo(at int) source.Span {
	authority := s.text[at:s.skip(at, func(c byte) bool { return strings.IndexByte(valueEnds+"/", c) < 0 })]
	end := strings.LastIndexByte(authority, '@')
	if end < 0 && s.mode == masking && s.has(at+len(authority), "/") {
		authority = s.text[at:s.valueEnd(at, min(at+lookahead, len(s.text)), valueEnds)]
		end = cmp.Or(loginLength(authority), -1)
	}
	if end < 0 || s.mode == strict && address.IsLocalHost(authority[end+1:]) {
		return source.Span{}
	}
	user, password, _ := strings.Cut(authority[:end], ":")
	if span := (source.SpanAt(at, len(user))); isRandom(user) && s.isSecret(span) {
		return source.SpanAt(at, end)
	}
	colonIsInVariable := strings.Contains(user, "${") && !strings.Contains(user, "}")
	if span := (source.Span{Start: at + end - len(password), End: at + end}); !colonIsInVariable && s.isSecret(span) {
		return span
	}
	return source.Span{}
}

// login reads the password of curl's `-u user:password`.
func (s *scanner) login(at int) source.Span {
	at = s.skip(s.skip(at, isQuoting), func(c byte) bool { return isWordByte(c) || c == '.' || c == '@' })
	if !s.has(at, ":") || s.has(at+1, "/") || s.has(at+1, `\`) {
		return source.Span{}
	}
	if span := s.value(at+1, valueEnds); !ascii.Only(span.In(s.text), ascii.Digits) { // not docker's uid:gid
		return span
	}
	return source.Span{}
}

// privateKey reads the body of a PEM block, which may be cut short.
func (s *scanner) privateKey(at int) source.Span {
	label, _, closed := strings.Cut(s.text[at:min(at+lookahead, len(s.text))], "-----")
	if !closed || !strings.Contains(label, "PRIVATE KEY") {
		return source.Span{}
	}
	at += len(label) + len("-----")
	body, _, _ := strings.Cut(s.text[at:], "-----")
	body, _, _ = strings.Cut(body, `"`)
	start := at + len(body) - len(strings.TrimLeft(body, " \r\n"))
	body = strings.TrimSpace(body)
	if len(body) < randomLength {
		return source.Span{}
	}
	return source.SpanAt(start, len(body))
}

func (s *scanner) announcesSecret(name likelihood) bool {
	return name == certain || name == possible && s.mode != strict
}

func (s *scanner) isSecret(span source.Span) bool {
	value := span.In(s.text)
	isPlaceholder := IsPlaceholder(value) && (s.mode != masking || !isMixed(value))
	isOpencodeReference := s.mode != asStored && anyof.Substring(value, "{env:", "{file:")
	return !isPlain(value) && !isPlaceholder && !isOpencodeReference && (s.mode != strict || isStrong(value))
}

func (s *scanner) has(at int, prefix string) bool { return strings.HasPrefix(s.text[at:], prefix) }

func (s *scanner) skip(at int, over func(byte) bool) int {
	for at < len(s.text) && over(s.text[at]) {
		at++
	}
	return at
}

func isScheme(word string) bool {
	return word != "" && word[0]|0x20 == 'b' && (strings.EqualFold(word, "bearer") || strings.EqualFold(word, "basic"))
}

func isWordByte(c byte) bool { return ascii.IsWord(c) || c == '-' }
func isBlank(c byte) bool    { return c == ' ' || c == '\t' }
func isSpace(c byte) bool    { return isBlank(c) || c == '\r' || c == '\n' }
func isQuoting(c byte) bool  { return c == '"' || c == '\'' || c == '\\' }
