package lint

import (
	"slices"

	"mcplint/lint/claude"
)

// findingsAboutTargets checks a file outside the targets, because its hooks may run a script that is a target. It keeps
// only the findings about such scripts.
func (s *Session) findingsAboutTargets(file *claude.File) []*Finding {
	if file.Hooks.Count() == 0 || file.Root.Repo == "" || file.Root.Config.ExcludesFile(file.Path) {
		return nil
	}
	return slices.DeleteFunc(s.ownFindings(file), func(finding *Finding) bool {
		return !finding.concerns(s.targets.Covers)
	})
}

// concerns reports whether the finding's cause is in, or its fix changes, a file for which isMeant is true.
func (f *Finding) concerns(isMeant func(path string) bool) bool {
	isCause := func(other Related) bool { return other.Culprit && isMeant(other.Path()) }
	isChanged := func(change Change) bool { return isMeant(change.Path) }
	return slices.ContainsFunc(f.Related, isCause) || slices.ContainsFunc(f.Fix.changes(), isChanged)
}

// hasFindingAbout also finds a script that was never read, because it cannot start.
func (s *Session) hasFindingAbout(path string) bool {
	concernsPath := func(finding *Finding) bool {
		return finding.concerns(func(other string) bool { return other == path })
	}
	for _, analysis := range s.analyses {
		if slices.ContainsFunc(analysis.findings, concernsPath) {
			return true
		}
	}
	return false
}
