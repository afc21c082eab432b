package report

import (
	"bufio"
	"fmt"

	"github.com/fatih/color"

	"mcplint/lint"
)

// Painter colours text if it is true.
type Painter bool

// Paint wraps text in the attributes.
func (p Painter) Paint(text string, attributes ...color.Attribute) string {
	if !p {
		return text
	}
	style := color.New(attributes...)
	style.EnableColor()
	return style.Sprint(text)
}

func (p Painter) severity(severity lint.Severity, text string) string {
	hues := [...]color.Attribute{lint.Info: color.FgCyan, lint.Warning: color.FgYellow, lint.Error: color.FgRed}
	return p.Paint(text, color.Bold, hues[severity])
}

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
		fmt.Fprintf(out, "%s: %s: %s [%s]\n", location, severity, Escape(r.SentenceWithPlaces(finding)), finding.Rule.Name)
	}
	return nil
}
