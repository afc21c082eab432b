package matcher

import (
	"errors"
	"fmt"
	"strings"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
)

// translator rewrites a JavaScript pattern for regexp2, whose ECMAScript mode keeps much of .NET's syntax:
// it refuses what JavaScript refuses, and spells out the escapes that the two read differently.
type translator struct {
	rest string
	out  strings.Builder
	// groups holds, for each open group, whether it can be repeated.
	groups      []bool
	repeatable  bool
	namesGroups bool
}

func translate(text string) (string, error) {
	t := translator{rest: text, namesGroups: hasNamedGroup(text)}
	for t.rest != "" {
		if err := t.step(); err != nil {
			return "", err
		}
	}
	if len(t.groups) > 0 {
		return "", errors.New("a ( is never closed")
	}
	return t.out.String(), nil
}

func hasNamedGroup(text string) bool {
	return strings.Count(text, "(?<") > strings.Count(text, "(?<=")+strings.Count(text, "(?<!")
}

// emit consumes length bytes and writes text in their place.
func (t *translator) emit(length int, text string) {
	t.out.WriteString(text)
	t.rest = t.rest[length:]
}

func (t *translator) keep(length int) { t.emit(length, t.rest[:length]) }

func (t *translator) step() error {
	if length := quantifierLength(t.rest); length > 0 {
		if !t.repeatable {
			return fmt.Errorf("%s has nothing to repeat", t.rest[:length])
		}
		t.repeatable = false
		if strings.HasPrefix(t.rest[length:], "?") { // a lazy quantifier
			length++
		}
		t.keep(length)
		return nil
	}
	t.repeatable = true
	switch t.rest[0] {
	case '\\':
		t.repeatable = !strings.HasPrefix(t.rest, `\b`) && !strings.HasPrefix(t.rest, `\B`)
		return t.escape(false)
	case '[':
		return t.class()
	case '(':
		t.repeatable = false
		return t.open()
	case ')':
		if len(t.groups) == 0 {
			return errors.New("a ) closes nothing")
		}
		t.repeatable, t.groups = t.groups[len(t.groups)-1], t.groups[:len(t.groups)-1]
	case '|', '^', '$':
		t.repeatable = false
	}
	t.keep(1)
	return nil
}

// quantifierLength measures the *, +, ?, {n}, {n,} or {n,m} that starts the text, if any.
func quantifierLength(text string) int {
	if strings.IndexByte("*+?", text[0]) >= 0 {
		return 1
	}
	if len(text) < 2 || text[0] != '{' || !ascii.IsDigit(text[1]) {
		return 0
	}
	rest := strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(text[1:], ascii.Digits), ","), ascii.Digits)
	if !strings.HasPrefix(rest, "}") {
		return 0
	}
	return len(text) - len(rest) + 1
}

func (t *translator) open() error {
	options, special := strings.CutPrefix(t.rest, "(?")
	lookbehind := special && anyof.Prefix(options, "<=", "<!")
	t.groups = append(t.groups, !lookbehind)
	flags := ascii.Skip(options, 0, "ims-")
	name, _, named := strings.Cut(options, ">")
	switch {
	case !special:
		t.keep(1)
	case lookbehind:
		t.keep(len("(?<="))
	case strings.HasPrefix(options, "="), strings.HasPrefix(options, "!"):
		t.keep(len("(?="))
	case strings.HasPrefix(options[flags:], ":") && options[:flags] != "-":
		t.keep(len("(?:") + flags)
	case named && isGroupName(name):
		t.keep(len("(?>") + len(name))
	default:
		return errors.New("JavaScript has no group that starts like this (?")
	}
	return nil
}

// isGroupName reports whether text is "<" and a valid name for a group.
func isGroupName(text string) bool {
	name, opened := strings.CutPrefix(text, "<")
	return opened && name != "" && !ascii.IsDigit(name[0]) && !strings.ContainsAny(name, "-<()|*+?.[] ")
}

func (t *translator) class() error {
	switch {
	case strings.HasPrefix(t.rest, "[]"):
		t.emit(len("[]"), `[^\s\S]`)
		return nil
	case strings.HasPrefix(t.rest, "[^]"):
		t.emit(len("[^]"), `[\s\S]`)
		return nil
	}
	for t.keep(1); t.rest != ""; {
		switch t.rest[0] {
		case ']':
			t.keep(1)
			return nil
		case '[':
			t.emit(1, `\[`)
		case '\\':
			if err := t.escape(true); err != nil {
				return err
			}
		default:
			t.keep(1)
		}
	}
	return errors.New("a [ is never closed")
}

// escape drops the backslash from what means nothing special in JavaScript, such as \A, \z and \p.
func (t *translator) escape(inClass bool) error {
	if len(t.rest) < 2 {
		return errors.New(`it ends in \`)
	}
	letter, after := t.rest[1], t.rest[2:]
	switch {
	case letter == 'c' && (after == "" || !ascii.IsLetter(after[0])):
		t.emit(1, `\\`)
	case letter == 'x' && !startsWithHex(after, 2), letter == 'u' && !startsWithHex(after, 4),
		letter == 'k' && !t.namesGroups, letter == 'B' && inClass,
		ascii.IsLetter(letter) && strings.IndexByte("bBcdDfknrsStuvwWx", letter) < 0,
		letter == '_', letter == '<', letter == '\'', letter >= 0x80:
		t.emit(2, t.rest[1:2])
	default:
		t.keep(2)
	}
	return nil
}

func startsWithHex(text string, digits int) bool {
	return len(text) >= digits && ascii.Only(text[:digits], ascii.Hex)
}
