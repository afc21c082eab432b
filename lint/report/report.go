// Package report writes findings, and the summaries of probe and test, in each output format.
//
// Every format escapes text that comes from users' files, so that it cannot act as a terminal sequence, a CI command or
// a link, and every format masks secrets. Formats lists them; each has a file of its name.
package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"mcplint/lint"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
	"mcplint/lint/syntax/sliceutil"
)

// Report holds everything that an output format may show.
type Report struct {
	Files    int
	Findings []*lint.Finding
	// Fixed are the findings that this run fixed. Baselined counts those that a baseline hid.
	Fixed     []*lint.Finding
	Baselined int
	Omissions []lint.Omission
	// Servers is not nil in the report of a probe.
	Servers []Server
	// Runs is not nil in the report of a test.
	Runs []Run

	// Dir is the working folder; paths below it are shown relative to it.
	Dir string
	// Command is the command line that hints add a flag to. "" means a plain mcplint.
	Command string
	// Hint is a sentence that ends the summary.
	Hint string
	// Version is mcplint's.
	Version string
	// ShowInfo includes info findings in the formats that hide them by default.
	ShowInfo bool
	Color    bool
}

// Format is a way to write a report.
type Format struct {
	Name string
	// ListsInfo marks a format for programs, which has the info findings whether or not they are asked for.
	ListsInfo bool
	write     func(*bufio.Writer, *Report) error
}

// Formats are the values of --format.
var Formats = []Format{
	{"text", false, writeText}, {"compact", false, writeCompact}, {"json", true, writeJSON},
	{"sarif", true, writeSARIF}, {"github", false, writeGitHub}, {"gitlab", true, writeGitLab},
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

// Shown returns the findings without the hidden info ones.
func (r *Report) Shown() []*lint.Finding {
	return sliceutil.Filter(r.Findings, func(f *lint.Finding) bool { return f.Severity != lint.Info || r.ShowInfo })
}

// withoutRepeats drops the findings that were folded into another. The text format lists them under that one.
func withoutRepeats(findings []*lint.Finding) []*lint.Finding {
	return sliceutil.Filter(findings, func(finding *lint.Finding) bool { return finding.FoldedFrom == 0 })
}

// withRepeats puts the folded findings back, each after the one that it was folded into.
func withRepeats(findings []*lint.Finding) (all []*lint.Finding) {
	for _, finding := range findings {
		all = append(append(all, finding), finding.Repeats...)
	}
	return all
}

// Sentence joins a finding's message and its effect.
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

// SentenceWithPlaces is Sentence for the one-line formats. It adds the locations of hidden repeats.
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
