package linttest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"mcplint/lint"
	"mcplint/lint/source"
)

// Want is the header's line for a finding at a path. The finding is "SEVERITY RULE [safe]", or "" for none.
func Want(finding, path string) string {
	severity, rule, found := strings.Cut(finding, " ")
	if !found {
		return "want: clean\n"
	}
	return "want: " + severity + " " + path + " " + rule + "\n"
}

// want is a finding that an archive must get.
type want struct {
	line                       string // as it is written
	severity, path, rule, text string
	first, last                int
	safe                       bool
}

var wantLine = regexp.MustCompile(`^(error|warning|info) ([^:"]+?)(?::(\d+)(?:-(\d+))?)? ([a-z0-9]+(?:-[a-z0-9]+)+)( safe)?(?: "(.+)")?$`)

func (c *Case) wants() (wants []want, err error) {
	lines := c.Header("want")
	if len(lines) == 0 {
		return nil, errors.New("the archive has no want line")
	}
	for _, line := range lines {
		if line == "clean" {
			continue
		}
		parts := wantLine.FindStringSubmatch(line)
		if parts == nil {
			return nil, fmt.Errorf(`want: %s is not SEVERITY PATH[:LINE[-LINE]] RULE [safe] ["TEXT"]`, line)
		}
		first, _ := strconv.Atoi(parts[3]) // a number that is left out is 0
		last, _ := strconv.Atoi(parts[4])
		wants = append(wants, want{
			line: line, severity: parts[1], path: c.Path(parts[2]), first: first,
			last: cmp.Or(last, first, math.MaxInt),
			rule: parts[5], safe: parts[6] != "", text: parts[7],
		})
	}
	return wants, nil
}

func (w want) isMetBy(finding *lint.Finding) bool {
	start, _ := finding.Range(source.Characters)
	isThere := w.path == finding.Path() && w.first <= start.Line && start.Line <= w.last
	saysText := strings.Contains(finding.Message, w.text) || strings.Contains(finding.Effect, w.text)
	return isThere && saysText && w.rule == finding.Rule.Name && w.severity == finding.Severity.String() &&
		w.safe == finding.Fix.CanApplySafely()
}

// Verdict is "SEVERITY RULE", followed by " safe" if plain --fix mends the finding.
func Verdict(finding *lint.Finding) string {
	verdict := finding.Severity.String() + " " + finding.Rule.Name
	if finding.Fix.CanApplySafely() {
		verdict += " safe"
	}
	return verdict
}

// Describe words findings for a test's message, each as the want line that it meets.
func (c *Case) Describe(findings ...*lint.Finding) string {
	var lines []string
	for _, finding := range findings {
		start, _ := finding.Range(source.Characters)
		severity, rule, _ := strings.Cut(Verdict(finding), " ")
		path := source.Rel(c.Root, finding.Path())
		lines = append(lines, fmt.Sprintf(`%s %s:%d %s "%s"`, severity, path, start.Line, rule, finding.Message))
		if fix := finding.Fix; fix != nil && fix.Risk+fix.Declined != "" {
			lines = append(lines, "  its fix: "+fix.Risk+fix.Declined)
		}
	}
	return strings.Join(lines, "\n")
}
