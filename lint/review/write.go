package review

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"mcplint/lint/report"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
	"mcplint/lint/syntax/sliceutil"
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

// group holds the changes of one direction and topic. In a long group, those in rest are listed only by subject.
type group struct {
	Direction
	Topic
	shown, rest []Change
}

const maxGroup, shownOfLongGroup = 12, 8

func groupsOf(changes []Change) (groups []group) {
	type key struct {
		Direction
		Topic
	}
	for _, members := range sliceutil.GroupBy(changes, func(c Change) key { return key{c.Direction, c.Topic} }) {
		g := group{Direction: members[0].Direction, Topic: members[0].Topic, shown: members}
		if len(members) > maxGroup {
			g.shown, g.rest = members[:shownOfLongGroup], members[shownOfLongGroup:]
		}
		groups = append(groups, g)
	}
	return groups
}

// describeRest lists the subjects of the rest. It never cuts the list of wider changes, so that none can hide among
// many.
func (g *group) describeRest() string {
	const maxNamed = 20
	subjects := slices.Compact(sliceutil.Map(g.rest, func(c Change) string { return c.subject }))
	if g.Direction != Wider && len(subjects) > maxNamed {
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
	return "Since " + asName(base) + ": " + changes + "; " + fresh + "."
}

func locationOf(dir, path string, line int) string {
	return fmt.Sprintf("%s:%d", source.Rel(dir, path), line)
}
