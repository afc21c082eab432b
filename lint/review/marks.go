package review

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"mcplint/lint/report"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
)

// Users' text stands between two of these marks, which it cannot hold, because it is inert by then. Markdown shows
// both kinds as code, and plain text only the second.
const nameMark, codeMark = "\x00", "\x01"

// name marks a name, a path, a rule or a call.
func name(text string) string { return nameMark + report.Escape(cut(secret.Call(text))) + nameMark }

// code marks a command or a value whose secrets are hidden already.
func code(text string) string { return codeMark + report.Escape(cut(text)) + codeMark }

// cut shortens a whole script that stands in a rule or a hook, and says so.
func cut(text string) string {
	const most, tolerated = 400, 100
	length := utf8.RuneCountInString(text)
	if length <= most+tolerated {
		return text
	}
	return fmt.Sprintf("%s… and %d more characters", text[:source.Characters.Offset(text, most)], length-most)
}

func plain(marked string) string {
	return strings.ReplaceAll(strings.ReplaceAll(marked, nameMark, ""), codeMark, "`")
}

func names(texts []string) string {
	marked := make([]string, len(texts))
	for i, text := range texts {
		marked[i] = name(text)
	}
	return strings.Join(marked, ", ")
}

// name marks a path, from the top of what is reviewed.
func (r *reviewer) name(path string) string {
	if path == r.base.top {
		return name(".")
	}
	return name(source.Rel(r.base.top, path))
}
