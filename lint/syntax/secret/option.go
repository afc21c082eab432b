package secret

import (
	"slices"
	"strings"

	"mcplint/lint/source"
)

// passwordOptions are the options of one letter by which well-known programs take a password. Remembered approvals
// are full of them.
var passwordOptions = [...]struct {
	program, option string
	// joined means that a word after a space is no password.
	joined bool
}{
	{"mysql", "-p", true}, {"mysqldump", "-p", true}, {"mariadb", "-p", true}, {"sshpass", "-p", false},
	{"mongosh", "-p", false}, {"login", "-p", false}, {"redis-cli", "-a", false}, {"sqlcmd", "-P", false},
}

// passwordOption reads the value of such an option, where the program has not been given it before.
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
