package lsp

import (
	"cmp"
	"slices"

	"mcplint/lint"
)

// mark is a finding at one of the places where the editor shows it: its own, or that of its culprit in another file.
type mark struct {
	finding *lint.Finding
	at      lint.Place
}

// marks lists what is shown in a file.
func (s *server) marks(path string) (marks []mark) {
	for _, finding := range s.workspace.Findings(path) {
		marks = append(marks, mark{finding, finding.Place})
	}
	var culprits []mark
	for _, elsewhere := range s.published.culprits {
		for _, mark := range elsewhere {
			if mark.at.Path() == path {
				culprits = append(culprits, mark)
			}
		}
	}
	// Several hooks may run one script.
	slices.SortFunc(culprits, func(a, b mark) int {
		first, second := a.finding, b.finding
		return cmp.Or(compareMarks(a, b), cmp.Compare(first.Path(), second.Path()), first.Span.Compare(second.Span))
	})
	return append(marks, slices.CompactFunc(culprits, func(a, b mark) bool { return compareMarks(a, b) == 0 })...)
}

func compareMarks(a, b mark) int {
	return cmp.Or(a.at.Span.Compare(b.at.Span), cmp.Compare(a.finding.Message, b.finding.Message))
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
		s.published.stale[mark.at.Path()] = true
	}
	if s.published.culprits[path] = marks; marks == nil {
		delete(s.published.culprits, path)
	}
}
