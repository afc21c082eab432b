package lint

import (
	"slices"

	"mcplint/lint/syntax/phrase"
)

// minRepeats is the number of findings with one cause from which the first speaks for all.
const minRepeats = 4

// SharesCause marks a finding as one of several that a single mistake may explain. The cause is any text that is
// equal for those, such as the path of a folder.
func (f *Finding) SharesCause(cause string) *Finding {
	f.cause = cause
	return f
}

// Fold lets the first of many findings with one cause speak for the others, which become advice. It is the last step
// before they are shown, so that silencing the first, or having it in a baseline, hides none of the others.
func Fold(findings []*Finding) []*Finding {
	type key struct {
		rule        *Rule
		severity    Severity
		repo, cause string
	}
	runs := map[key][]int{}
	for i, finding := range findings {
		if finding.Severity > Info && (finding.cause != "" || finding.Rule.Habit) {
			run := key{finding.Rule, finding.Severity, finding.File.Root.Repo, finding.cause}
			runs[run] = append(runs[run], i)
		}
	}
	folded := slices.Clone(findings)
	for _, run := range runs {
		first := findings[run[0]]
		// A line of a script is one mistake, however few the handlers that run it.
		isOneLine := slices.ContainsFunc(first.Related, func(other Related) bool { return other.Culprit })
		if len(run) == 1 || len(run) < minRepeats && !isOneLine {
			continue
		}
		first = new(*first)
		first.Effect += "; the same goes for " + phrase.Counted(len(run)-1, "more place")
		folded[run[0]] = first
		for _, i := range run[1:] {
			folded[i] = new(*findings[i]).As(Info)
			first.Repeats = append(first.Repeats, folded[i])
		}
	}
	return folded
}
