package lint

import (
	"cmp"
	"fmt"
	"slices"
)

// minRepeats is the number of findings with one cause from which the first speaks for all. Each error is something
// lost, so those stay until they are a flood.
func minRepeats(severity Severity) int {
	if severity == Error {
		return 10
	}
	return 4
}

// SharesCause marks a finding as one of several that a single mistake may explain. The cause is any text that is
// equal for those, such as the path of a folder.
func (f *Finding) SharesCause(cause string) *Finding {
	f.cause = cause
	return f
}

// Fold lets the first of many findings with one cause speak for the others, which become advice. It is the last step
// before they are shown, so that silencing the first, or having it in a baseline, hides none of the others.
func Fold(findings []*Finding) []*Finding {
	folded := slices.Clone(findings)
	foldRuns(folded, minRepeats, func(f *Finding) string {
		if f.Rule.Habit {
			return cmp.Or(f.cause, f.Rule.Name)
		}
		return f.cause
	})
	// A line of a script is one mistake, however few the handlers that run it.
	foldRuns(folded, func(Severity) int { return 2 }, func(f *Finding) string {
		if at := slices.IndexFunc(f.Related, func(other Related) bool { return other.Culprit }); at >= 0 {
			return fmt.Sprint(f.Related[at].Path(), f.Related[at].Span)
		}
		return ""
	})
	return folded
}

func foldRuns(findings []*Finding, shortest func(Severity) int, causeOf func(*Finding) string) {
	type key struct {
		rule        *Rule
		severity    Severity
		repo, cause string
	}
	runs := map[key][]int{}
	for i, finding := range findings {
		run := key{finding.Rule, finding.Severity, finding.File.Root.Repo, causeOf(finding)}
		if run.cause != "" && run.severity > Info && finding.Repeats == nil {
			runs[run] = append(runs[run], i)
		}
	}
	for key, run := range runs {
		if len(run) < shortest(key.severity) {
			continue
		}
		first := new(*findings[run[0]])
		findings[run[0]] = first
		for _, i := range run[1:] {
			findings[i] = new(*findings[i]).As(Info)
			findings[i].FoldedFrom = first.Severity
			first.Repeats = append(first.Repeats, findings[i])
		}
	}
}
