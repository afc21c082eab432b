package lsp

import (
	"maps"
	"slices"

	"mcplint/lint"
	"mcplint/lint/source"
)

// mark is a finding at one place where the editor shows it: its own location, or its cause in another file.
type mark struct {
	finding *lint.Finding
	at      lint.Place
}

// marks lists the marks to show in a file.
func (s *server) marks(path string) (marks []mark) {
	for _, alias := range s.workspace.WithAliases(path) {
		for _, finding := range s.workspace.Findings(alias) {
			marks = append(marks, mark{finding, finding.Place})
		}
	}
	for _, owner := range slices.Sorted(maps.Keys(s.published.externalMarks)) {
		for _, mark := range s.published.externalMarks[owner] {
			if s.workspace.EditorPath(mark.at.Path()) == path {
				marks = append(marks, mark)
			}
		}
	}
	// Several hooks may run one script, and several links lead to one file.
	type appearance struct {
		span    source.Span
		message string
	}
	seen := make(map[appearance]bool, len(marks))
	return slices.DeleteFunc(marks, func(mark mark) bool {
		key := appearance{mark.at.Span, mark.finding.Message}
		isOwn := mark.at.Path() == path && mark.at == mark.finding.Place
		isRepeat := seen[key] && !isOwn
		seen[key] = true
		return isRepeat
	})
}

// updateExternalMarks records the marks that a file's findings put in other files, and marks those files as stale.
func (s *server) updateExternalMarks(path string) {
	var marks []mark
	for _, finding := range s.workspace.Findings(path) {
		for _, related := range finding.Related {
			if related.Culprit && related.Path() != path {
				marks = append(marks, mark{finding, related.Place})
			}
		}
	}
	for _, mark := range slices.Concat(s.published.externalMarks[path], marks) {
		s.markStale(mark.at.Path())
	}
	s.published.externalMarks[path] = marks
	if marks == nil {
		delete(s.published.externalMarks, path)
	}
}
