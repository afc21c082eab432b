package secret

import (
	"cmp"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/address"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
)

// passwordOptions are the one-letter options by which well-known programs take a password. Saved permission rules often
// hold them.
var passwordOptions = [...]struct {
	program, option string
	// joined means that the password must follow the option without a space.
	joined bool
}{
	{"mysql", "-p", true}, {"mysqldump", "-p", true}, {"mariadb", "-p", true}, {"sshpass", "-p", false},
	{"mongosh", "-p", false}, {"login", "-p", false}, {"redis-cli", "-a", false}, {"sqlcmd", "-P", false},
}

// passwordOption reads the value of such an option, if this is its first use in the command.
func (s *scanner) passwordOption(word source.Span) source.Span {
	for _, known := range passwordOptions {
		if s.mode == asStored || !s.has(word.Start, known.option) {
			continue
		}
		before := s.text[max(word.Start-lookahead, 0):word.Start]
		command := before[strings.LastIndexAny(before, "\n;|&(")+1:]
		words := strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(` "'/`, r) })
		program := slices.Index(words, known.program)
		if program < 0 || strings.Contains(strings.Join(words[program:], " "), " "+known.option) {
			continue
		}
		at := word.Start + len(known.option)
		if !known.joined {
			at = s.skip(at, isBlank)
		}
		span := s.value(at, valueEnds+";)")
		span.End = span.Start + len(strings.TrimSuffix(span.In(s.text), ":*"))
		return span
	}
	return source.Span{}
}

// pipedPassword reads what echo gives to sudo -S, or to a login with --password-stdin.
func (s *scanner) pipedPassword(at int) source.Span {
	line, _, _ := strings.Cut(s.text[at:min(at+lookahead, len(s.text))], "\n")
	echoed, reader, _ := strings.Cut(line, "|")
	takesPassword := strings.HasPrefix(strings.TrimSpace(reader), "sudo -S") ||
		strings.Contains(reader, "--password-stdin")
	if s.mode == asStored || !takesPassword || strings.ContainsAny(echoed, ";&") && !isQuoting(echoed[0]) {
		return source.Span{}
	}
	return s.value(at, valueEnds+"|")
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
	if span := (source.SpanAt(at, len(user))); isLongNonWord(user) && s.isSecret(span) {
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

// connectionSecret reads the secrets in cookies, in connection strings (";PWD=x") and in database logins.
func (s *scanner) connectionSecret(word source.Span) source.Span {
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
		isPassword := anyof.Prefix(rest[end:], "@tcp(", "@unix(") || hasRandomPart(rest[:end])
		if end > 0 && isPassword && !isReference(rest[:end]) {
			return source.SpanAt(at, end)
		}
	}
	return source.Span{}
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
