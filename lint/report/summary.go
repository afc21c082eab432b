package report

import (
	"fmt"
	"strings"

	"mcplint/lint"
	"mcplint/lint/syntax/phrase"
)

func (r *Report) summary() string {
	covered := phrase.Counted(r.Files, "file")
	nothing := "No Claude configuration found.\n"
	if r.Servers != nil {
		covered = phrase.Counted(len(r.Servers), "server")
		nothing = "No MCP server is configured.\n"
	}
	if r.Files+len(r.Servers)+len(r.Findings)+len(r.Fixed) == 0 {
		return nothing
	}
	var counts [lint.Error + 1]int
	for _, finding := range r.Findings {
		counts[finding.Severity]++
	}
	var parts []string
	for _, severity := range [...]lint.Severity{lint.Error, lint.Warning} {
		if counts[severity] > 0 {
			parts = append(parts, Painter(r.Color).severity(severity, phrase.Counted(counts[severity], severity.String())))
		}
	}
	if parts == nil {
		parts = []string{"No errors or warnings"}
	}
	text := strings.Join(parts, " and ") + " in " + covered
	if advice := counts[lint.Info]; advice > 0 {
		text += fmt.Sprintf("; %d info", advice)
		if !r.ShowInfo {
			text += " (--info shows them)"
		}
	}
	if r.Baselined > 0 {
		text += fmt.Sprintf("; %d in the baseline", r.Baselined)
	}
	return text + ".\n" + r.FixSummary()
}

// FixSummary says what was fixed and what else could be, in one line or none.
func (r *Report) FixSummary() string {
	safe, unsafe := 0, 0
	for _, finding := range r.Findings {
		if finding.Fix.Applies(false) {
			safe++
		} else if finding.Fix.Applies(true) {
			unsafe++
		}
	}
	var parts []string
	more := ""
	if len(r.Fixed) > 0 {
		parts = append(parts, "Fixed "+phrase.Counted(len(r.Fixed), "finding"))
		more = " more"
	}
	if safe > 0 {
		parts = append(parts, fmt.Sprintf("--fix would fix %d%s", safe, more))
		more = " more"
	}
	if unsafe > 0 {
		parts = append(parts, fmt.Sprintf("--fix --unsafe would fix %d%s", unsafe, more))
	}
	if parts == nil {
		return ""
	}
	return strings.Join(parts, "; ") + ".\n"
}
