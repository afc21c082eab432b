package report

import (
	"bufio"
	"fmt"
	"strings"

	"mcplint/lint"
)

// writeGitHub writes workflow commands, which the runner turns into annotations.
func writeGitHub(out *bufio.Writer, r *Report) error {
	// Escape has already spelt out the line breaks, which the runner also wants escaped.
	data := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	commands := [...]string{lint.Info: "notice", lint.Warning: "warning", lint.Error: "error"}
	for _, finding := range r.Shown() {
		at := r.jsonPlace(finding.Place)
		fmt.Fprintf(out, "::%s file=%s,line=%d,endLine=%d,",
			commands[finding.Severity], Escape(property.Replace(at.Path)), at.Line, at.EndLine)
		// GitHub takes columns only within one line.
		if at.Line == at.EndLine {
			fmt.Fprintf(out, "col=%d,endColumn=%d,", at.Column, at.EndColumn)
		}
		fmt.Fprintf(out, "title=%s::%s\n", finding.Rule.Name, data.Replace(Escape(r.SentenceWithPlaces(finding))))
	}
	return nil
}
