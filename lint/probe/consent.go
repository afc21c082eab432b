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
// written, so that it shows which of them go where. Nothing is cut short, and only secrets are masked.
func (p *Plan) Disclose(dir string) (lines []string) {
	for _, entry := range p.entries {
		lines = append(lines, fmt.Sprintf("%s (%s)", word(entry.FullName()), source.Rel(dir, entry.File.Path)))
		lines = append(lines, discloseEntry(entry)...)
	}
	if len(p.sharedEnv) > 0 && len(p.entries) > 0 {
		lines = append(lines, "all of them (the project's settings)")
		for _, name := range slices.Sorted(maps.Keys(p.sharedEnv)) {
			lines = append(lines, detail("with", word(name)+"="+word(secret.MaskValue(name, p.sharedEnv[name]))))
		}
	}
	return lines
}

func discloseEntry(entry *claude.Server) (lines []string) {
	if words := entry.Words(); words != nil {
		lines = append(lines, detail("runs", commandLine(words)))
	}
	if url := entry.Field("url"); url != nil {
		lines = append(lines, detail("contacts", word(secret.Mask(url.Text))))
	}
	if helper := entry.Field("headersHelper"); helper != nil {
		lines = append(lines, detail("runs", word(maskCode(helper.Text))+" in a shell, for its headers"))
	}
	for variable := range entry.Field("env").Members() {
		lines = append(lines, detail("with", word(variable.Key)+"="+word(secret.MaskValue(variable.Key, variable.Text))))
	}
	for header := range entry.Field("headers").Members() {
		lines = append(lines, detail("sends", word(header.Key)+": "+word(secret.MaskValue(header.Key, header.Text))))
	}
	return lines
}

func detail(verb, text string) string { return fmt.Sprintf("  %-8s %s", verb, text) }

func commandLine(words []*doc.Node) string {
	shown := make([]string, len(words))
	flag := ""
	for i, node := range words {
		if masked := secret.MaskValue(flag, node.Text); masked != secret.Mask(node.Text) {
			shown[i] = word(masked)
		} else {
			shown[i] = word(maskCode(node.Text))
		}
		flag = node.Text
		if !strings.HasPrefix(flag, "-") || strings.Contains(flag, "=") {
			flag = ""
		}
	}
	return strings.Join(shown, " ")
}

// maskCode ends each mask at the first character that could start code, so that no command hides behind a secret.
func maskCode(text string) string {
	var edits []source.Edit
	for _, span := range secret.Find(text) {
		if at := strings.IndexAny(span.In(text), ";|&$`()<>\n"); at >= 0 {
			span.End = span.Start + at
		}
		if span.End > span.Start {
			edits = append(edits, source.Edit{Span: span, Text: secret.Hidden})
		}
	}
	return source.Apply(text, edits)
}

// word quotes a text whose bounds or content would not be plain otherwise.
func word(text string) string {
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return r == ' ' || r == '"' || !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
