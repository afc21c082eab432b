package lsp

import (
	"maps"
	"slices"

	"mcplint/lint"
	"mcplint/lint/source"
)

// mark is a finding at one of the places where the editor shows it: its own, or that of its culprit in another file.
type mark struct {
	finding *lint.Finding
	at      lint.Place
}

// marks lists what is shown in a file of the editor.
func (s *server) marks(path string) (marks []mark) {
	for _, alias := range s.workspace.WithAliases(path) {
		for _, finding := range s.workspace.Findings(alias) {
			marks = append(marks, mark{finding, finding.Place})
		}
	}
	for _, owner := range slices.Sorted(maps.Keys(s.published.culprits)) {
		for _, mark := range s.published.culprits[owner] {
			if s.workspace.InEditor(mark.at.Path()) == path {
				marks = append(marks, mark)
			}
		}
	}
	// Several hooks may run one script, and several links lead to one file.
	type look struct {
		span    source.Span
		message string
	}
	seen := make(map[look]bool, len(marks))
	return slices.DeleteFunc(marks, func(mark mark) bool {
		key := look{mark.at.Span, mark.finding.Message}
		isOwn := mark.at.Path() == path && mark.at == mark.finding.Place
		isRepeat := seen[key] && !isOwn
		seen[key] = true
		return isRepeat
	})
}

// followCulprits notes the marks that a file's findings leave in other files, which are then stale too.
func (s *server) followCulprits(path string) {
	var marks []mark
	for _, finding := range s.workspace.Findings(path) {
		for _, related := range finding.Related {
			if related.Culprit && related.Path() != path {
				marks = append(marks, mark{finding, related.Place})
			}
		}
	}
	for _, mark := range slices.Concat(s.published.culprits[path], marks) {
		s.outdate(mark.at.Path())
	}
	s.published.culprits[path] = marks
	if marks == nil {
		delete(s.published.culprits, path)
	}
}
