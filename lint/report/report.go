// Package report writes findings in each output format. Users' text stays text in all of them,
// and no secret is shown.
package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
)

// Report is all that a format may show.
type Report struct {
	Files    int
	Findings []*lint.Finding
	// Fixed are the findings that this run mended, and Baselined counts those that a baseline hid.
	Fixed     []*lint.Finding
	Baselined int
	Omissions []lint.Omission
	// Servers is not nil in the report of a probe.
	Servers []Server
	// Runs is not nil in the report of a test.
	Runs []Run

	// Dir is the working folder; paths below it are shown relative to it.
	Dir string
	// Command lints the same files in the same way, for the hints that add a flag to it. "" stands for plain mcplint.
	Command string
	// Hint is a sentence that ends the summary.
	Hint string
	// Version is mcplint's.
	Version string
	// ShowInfo lists advice also in the formats that people read.
	ShowInfo bool
	Color    bool
}

// Format is a way to write a report.
type Format struct {
	Name  string
	write func(*bufio.Writer, *Report) error
}

// Formats are the values of --format.
var Formats = []Format{
	{"text", writeText}, {"compact", writeCompact}, {"json", writeJSON},
	{"sarif", writeSARIF}, {"github", writeGitHub}, {"gitlab", writeGitLab},
}

// Write writes the report.
func (f Format) Write(out io.Writer, report *Report) error {
	buffered := bufio.NewWriterSize(out, 32<<10)
	folded := *report
	folded.Findings = lint.Fold(report.Findings)
	if err := f.write(buffered, &folded); err != nil {
		return err
	}
	return buffered.Flush()
}

func (r *Report) path(place lint.Place) string { return source.Rel(r.Dir, place.Path()) }

// Shown leaves out the advice that was not asked for.
func (r *Report) Shown() []*lint.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(finding *lint.Finding) bool {
		return finding.Severity == lint.Info && !r.ShowInfo
	})
}

// withoutRepeats leaves out the findings that another speaks for. The text format lists them under that one.
func withoutRepeats(findings []*lint.Finding) []*lint.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(finding *lint.Finding) bool { return finding.FoldedFrom != 0 })
}

// withRepeats follows each finding by those that it speaks for.
func withRepeats(findings []*lint.Finding) (all []*lint.Finding) {
	for _, finding := range findings {
		all = append(append(all, finding), finding.Repeats...)
	}
	return all
}

// Sentence joins what is wrong and what it costs.
func Sentence(finding *lint.Finding) string {
	sentence := finding.Message
	if finding.Effect != "" {
		sentence += "; " + finding.Effect
	}
	if count := len(finding.Repeats); count > 0 {
		sentence += "; the same goes for " + phrase.Counted(count, "more place")
	}
	return sentence
}

// SentenceWithPlaces is Sentence for the formats of one line a finding. It names the repeats that get no line.
func (r *Report) SentenceWithPlaces(finding *lint.Finding) string {
	if r.ShowInfo || len(finding.Repeats) == 0 {
		return Sentence(finding)
	}
	var places []string
	for _, other := range finding.Repeats[:min(len(finding.Repeats), maxPlacesListed)] {
		places = append(places, r.path(other.Place)+":"+lineNumber(other.Place))
	}
	if more := len(finding.Repeats) - len(places); more > 0 {
		places = append(places, fmt.Sprintf("and %d more, which --info lists", more))
	}
	return Sentence(finding) + ": " + strings.Join(places, ", ")
}
