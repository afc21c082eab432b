package report

import (
	"bufio"
	"fmt"

	"github.com/fatih/color"
)

func writeText(out *bufio.Writer, r *Report) error {
	paint := Painter(r.Color)
	for _, finding := range r.Fixed {
		fmt.Fprintf(out, "%s %s: %s [%s]\n", paint.Paint("fixed", color.Bold, color.FgGreen),
			Location(r.Dir, finding.Place), Escape(finding.Fix.Title), finding.Rule.Name)
	}
	if len(r.Fixed) > 0 {
		out.WriteByte('\n')
	}
	writeRuns(out, r)
	r.WriteBlocks(out)
	err := writeServers(out, r.Servers)
	out.WriteString(r.countsByRule() + r.summary() + r.OmissionSummary())
	return err
}

func writeCompact(out *bufio.Writer, r *Report) error {
	for _, finding := range r.Shown() {
		location := Location(r.Dir, finding.Place)
		severity := Painter(r.Color).severity(finding.Severity, finding.Severity.String())
		sentence := Escape(r.SentenceWithPlaces(finding))
		fmt.Fprintf(out, "%s: %s: %s [%s]\n", location, severity, sentence, finding.Rule.Name)
	}
	return nil
}
