// Package variable reads the variables in a server entry: those that Claude Code expands,
// and those of other programs that it leaves as they are.
package variable

import (
	"strings"
	"unicode"

	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// Form is a way to write a variable.
type Form uint8

// The forms. Claude Code expands only the first three.
const (
	Braced       Form = iota + 1 // ${NAME} and ${NAME:-default}
	Nested                       // ${NAME:-${OTHER}}, which ends at the first brace
	Option                       // ${user_config.name}, which a plugin's options fill in
	Prefixed                     // ${env:NAME}, ${input:name}
	Dotted                       // ${env.NAME}, which no client expands
	Operator                     // ${NAME-x}, ${NAME:=x}, ${NAME:?x}
	Bare                         // $NAME
	Percent                      // %NAME%
	Template                     // {{NAME}}
	Substitution                 // $(command)
	Curly                        // {env:NAME}, {file:path}
)

// IsUnbraced reports whether the form lacks "${", so that ordinary text may look like it.
func (f Form) IsUnbraced() bool { return f >= Bare }

// Reference is one use of a variable.
type Reference struct {
	Form Form
	Span source.Span
	Name string
	// Modifier is ":-" before a default, another operator of the shell, or a prefix such as "env".
	Modifier string
	// Default is the text after the operator.
	Default string
}

// HasDefault reports whether Claude Code has something to put in the place of an unset variable.
func (r Reference) HasDefault() bool { return r.Modifier == ":-" }

// IsExpandedBy reports whether a client with that variable syntax expands the reference.
func (r Reference) IsExpandedBy(syntax schema.Variables) bool {
	switch r.Form {
	case Braced:
		// An editor has many variables of its own, all in camel case.
		isEditors := !r.HasDefault() && ascii.IsLower(r.Name[0]) && !strings.Contains(r.Name, "_")
		return syntax&schema.BracedVariables != 0 || isEditors && syntax&schema.EditorVariables != 0
	case Nested, Option:
		return syntax&schema.BracedVariables != 0
	case Prefixed:
		return syntax&schema.EditorVariables != 0
	case Operator:
		return syntax&schema.EmptiedVariables != 0 && r.Modifier == "-"
	case Bare:
		return syntax&schema.BareVariables != 0
	default:
		return r.Form == Curly && syntax&schema.CurlyVariables != 0
	}
}

// WholeName returns the name of the environment variable if the text is exactly one reference to it, and else "".
func WholeName(text string) string {
	found := Scan(text)
	if len(found) != 1 || found[0].Span.In(text) != text || found[0].Form == Substitution {
		return ""
	}
	ofEnvironment := found[0].Modifier == "" || found[0].Modifier == "env"
	if !ofEnvironment || !IsName(found[0].Name) {
		return ""
	}
	return found[0].Name
}

// Scan lists the references in a text, in order.
func Scan(text string) []Reference {
	if !strings.ContainsAny(text, "$%{") {
		return nil
	}
	var found []Reference
	// Knowing where no closing brace follows keeps the scan linear.
	lastBrace := strings.LastIndexByte(text, '}')
	for at := 0; at < len(text); at++ {
		var r Reference
		switch rest := text[at:]; {
		case strings.HasPrefix(rest, "${") && at < lastBrace:
			r = braced(rest)
		case strings.HasPrefix(rest, "$("):
			r = substitution(rest)
		case rest[0] == '$' && nameLength(rest[1:]) > 0:
			end := 1 + nameLength(rest[1:])
			r = Reference{Form: Bare, Name: rest[1:end], Span: source.Span{End: end}}
		case rest[0] == '%':
			r = delimited(Percent, rest, "%", "%")
		case strings.HasPrefix(rest, "{{"):
			r = delimited(Template, rest, "{{", "}}")
		case at < lastBrace && anyof.Prefix(rest, "{env:", "{file:"):
			end := strings.IndexByte(rest, '}')
			prefix, name, _ := strings.Cut(rest[1:end], ":")
			r = Reference{Form: Curly, Name: name, Modifier: prefix, Span: source.Span{End: end + 1}}
		}
		if r.Form != 0 {
			r.Span = r.Span.Shift(at)
			found = append(found, r)
			at = r.Span.End - 1
		}
	}
	return found
}

// braced reads what starts with "${", where a "}" is known to follow.
func braced(text string) Reference {
	name := text[2 : 2+nameLength(text[2:])]
	rest := text[2+len(name):]
	if name == "" {
		return Reference{}
	}
	if rest[0] == '}' || strings.HasPrefix(rest, ":-") {
		end := strings.IndexByte(text, '}')
		r := Reference{Form: Braced, Name: name, Span: source.Span{End: end + 1}}
		_, r.Default, _ = strings.Cut(text[:end], ":-")
		if rest[0] != '}' {
			r.Modifier = ":-"
		}
		if strings.Contains(r.Default, "${") {
			r.Form = Nested
		}
		return r
	}
	// Claude Code keeps scanning inside a form that it does not know, so this must not swallow another "${".
	end := strings.IndexAny(rest, "${}")
	if rest[end] != '}' {
		return Reference{}
	}
	r := otherBraced(name, rest[:end])
	r.Span.End = len(text) - len(rest) + end + 1
	return r
}

// otherBraced parses the forms of ${name...} that Claude Code does not expand, and its own ${user_config.name}.
func otherBraced(name, rest string) Reference {
	for _, operator := range [...]string{":=", ":?", ":+", "-", "=", "?", "+"} {
		if value, found := strings.CutPrefix(rest, operator); found {
			return Reference{Form: Operator, Name: name, Modifier: operator, Default: value}
		}
	}
	switch {
	case name == "user_config" && strings.HasPrefix(rest, "."):
		return Reference{Form: Option, Name: name + rest}
	case name == "env" && strings.HasPrefix(rest, "."):
		return Reference{Form: Dotted, Name: rest[1:]}
	case strings.HasPrefix(rest, ":"):
		return Reference{Form: Prefixed, Name: rest[1:], Modifier: name}
	}
	return Reference{}
}

// substitution reads a command without variables of its own.
func substitution(text string) Reference {
	end := 1 + strings.IndexAny(text[1:], "$)")
	if text[end] != ')' {
		return Reference{}
	}
	return Reference{Form: Substitution, Name: text[len("$("):end], Span: source.Span{End: end + 1}}
}

// delimited parses a name between two delimiters.
func delimited(form Form, text, open, closing string) Reference {
	end := len(open) + nameLength(text[len(open):])
	name := text[len(open):end]
	// In a URL, %C3%A9 is a letter.
	if name == "" || !strings.HasPrefix(text[end:], closing) || form == Percent && isEscape(name) {
		return Reference{}
	}
	return Reference{Form: form, Name: name, Span: source.Span{End: end + len(closing)}}
}

// isEscape reports whether what follows a "%" reads better as a percent-encoded byte than as a name.
func isEscape(name string) bool {
	return len(name) < 3 || ascii.Only(name[:2], ascii.Hex) && (name[1] <= '9' || name != strings.ToUpper(name))
}

func nameLength(text string) int {
	for i := range len(text) {
		if c := text[i]; !ascii.IsWord(c) || i == 0 && ascii.IsDigit(c) {
			return i
		}
	}
	return len(text)
}

// NameFor converts a text to the name of an environment variable, such as API_KEY for "api-key".
func NameFor(text string) string {
	return strings.Trim(strings.Map(func(r rune) rune {
		if !ascii.IsAlphanumeric(r) {
			return '_'
		}
		return unicode.ToUpper(r)
	}, text), "_")
}

// IsName reports whether text can stand between "${" and "}".
func IsName(text string) bool { return text != "" && nameLength(text) == len(text) }
