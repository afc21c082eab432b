package report

import (
	"fmt"
	"io"
	"path"
	"strings"

	"golang.org/x/tools/txtar"

	"mcplint/lint"
	"mcplint/lint/syntax/ascii"
)

// RulePage is a rule's documentation, in Markdown that also reads well in a terminal.
func RulePage(rule *lint.Rule) string {
	var page strings.Builder
	paragraph := func(label, text string) {
		if text != "" {
			page.WriteString(label + text + "\n\n")
		}
	}
	severity := rule.Severity.String()
	if rule.OptIn {
		severity += ", off by default"
	}
	paragraph("", fmt.Sprintf("%s (%s): %s.", sentenceCase(rule.Summary), severity, rule.Effect))
	paragraph("", rule.Detail)
	paragraph("Bad:\n\n", example(rule.Bad))
	paragraph("Good:\n\n", example(rule.Good))
	paragraph("Fix: ", rule.Fix)
	paragraph("Evidence: ", rule.Evidence+".")
	return strings.TrimSuffix(page.String(), "\n")
}

// sentenceCase leaves alone a first word that is a name, such as mcpServers or plugin.json.
func sentenceCase(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if first == "" || !ascii.Only(first, ascii.Lower) {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// example renders a txtar example as Markdown, with a code block for each file.
func example(text string) string {
	const longestLine = 160
	archive := txtar.Parse([]byte(text))
	var blocks []string
	if header := strings.TrimSpace(string(archive.Comment)); header != "" {
		words := strings.NewReplacer("\n", "; ", "exec:", "executable:", "flags:", "with",
			"encode: ", "", " crlf", " has CRLF line ends")
		blocks = append(blocks, "("+words.Replace(header)+")")
	}
	for _, file := range archive.Files {
		var body strings.Builder
		for line := range strings.Lines(string(file.Data)) {
			if len(line) > longestLine {
				line = strings.ToValidUTF8(line[:longestLine], "") + "…\n"
			}
			body.WriteString(line)
		}
		fence := "```"
		for strings.Contains(body.String(), fence) {
			fence += "`"
		}
		language := strings.TrimPrefix(path.Ext(file.Name), ".")
		blocks = append(blocks, fmt.Sprintf("`%s`\n%s%s\n%s%s", file.Name, fence, language, &body, fence))
	}
	return strings.Join(blocks, "\n")
}

// RuleList has one line for each rule, by subject.
func RuleList(subjects []lint.Subject) string {
	var list strings.Builder
	for _, subject := range subjects {
		list.WriteString(subject.Title + "\n")
		for _, rule := range subject.Rules {
			fmt.Fprintf(&list, "  %-34s %-7s  %s\n", rule.Name, rule.Severity, rule.Summary)
		}
		list.WriteByte('\n')
	}
	return list.String() + "`mcplint rules NAME` shows a rule's page.\n"
}

// RuleReference is docs/rules.md.
func RuleReference(subjects []lint.Subject) string {
	var index, pages strings.Builder
	for _, subject := range subjects {
		fmt.Fprintf(&index, "\n**%s**\n\n| rule | severity | fix | fault |\n| --- | --- | --- | --- |\n", subject.Title)
		fmt.Fprintf(&pages, "\n## %s\n", subject.Title)
		for _, rule := range subject.Rules {
			fixes := ""
			if rule.Fix != "" {
				fixes = "yes"
			}
			fmt.Fprintf(&index, "| [%s](#%[1]s) | %s | %s | %s |\n",
				rule.Name, rule.Severity, fixes, strings.ReplaceAll(rule.Summary, "|", `\|`))
			fmt.Fprintf(&pages, "\n### %s\n\n%s", rule.Name, RulePage(rule))
		}
	}
	return "# Rules\n\nMade from the rules' own records by `go generate ./cmd/mcplint`; " +
		"`mcplint rules NAME` shows one page. Every example runs as a test. " +
		"The severity is the usual one, and a page says where a finding gets another.\n" +
		index.String() + pages.String()
}

// RuleRecords writes rules as JSON.
func RuleRecords(out io.Writer, rules []*lint.Rule) error {
	records := make([]object, len(rules))
	for i, rule := range rules {
		records[i] = object{"name": rule.Name, "severity": rule.Severity.String(), "summary": rule.Summary,
			"effect": rule.Effect, "fixable": rule.Fix != "", "optIn": rule.OptIn}
	}
	return JSON(out, object{"rules": records})
}
