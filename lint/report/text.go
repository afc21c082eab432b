package report

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"mcplint/lint"
	"mcplint/lint/source"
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
			Location(r.Dir, finding.Place), Inert(finding.Fix.Title), finding.Rule.Name)
	}
	if len(r.Fixed) > 0 {
		out.WriteByte('\n')
	}
	for _, finding := range r.shown() {
		writeFinding(out, r, finding)
	}
	err := writeServers(out, r.Servers)
	out.WriteString(r.summary() + r.OmissionSummary())
	return err
}

func writeFinding(out *bufio.Writer, r *Report, finding *lint.Finding) {
	paint := Painter(r.Color)
	frame := func(text string) string { return paint.Paint(text, color.FgBlue, color.Bold) }
	start, _ := finding.Range(source.Bytes)
	number := strconv.Itoa(start.Line)
	gutter := strings.Repeat(" ", len(number)+1)
	note := func(text string) { fmt.Fprintf(out, "%s %s %s\n", gutter, frame("="), Inert(text)) }

	fmt.Fprintf(out, "%s: %s\n", paint.severity(finding.Severity, finding.Severity.String()+"["+finding.Rule.Name+"]"),
		paint.Paint(Inert(finding.Message), color.Bold))
	fmt.Fprintf(out, "%s%s %s\n", gutter, frame("-->"), Location(r.Dir, finding.Place))
	if finding.Span != (source.Span{}) {
		before, culprit, after := excerpt(finding.Place)
		fmt.Fprintf(out, "%s %s\n", gutter, frame("|"))
		fmt.Fprintf(out, " %s %s%s%s\n", frame(number+" |"), before, culprit, after)
		fmt.Fprintf(out, "%s %s %s%s\n", gutter, frame("|"), strings.Repeat(" ", columns(before)),
			paint.severity(finding.Severity, strings.Repeat("^", max(columns(culprit), 1))))
	}
	if finding.Effect != "" {
		note(finding.Effect)
	}
	for _, other := range finding.Related {
		note("see " + Location(r.Dir, other.Place) + ": " + other.Note)
	}
	if finding.Fix != nil {
		note(advice(finding.Fix))
	}
	out.WriteByte('\n')
}

func advice(fix *lint.Fix) string {
	switch {
	case fix.Declined != "":
		return "fix: " + fix.Title + " (not automatic: " + fix.Declined + ")"
	case fix.Safe:
		return "fix: " + fix.Title + " (mcplint --fix)"
	case fix.Risk != "":
		return "fix: " + fix.Title + " (mcplint --fix --unsafe, because " + fix.Risk + ")"
	}
	return "fix: " + fix.Title + " (mcplint --fix --unsafe)"
}

func writeCompact(out *bufio.Writer, r *Report) error {
	for _, finding := range r.shown() {
		// A path that starts like a workflow command must not become one.
		location := Location(r.Dir, finding.Place)
		if strings.HasPrefix(strings.TrimSpace(location), "::") {
			location = "./" + location
		}
		fmt.Fprintf(out, "%s: %s: %s [%s]\n", location, Painter(r.Color).severity(finding.Severity, finding.Severity.String()),
			Inert(Sentence(finding)), finding.Rule.Name)
	}
	return nil
}
