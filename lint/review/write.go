package review

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fatih/color"

	"mcplint/lint/report"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
)

// Formats are the values of --format.
var Formats = []string{"text", "json", "markdown"}

// Write writes the changes, and the findings as the report has them.
func Write(out io.Writer, format string, result *Result, findings *report.Report) error {
	if format == "json" {
		return writeJSON(out, result, findings)
	}
	buffered := bufio.NewWriter(out)
	if format == "markdown" {
		writeMarkdown(buffered, result, findings)
	} else {
		writeText(buffered, result, findings)
	}
	return buffered.Flush()
}

type jsonChange struct {
	Direction string `json:"direction"`
	Topic     string `json:"topic"`
	Message   string `json:"message"`
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Call      *Call  `json:"call,omitzero"`
}

func writeJSON(out io.Writer, result *Result, findings *report.Report) error {
	changes := make([]jsonChange, len(result.Changes))
	for i, c := range result.Changes {
		changes[i] = jsonChange{c.Direction.String(), c.Topic.String(), c.Message(), source.Rel(findings.Dir, c.Path),
			c.Line, c.Call}
	}
	fresh, omitted := findings.JSONParts()
	return report.JSON(out, struct {
		Base     string       `json:"base"`
		Changes  []jsonChange `json:"changes"`
		Findings any          `json:"findings"`
		Omitted  any          `json:"omitted,omitempty"`
	}{result.Base, changes, fresh, omitted})
}

// group holds changes of one direction and topic. Of a long run, the rest are only named.
type group struct {
	Direction
	Topic
	shown, rest []Change
}

const maxGroup, shownOfLongGroup = 12, 8

func groupsOf(changes []Change) (groups []group) {
	for len(changes) > 0 {
		first := changes[0]
		end := 1
		for end < len(changes) && changes[end].Direction == first.Direction && changes[end].Topic == first.Topic {
			end++
		}
		g := group{first.Direction, first.Topic, changes[:end], nil}
		if end > maxGroup {
			g.shown, g.rest = changes[:shownOfLongGroup], changes[shownOfLongGroup:end]
		}
		groups = append(groups, g)
		changes = changes[end:]
	}
	return groups
}

// describeRest names the rest of a group. It names every wider change, so that none can hide behind many.
func (g *group) describeRest() string {
	const maxNamed = 20
	var subjects []string
	for _, change := range g.rest {
		subjects = append(subjects, change.subject)
	}
	if subjects = slices.Compact(subjects); g.Direction != Wider && len(subjects) > maxNamed {
		subjects = append(subjects[:maxNamed], "and others, which --format json lists")
	}
	return fmt.Sprintf("%d more: %s", len(g.rest), strings.Join(subjects, ", "))
}

func summary(result *Result, findings *report.Report) string {
	var counts [Narrower + 1]int
	for _, change := range result.Changes {
		counts[change.Direction]++
	}
	base := result.Base
	if result.IsCommit {
		base = base[:12]
	}
	changes := "nothing has changed in what Claude may do"
	if len(result.Changes) > 0 {
		changes = fmt.Sprintf("%d wider, %d changed, %d narrower", counts[Wider], counts[Changed], counts[Narrower])
	}
	fresh := "no new errors or warnings"
	if count := len(findings.Shown()); count > 0 {
		fresh = phrase.Counted(count, "new finding")
	}
	return "Since " + name(base) + ": " + changes + "; " + fresh + "."
}

func locationOf(dir, path string, line int) string {
	return fmt.Sprintf("%s:%d", source.Rel(dir, path), line)
}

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
			fmt.Fprintf(out, "  - %s\n", plain(g.describeRest()))
		}
		out.WriteByte('\n')
	}
	findings.WriteBlocks(out)
	out.WriteString(plain(summary(result, findings)) + "\n" + findings.OmissionSummary())
}
