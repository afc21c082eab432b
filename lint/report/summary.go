package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint"
	"mcplint/lint/rules/expect"
	"mcplint/lint/syntax/phrase"
	"mcplint/lint/syntax/sliceutil"
)

func (r *Report) summary() string {
	covered := phrase.Counted(r.Files, "file")
	nothing := "No Claude configuration found."
	if r.Servers != nil {
		covered = phrase.Counted(len(r.Servers), "server")
		nothing = "No MCP server is configured."
	}
	if r.Runs != nil {
		covered = phrase.Counted(len(r.Runs), "run")
	}
	if r.Files+len(r.Servers)+len(r.Runs)+len(r.Findings)+len(r.Fixed) == 0 {
		return cmp.Or(r.Hint, nothing) + "\n"
	}
	text := r.totals(covered) + r.untestedHint() + r.FixSummary()
	if r.Hint != "" {
		text += r.Hint + "\n"
	}
	return text
}

// totals returns a line such as "2 errors and 1 warning in 5 files; 3 info."
func (r *Report) totals(covered string) string {
	var counts [lint.Error + 1]int
	distinct := withoutRepeats(r.Findings)
	for _, finding := range distinct {
		counts[finding.Severity]++
	}
	var parts []string
	for _, severity := range [...]lint.Severity{lint.Error, lint.Warning} {
		if counts[severity] > 0 {
			counted := phrase.Counted(counts[severity], severity.String())
			parts = append(parts, Painter(r.Color).severity(severity, counted))
		}
	}
	if parts == nil {
		parts = []string{"No errors or warnings"}
	}
	text := strings.Join(parts, " and ") + " in " + covered
	if repeats := len(r.Findings) - len(distinct); repeats > 0 {
		text += ", repeated in " + phrase.Counted(repeats, "more place")
	}
	if advice := counts[lint.Info]; advice > 0 {
		text += fmt.Sprintf("; %d info", advice)
		if !r.ShowInfo {
			text += " (--info shows them)"
		}
	}
	if r.Baselined > 0 {
		text += fmt.Sprintf("; %d in the baseline", r.Baselined)
	}
	return text + ".\n"
}

// untestedHint returns a line about the expectations that only `mcplint test` can check, or "".
func (r *Report) untestedHint() string {
	count := len(sliceutil.Filter(r.Findings, func(f *lint.Finding) bool { return f.Rule == expect.NeedsTest }))
	if count == 0 {
		return ""
	}
	return "Only a hook could meet " + phrase.Counted(count, "expectation") + "; `mcplint test` runs the hooks.\n"
}

// minCounted is how many findings it takes for the output to end with counts by rule.
const minCounted = 10

// countsByRule returns a table of the shown findings, sorted by severity and then by count.
func (r *Report) countsByRule() string {
	type row struct {
		rule     string
		severity lint.Severity
	}
	shown, counts := withoutRepeats(r.Shown()), map[row]int{}
	if len(shown) < minCounted {
		return ""
	}
	for _, finding := range shown {
		counts[row{finding.Rule.Name, finding.Severity}]++
	}
	var table strings.Builder
	for _, row := range slices.SortedFunc(maps.Keys(counts), func(a, b row) int {
		return cmp.Or(cmp.Compare(b.severity, a.severity), counts[b]-counts[a], cmp.Compare(a.rule, b.rule))
	}) {
		severity := Painter(r.Color).severity(row.severity, fmt.Sprintf("%-7s", row.severity))
		fmt.Fprintf(&table, "%*d  %s  %s\n", len(strconv.Itoa(len(shown)))+1, counts[row], severity, row.rule)
	}
	return table.String() + "\n"
}

// FixSummary returns a line about what was fixed and what --fix could fix, or "".
func (r *Report) FixSummary() string {
	safe, unsafe := 0, 0
	for _, finding := range withRepeats(withoutRepeats(r.Shown())) {
		if finding.Fix.CanApplySafely() {
			safe++
		} else if finding.Fix.CanApply() {
			unsafe++
		}
	}
	var parts []string
	more, flag := "", Escape(strings.TrimSpace(r.Command+" --fix"))
	if len(r.Fixed) > 0 {
		parts = append(parts, "Fixed "+phrase.Counted(len(r.Fixed), "finding"))
		more = " more"
	}
	if safe > 0 {
		parts = append(parts, fmt.Sprintf("%s would fix %d%s", flag, safe, more))
		more = " more"
	}
	if unsafe > 0 {
		parts = append(parts, fmt.Sprintf("%s --unsafe would fix %d%s", flag, unsafe, more))
	}
	if parts == nil {
		return ""
	}
	return strings.Join(parts, "; ") + ".\n"
}
