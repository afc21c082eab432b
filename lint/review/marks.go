package review

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"mcplint/lint/report"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
	"mcplint/lint/syntax/sliceutil"
)

// Messages enclose users' text in these marks, which escaped text cannot contain. Markdown shows both kinds as code
// spans. Plain text drops nameMark, and shows codeMark as a backtick.
const nameMark, codeMark = "\x00", "\x01"

// asName masks, escapes and marks a name, a path, a rule or a call.
func asName(text string) string {
	return nameMark + report.Escape(truncate(secret.Call(text))) + nameMark
}

// asCode escapes and marks a command or a value whose secrets are already masked.
func asCode(text string) string { return codeMark + report.Escape(truncate(text)) + codeMark }

// truncate shortens a very long text, such as an inline script, and says how much is missing.
func truncate(text string) string {
	const most, tolerated = 400, 100
	length := utf8.RuneCountInString(text)
	if length <= most+tolerated {
		return text
	}
	return fmt.Sprintf("%s… and %d more characters", text[:source.Characters.Offset(text, most)], length-most)
}

func plainText(marked string) string {
	return strings.ReplaceAll(strings.ReplaceAll(marked, nameMark, ""), codeMark, "`")
}

func asNames(texts []string) string { return strings.Join(sliceutil.Map(texts, asName), ", ") }

// asPath marks a path, relative to the reviewed folder.
func (r *reviewer) asPath(path string) string {
	if path == r.base.top {
		return asName(".")
	}
	return asName(source.Rel(r.base.top, path))
}
