package fix

import (
	"slices"
	"sort"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// batch is what is applied as one: a fix, or all the edits of a round to the same files.
type batch struct {
	findings []*lint.Finding
	changes  []lint.Change
	// added holds the keys and items that its edits write, and is nil for a fix that does more than edit.
	added map[addition]bool
}

type addition struct {
	path  string
	entry source.Entry
}

func (b *batch) onlyEdits() bool { return b.added != nil }

// plan chooses the fixes that cannot disturb each other. The rest must wait.
func plan(findings []*lint.Finding) (batches []*batch, rest []*lint.Finding) {
	edited := map[string]*batch{}
	taken := discover.NewTargets(nil)
	for _, finding := range findings {
		changes := finding.Fix.Changes
		files, onlyEdits := editedFiles(changes)
		switch {
		case edited[files] != nil:
			if !edited[files].add(finding) {
				rest = append(rest, finding)
			}
		case !take(taken, changes):
			rest = append(rest, finding)
		case onlyEdits:
			edited[files] = emptyBatch(changes)
			edited[files].add(finding)
			batches = append(batches, edited[files])
		default:
			batches = append(batches, &batch{findings: []*lint.Finding{finding}, changes: changes})
		}
	}
	return batches, rest
}

func findingsOf(batches []*batch) (findings []*lint.Finding) {
	for _, batch := range batches {
		findings = append(findings, batch.findings...)
	}
	return findings
}

// editedFiles names the files of a fix in their order, if all that it does is edit them.
func editedFiles(changes []lint.Change) (files string, onlyEdits bool) {
	for _, change := range changes {
		if change.Op != lint.Edit {
			return "", false
		}
		files += change.Path + "\x00"
	}
	return files, true
}

func emptyBatch(like []lint.Change) *batch {
	b := &batch{changes: slices.Clone(like), added: map[addition]bool{}}
	for i := range b.changes {
		b.changes[i].Edits = nil
	}
	return b
}

// add takes a fix if none of its edits meets an earlier one or adds the same entry. It keeps each file's edits in order.
func (b *batch) add(finding *lint.Finding) (taken bool) {
	for i, change := range finding.Fix.Changes {
		clashes := func(edit source.Edit) bool { return b.clashes(b.changes[i], edit) }
		if change.Base.Text != b.changes[i].Base.Text || slices.ContainsFunc(change.Edits, clashes) {
			return false
		}
	}
	for i, change := range finding.Fix.Changes {
		for _, edit := range change.Edits {
			accepted := b.changes[i].Edits
			b.changes[i].Edits = slices.Insert(accepted, placeOf(edit, accepted), edit)
			if edit.Adds != (source.Entry{}) {
				b.added[addition{change.Path, edit.Adds}] = true
			}
		}
	}
	b.findings = append(b.findings, finding)
	return true
}

func placeOf(edit source.Edit, sorted []source.Edit) int {
	return sort.Search(len(sorted), func(i int) bool { return sorted[i].Span.Start > edit.Span.Start })
}

func (b *batch) clashes(accepted lint.Change, edit source.Edit) bool {
	at := placeOf(edit, accepted.Edits)
	if b.added[addition{accepted.Path, edit.Adds}] || at < len(accepted.Edits) && meet(edit.Span, accepted.Edits[at].Span) {
		return true
	}
	if at == 0 {
		return false
	}
	before := accepted.Edits[at-1]
	joinsSameEnd := edit.Appends && before.Appends && edit.Adds.Parent == before.Adds.Parent
	return meet(before.Span, edit.Span) && !joinsSameEnd
}

// meet reports whether two edits overlap, or one inserts at the very edge of the other.
func meet(first, second source.Span) bool {
	return first.End > second.Start || first.End == second.Start && (first.Start == first.End || second.Start == second.End)
}

// take adds the paths of the changes to those of the round, unless one of them overlaps an earlier one.
func take(taken *discover.Targets, changes []lint.Change) bool {
	var paths []string
	for _, change := range changes {
		paths = append(paths, pathsOf(change)...)
	}
	if slices.ContainsFunc(paths, taken.Overlaps) {
		return false
	}
	taken.Add(paths...)
	return true
}
