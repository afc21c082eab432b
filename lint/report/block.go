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

// maxPlacesListed is how many further places a block lists.
const maxPlacesListed = 30

// WriteBlocks writes the findings in the text format, without the summary.
func (r *Report) WriteBlocks(out *bufio.Writer) {
	for _, group := range groupSimilar(withoutRepeats(r.Shown())) {
		b := block{Report: r, out: out, paint: Painter(r.Color), finding: group[0]}
		b.write(withRepeats(group)[1:])
	}
}

// block writes one finding in the text format: its message, source excerpts and notes.
type block struct {
	*Report
	out     *bufio.Writer
	paint   Painter
	finding *lint.Finding
	// gutter is the blank margin that is as wide as the line numbers.
	gutter string
}

// write writes the block, and lists the locations of similar findings at its end.
func (b *block) write(others []*lint.Finding) {
	finding, excerpts := b.finding, []lint.Place{b.finding.Place}
	for _, related := range finding.Related {
		if related.Culprit {
			excerpts = append(excerpts, related.Place)
		}
	}
	width := 0
	for _, place := range excerpts {
		width = max(width, len(lineNumber(place)))
	}
	b.gutter = strings.Repeat(" ", width+1)

	label := b.paint.severity(finding.Severity, finding.Severity.String()+"["+finding.Rule.Name+"]")
	fmt.Fprintf(b.out, "%s: %s\n", label, b.paint.Paint(Escape(finding.Message), color.Bold))
	for _, place := range excerpts {
		b.writeExcerpt(place)
	}
	b.writeNotes()
	b.writePlaces(others)
	b.out.WriteByte('\n')
}

func (b *block) writeExcerpt(place lint.Place) {
	fmt.Fprintf(b.out, "%s%s %s\n", b.gutter, b.frame("-->"), Location(b.Dir, place))
	if place.Span.IsZero() {
		return
	}
	before, culprit, after := excerpt(place)
	number := fmt.Sprintf("%*s |", len(b.gutter)-1, lineNumber(place))
	underline := b.paint.severity(b.finding.Severity, strings.Repeat("^", max(displayWidth(culprit), 1)))
	fmt.Fprintf(b.out, "%s %s\n", b.gutter, b.frame("|"))
	fmt.Fprintf(b.out, " %s %s%s%s\n", b.frame(number), before, culprit, after)
	fmt.Fprintf(b.out, "%s %s %s%s\n", b.gutter, b.frame("|"), strings.Repeat(" ", displayWidth(before)), underline)
}

func (b *block) writeNotes() {
	if b.finding.Effect != "" {
		b.note(b.finding.Effect)
	}
	for _, related := range b.finding.Related {
		if !related.Culprit {
			b.note("see " + Location(b.Dir, related.Place) + ": " + related.Note)
		}
	}
	if b.finding.Fix != nil {
		b.note(b.fixHint(b.finding.Fix))
	}
}

func (b *block) writePlaces(others []*lint.Finding) {
	if len(others) > 0 {
		b.note("also in " + phrase.Counted(len(others), "more place") + ":")
	}
	for _, other := range others[:min(len(others), maxPlacesListed)] {
		line := Location(b.Dir, other.Place)
		if other.Message != b.finding.Message {
			line += ": " + Escape(other.Message)
		}
		fmt.Fprintf(b.out, "%s     %s\n", b.gutter, line)
	}
	if more := len(others) - maxPlacesListed; more > 0 {
		fmt.Fprintf(b.out, "%s     and %d more, which --format compact --info lists\n", b.gutter, more)
	}
}

func (b *block) note(text string) {
	fmt.Fprintf(b.out, "%s %s %s\n", b.gutter, b.frame("="), Escape(text))
}

func (b *block) frame(text string) string { return b.paint.Paint(text, color.FgBlue, color.Bold) }

func lineNumber(place lint.Place) string {
	start, _ := place.Range(source.Bytes)
	return strconv.Itoa(start.Line)
}

func (r *Report) fixHint(fix *lint.Fix) string {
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
