package report

import (
	"bufio"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"mcplint/lint"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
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
	for _, block := range grouped(r.Shown()) {
		writeBlock(out, r, block[0], r.withRepeats(block)[1:])
	}
	err := writeServers(out, r.Servers)
	out.WriteString(r.countsByRule() + r.summary() + r.OmissionSummary())
	return err
}

// maxPlacesListed is how many further places a block lists.
const maxPlacesListed = 30

func lineNumber(place lint.Place) string {
	start, _ := place.Range(source.Bytes)
	return strconv.Itoa(start.Line)
}

func writeBlock(out *bufio.Writer, r *Report, finding *lint.Finding, others []*lint.Finding) {
	paint := Painter(r.Color)
	frame := func(text string) string { return paint.Paint(text, color.FgBlue, color.Bold) }
	width := len(lineNumber(finding.Place))
	for _, other := range finding.Related {
		if other.Culprit {
			width = max(width, len(lineNumber(other.Place)))
		}
	}
	gutter := strings.Repeat(" ", width+1)
	note := func(text string) { fmt.Fprintf(out, "%s %s %s\n", gutter, frame("="), Escape(text)) }
	show := func(place lint.Place) {
		fmt.Fprintf(out, "%s%s %s\n", gutter, frame("-->"), Location(r.Dir, place))
		if place.Span == (source.Span{}) {
			return
		}
		before, culprit, after := excerpt(place)
		fmt.Fprintf(out, "%s %s\n", gutter, frame("|"))
		fmt.Fprintf(out, " %s %s%s%s\n", frame(fmt.Sprintf("%*s |", width, lineNumber(place))), before, culprit, after)
		fmt.Fprintf(out, "%s %s %s%s\n", gutter, frame("|"), strings.Repeat(" ", columns(before)),
			paint.severity(finding.Severity, strings.Repeat("^", max(columns(culprit), 1))))
	}

	fmt.Fprintf(out, "%s: %s\n", paint.severity(finding.Severity, finding.Severity.String()+"["+finding.Rule.Name+"]"),
		paint.Paint(Escape(finding.Message), color.Bold))
	show(finding.Place)
	for _, other := range finding.Related {
		if other.Culprit {
			show(other.Place)
		}
	}
	if finding.Effect != "" {
		note(finding.Effect)
	}
	for _, other := range finding.Related {
		if !other.Culprit {
			note("see " + Location(r.Dir, other.Place) + ": " + other.Note)
		}
	}
	if finding.Fix != nil {
		note(r.advice(finding.Fix))
	}
	if len(others) > 0 {
		note("also in " + phrase.Counted(len(others), "more place") + ":")
	}
	for _, other := range others[:min(len(others), maxPlacesListed)] {
		line := Location(r.Dir, other.Place)
		if other.Message != finding.Message {
			line += ": " + Escape(other.Message)
		}
		fmt.Fprintf(out, "%s     %s\n", gutter, line)
	}
	if more := len(others) - maxPlacesListed; more > 0 {
		fmt.Fprintf(out, "%s     and %d more, which --format compact lists\n", gutter, more)
	}
	out.WriteByte('\n')
}

func (r *Report) advice(fix *lint.Fix) string {
	how := cmp.Or(r.Command, "mcplint") + " --fix"
	switch {
	case fix.Declined != "":
		how = "not automatic: " + fix.Declined
	case !fix.Safe && fix.Risk != "":
		how += " --unsafe, because " + fix.Risk
	case !fix.Safe:
		how += " --unsafe"
	}
	return "fix: " + fix.Title + " (" + how + ")"
}

func writeCompact(out *bufio.Writer, r *Report) error {
	for _, finding := range r.Shown() {
		location := Location(r.Dir, finding.Place)
		severity := Painter(r.Color).severity(finding.Severity, finding.Severity.String())
		fmt.Fprintf(out, "%s: %s: %s [%s]\n", location, severity, Escape(Sentence(finding)), finding.Rule.Name)
	}
	return nil
}
