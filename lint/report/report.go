// Package report writes findings in each output format. Users' text stays text in all of them,
// and no secret is shown.
package report

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcplint/lint"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/secret"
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

// withRepeats follows each finding by those that it speaks for, unless they are shown by themselves.
func (r *Report) withRepeats(findings []*lint.Finding) (all []*lint.Finding) {
	for _, finding := range findings {
		if all = append(all, finding); !r.ShowInfo {
			all = append(all, finding.Repeats...)
		}
	}
	return all
}

// Location words a place as path:line:column, for a terminal.
func Location(dir string, place lint.Place) string {
	start, _ := place.Range(source.Characters)
	return fmt.Sprintf("%s:%d:%d", Escape(source.Rel(dir, place.Path())), start.Line, start.Column)
}

// Sentence joins what is wrong and what it costs.
func Sentence(finding *lint.Finding) string {
	if finding.Effect == "" {
		return finding.Message
	}
	return finding.Message + "; " + finding.Effect
}

// runnerMarker starts a command to a CI runner, wherever it stands in a line.
const runnerMarker = "##["

// Escape spells out the characters that could steer a terminal, start a line or reorder one,
// and the markers by which a CI runner would take a line of a log for a command.
func Escape(text string) string {
	text = strings.ReplaceAll(text, runnerMarker, `##\[`)
	if name, isMarked := strings.CutPrefix(strings.TrimLeftFunc(text, unicode.IsSpace), "::"); isMarked &&
		name != "" && ascii.IsLetter(name[0]) {
		text = strings.Replace(text, "::", `\::`, 1)
	}
	if !strings.ContainsFunc(text, isControl) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if isControl(r) && r != utf8.RuneError {
			out.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isControl(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' && r != '\t' || r == 0x7f
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// secretsOf knows the secrets of the findings' files.
func secretsOf(findings []*lint.Finding) secret.Known {
	files := map[*source.File]bool{}
	for _, finding := range findings {
		files[finding.Source] = true
	}
	return secret.Collect(slices.Collect(maps.Keys(files))...)
}
