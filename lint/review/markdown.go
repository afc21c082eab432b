package review

import (
	"bufio"
	"fmt"
	"strings"

	"mcplint/lint/report"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
)

// maxFindingsListed keeps a comment on a pull request readable.
const maxFindingsListed = 50

func writeMarkdown(out *bufio.Writer, result *Result, findings *report.Report) {
	fmt.Fprintf(out, "## mcplint review\n\n%s\n", markdown(summary(result, findings)))
	for _, g := range groupsOf(result.Changes) {
		direction := g.Direction.String()
		fmt.Fprintf(out, "\n### %s: %s\n\n", strings.ToUpper(direction[:1])+direction[1:], g.Topic)
		for _, change := range g.shown {
			fmt.Fprintf(out, "- %s\n", markdown(asCode(locationOf(findings.Dir, change.Path, change.Line))+": "+
				change.message))
		}
		if g.rest != nil {
			fmt.Fprintf(out, "- %s\n", markdown(g.describeRest()))
		}
	}
	shown := findings.Shown()
	if len(shown) > 0 {
		out.WriteString("\n### New findings\n\n")
	}
	for _, finding := range shown[:min(len(shown), maxFindingsListed)] {
		start, _ := finding.Range(source.Bytes)
		fmt.Fprintf(out, "- %s\n", markdown(fmt.Sprintf("%s: **%s** (%s) %s",
			asCode(locationOf(findings.Dir, finding.Path(), start.Line)),
			finding.Severity, finding.Rule.Name, asCode(findings.SentenceWithPlaces(finding)))))
	}
	if rest := len(shown) - maxFindingsListed; rest > 0 {
		fmt.Fprintf(out, "- %d more, which --format json lists\n", rest)
	}
	for line := range strings.Lines(findings.OmissionSummary()) {
		fmt.Fprintf(out, "\n%s\n", markdown(asCode(strings.TrimSpace(line))))
	}
}

// markdown puts users' text into code spans. Nowhere else is it safe from becoming a link, an image or a mention.
func markdown(marked string) string {
	parts := strings.Split(strings.ReplaceAll(marked, codeMark, nameMark), nameMark)
	for i := 1; i < len(parts); i += 2 {
		parts[i] = phrase.CodeSpan(parts[i])
	}
	return strings.Join(parts, "")
}
