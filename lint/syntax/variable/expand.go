package variable

import (
	"cmp"
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

// Lookup returns the value of a variable, as os.LookupEnv does.
type Lookup func(name string) (value string, set bool)

// Expand replaces variables as Claude Code does: in one pass, with a default only for one that is unset.
// An unset one without a default stays as it is written, and is listed.
func Expand(text string, lookup Lookup) (expanded string, unset []string) {
	return ExpandAs(schema.BracedVariables, text, lookup)
}

// ExpandAs is Expand for a client with the given syntax. A variable with a prefix other than "env" is looked up
// together with it, as in "file:path".
func ExpandAs(syntax schema.Variables, text string, lookup Lookup) (expanded string, unset []string) {
	var edits []source.Edit
	for _, r := range Scan(text) {
		if r.Form == Prefixed && r.Modifier == "env" && syntax&schema.CurlyVariables != 0 {
			r.Form, r.Span.Start = Curly, r.Span.Start+len("$")
		}
		if !r.IsExpandedBy(syntax &^ schema.EmptiedVariables) {
			continue
		}
		if (r.Form == Prefixed || r.Form == Curly) && r.Modifier != "env" {
			r.Name = r.Modifier + ":" + r.Name
		}
		switch value, set := lookup(r.Name); {
		case set, r.Modifier == "env":
			edits = append(edits, source.Edit{Span: r.Span, Text: value})
		case r.HasDefault():
			edits = append(edits, source.Edit{Span: r.Span, Text: r.Default})
		default:
			unset = append(unset, r.Name)
		}
	}
	if edits != nil {
		text = source.Apply(text, edits)
	}
	if syntax&schema.EmptiedVariables != 0 {
		return expandRemaining(text, lookup), unset
	}
	return text, unset
}

// expandRemaining is the second pass of some clients: it expands every "$" variable that is left, an unset one to "". A
// backslash protects one.
func expandRemaining(text string, lookup Lookup) string {
	var edits []source.Edit
	for _, r := range Scan(text) {
		if text[r.Span.Start] == '$' && r.Form != Substitution && !strings.HasSuffix(text[:r.Span.Start], `\`) {
			value, _ := lookup(r.Name)
			if r.Form == Prefixed || r.Form == Operator && r.Modifier != "-" {
				value, r.Default = "", ""
			}
			edits = append(edits, source.Edit{Span: r.Span, Text: cmp.Or(value, r.Default)})
		}
	}
	return strings.ReplaceAll(source.Apply(text, edits), `\$`, "$")
}

// Defaults is the text on a machine where no variable is set.
func Defaults(text string) string {
	expanded, _ := Expand(text, func(string) (string, bool) { return "", false })
	return expanded
}

// ParseEnvFile reads the assignments of a .env file.
func ParseEnvFile(text string) map[string]string {
	values := map[string]string{}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
		if name = strings.TrimSpace(name); IsName(name) {
			values[name] = strings.Trim(strings.TrimSpace(value), `"'`)
		}
	}
	return values
}
