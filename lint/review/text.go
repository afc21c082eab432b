package review

import (
	"bufio"
	"fmt"

	"github.com/fatih/color"

	"mcplint/lint/report"
)

func writeText(out *bufio.Writer, result *Result, findings *report.Report) {
	paint := report.Painter(findings.Color)
	hues := [...]color.Attribute{Wider: color.FgRed, Changed: color.FgYellow, Narrower: color.FgGreen}
	for _, g := range groupsOf(result.Changes) {
		fmt.Fprintf(out, "%s: %s\n", paint.Paint(g.Direction.String(), color.Bold, hues[g.Direction]),
			paint.Paint(g.Topic.String(), color.Bold))
		for _, change := range g.shown {
			// The dash keeps a path from starting a line, where a CI runner could take it for a command.
			location := report.Escape(locationOf(findings.Dir, change.Path, change.Line))
			fmt.Fprintf(out, "  - %s: %s\n", paint.Paint(location, color.FgBlue), change.Message())
		}
		if g.rest != nil {
			fmt.Fprintf(out, "  - %s\n", plainText(g.describeRest()))
		}
		out.WriteByte('\n')
	}
	findings.WriteBlocks(out)
	out.WriteString(plainText(summary(result, findings)) + "\n" + findings.OmissionSummary())
}
