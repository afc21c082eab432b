package report

import (
	"bufio"

	"mcplint/lint"
)

type codeQualityIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
			End   int `json:"end"`
		} `json:"lines"`
	} `json:"location"`
}

// writeGitLab writes a Code Quality report.
func writeGitLab(out *bufio.Writer, r *Report) error {
	severities := [...]string{lint.Info: "info", lint.Warning: "minor", lint.Error: "major"}
	issues := make([]codeQualityIssue, len(r.Findings))
	for i, fingerprint := range lint.Fingerprints(r.Findings) {
		finding, issue := r.Findings[i], &issues[i]
		at := r.jsonPlace(finding.Place)
		issue.Description, issue.CheckName = Escape(Sentence(finding)), finding.Rule.Name
		issue.Fingerprint, issue.Severity = fingerprint, severities[finding.Severity]
		issue.Location.Path, issue.Location.Lines.Begin, issue.Location.Lines.End = at.Path, at.Line, at.EndLine
	}
	return JSON(out, issues)
}
