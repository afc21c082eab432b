package fix

import (
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// batch is what is applied as one: a fix, or all the edits of a round to the same files.
type batch struct {
	findings []*lint.Finding
	changes  []lint.Change
	appended map[addition]bool
}

// plan chooses the fixes that cannot disturb each other. The rest wait for the next round.
func plan(findings []*lint.Finding) []*batch {
	var batches []*batch
	edited := map[string]*batch{}
	taken := discover.NewTargets(nil)
	getsKey := map[string]bool{}
	for _, finding := range findings {
		if finding.Fix.AddsKey {
			if getsKey[finding.Path()] {
				continue
			}
			getsKey[finding.Path()] = true
		}
		changes := finding.Fix.Changes
		files, onlyEdits := editedFiles(changes)
		switch {
		case edited[files] != nil:
			edited[files].add(finding)
		case !take(taken, changes):
		case onlyEdits:
			edited[files] = emptyBatch(changes)
			edited[files].add(finding)
			batches = append(batches, edited[files])
		default:
			batches = append(batches, &batch{findings: []*lint.Finding{finding}, changes: changes})
		}
	}
	return batches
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
	b := &batch{changes: slices.Clone(like), appended: map[addition]bool{}}
	for i := range b.changes {
		b.changes[i].Edits = nil
	}
	return b
}

// add takes a fix if none of its edits meets an earlier one. It keeps each file's edits in order.
func (b *batch) add(finding *lint.Finding) {
	for i, change := range finding.Fix.Changes {
		clashes := func(edit source.Edit) bool { return b.clashes(b.changes[i], edit) }
		if change.Base.Text != b.changes[i].Base.Text || slices.ContainsFunc(change.Edits, clashes) {
			return
		}
	}
	for i, change := range finding.Fix.Changes {
		for _, edit := range change.Edits {
			accepted := b.changes[i].Edits
			b.changes[i].Edits = slices.Insert(accepted, placeOf(edit, accepted), edit)
			if added, appends := additionOf(change.Path, edit); appends {
				b.appended[added] = true
			}
		}
	}
	b.findings = append(b.findings, finding)
}

func placeOf(edit source.Edit, sorted []source.Edit) int {
	return sort.Search(len(sorted), func(i int) bool { return sorted[i].Span.Start > edit.Span.Start })
}

func (b *batch) clashes(accepted lint.Change, edit source.Edit) bool {
	at := placeOf(edit, accepted.Edits)
	if at < len(accepted.Edits) && meet(edit.Span, accepted.Edits[at].Span) {
		return true
	}
	if at == 0 || !meet(accepted.Edits[at-1].Span, edit.Span) {
		return false
	}
	// Different entries can join the end of one list or object together.
	added, appends := additionOf(accepted.Path, edit)
	_, followsAnother := additionOf(accepted.Path, accepted.Edits[at-1])
	return !appends || !followsAnother || b.appended[added]
}

// addition is a new last entry of a JSON list or object: a member by its key, an item by its text.
type addition struct {
	path   string
	offset int
	entry  string
}

func additionOf(path string, edit source.Edit) (added addition, appends bool) {
	entry, appends := strings.CutPrefix(edit.Text, ",")
	entry = strings.TrimSpace(entry)
	if strings.HasPrefix(entry, `"`) {
		entry, _, _ = strings.Cut(entry, `":`)
	}
	return addition{path, edit.Span.Start, entry}, appends && edit.Span.Start == edit.Span.End && isJSON(path)
}

func isJSON(path string) bool { return filepath.Ext(path) == ".json" }

// meet reports whether two edits overlap, or one inserts at the very edge of the other.
func meet(first, second source.Span) bool {
	return first.End > second.Start || first.End == second.Start && (first.Start == first.End || second.Start == second.End)
}

// take adds the paths of the changes to those of the round, unless one of them overlaps an earlier one.
func take(taken *discover.Targets, changes []lint.Change) bool {
	var paths []string
	for _, change := range changes {
		paths = append(paths, change.Path)
		if change.Op == lint.Move {
			paths = append(paths, change.To)
		}
	}
	if slices.ContainsFunc(paths, taken.Overlaps) {
		return false
	}
	taken.Add(paths...)
	return true
}
