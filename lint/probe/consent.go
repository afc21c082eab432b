package probe

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
)

// Disclose lists all that the plan would run or contact, for the user to agree to. Variables stay as they are
// written, so that it shows which of them go where. Nothing is cut short, and no code is masked.
func (p *Plan) Disclose(dir string) (lines []string) {
	var code []string
	for _, entry := range p.entries {
		code = append(code, codeOf(entry)...)
		lines = append(lines, fmt.Sprintf("%s (%s)", word(entry.FullName()), source.Rel(dir, entry.File.Path)))
		lines = append(lines, discloseEntry(entry)...)
	}
	if len(p.sharedEnv) > 0 && len(p.entries) > 0 {
		lines = append(lines, "all of them (the project's settings)")
		for _, name := range slices.Sorted(maps.Keys(p.sharedEnv)) {
			lines = append(lines, discloseVariable(name, p.sharedEnv[name], code))
		}
	}
	return lines
}

func discloseEntry(entry *claude.Server) (lines []string) {
	if words := entry.Words(); words != nil {
		lines = append(lines, detail("runs", commandLine(doc.Texts(words))))
	}
	if url := entry.Field("url"); url != nil {
		lines = append(lines, detail("contacts", word(secret.Scalar(url))))
	}
	if helper := entry.Field("headersHelper"); helper != nil {
		lines = append(lines, detail("runs", word(secret.Code(helper.Text))+" in a shell, for its headers"))
	}
	for variable := range entry.Field("env").Members() {
		lines = append(lines, discloseVariable(variable.Key, variable.Text, codeOf(entry)))
	}
	for header := range entry.Field("headers").Members() {
		lines = append(lines, detail("sends", word(header.Key)+": "+word(secret.Scalar(header))))
	}
	return lines
}

func detail(verb, text string) string { return fmt.Sprintf("  %-8s %s", verb, text) }

func commandLine(words []string) string {
	shown := secret.CommandLine(words)
	for i := range shown {
		shown[i] = word(shown[i])
	}
	return strings.Join(shown, " ")
}

// codeOf lists the words of all that an entry runs.
func codeOf(entry *claude.Server) []string {
	return append(doc.Texts(entry.Words()), entry.Field("headersHelper").Str())
}

func discloseVariable(name, value string, code []string) string {
	return detail("with", word(name)+"="+word(secret.CodeVariable(name, value, code)))
}

// word quotes a text whose bounds or content would not be plain otherwise.
func word(text string) string {
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return r == ' ' || r == '"' || !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
