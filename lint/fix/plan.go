package fix

import (
	"errors"
	"path/filepath"
	"slices"
	"sort"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
)

// batch is what is applied as one: a fix, or all the edits of a round to one file.
type batch struct {
	findings []*lint.Finding
	changes  []lint.Change
}

// plan chooses the fixes that cannot disturb each other. The rest wait for the next round.
func plan(findings []*lint.Finding) []*batch {
	var batches []*batch
	edited := map[string]*batch{}
	taken := takenPaths{}
	for _, finding := range findings {
		changes := finding.Fix.Changes
		first := changes[0]
		if len(changes) > 1 || first.Op != lint.Edit {
			if taken.take(changes) {
				batches = append(batches, &batch{[]*lint.Finding{finding}, changes})
			}
			continue
		}
		if edited[first.Path] == nil && taken.take(changes) {
			edited[first.Path] = &batch{changes: []lint.Change{{Op: lint.Edit, Path: first.Path, Base: first.Base}}}
			batches = append(batches, edited[first.Path])
		}
		if same := edited[first.Path]; same != nil && same.changes[0].Base.Text == first.Base.Text {
			same.add(finding, first.Edits)
		}
	}
	return batches
}

// add takes a fix's edits if none of them meets an earlier one. It keeps the edits in order.
func (b *batch) add(finding *lint.Finding, edits []source.Edit) {
	accepted := b.changes[0].Edits
	after := func(edit source.Edit) int {
		return sort.Search(len(accepted), func(i int) bool { return accepted[i].Span.Start > edit.Span.Start })
	}
	for _, edit := range edits {
		at := after(edit)
		if at > 0 && meet(accepted[at-1].Span, edit.Span) || at < len(accepted) && meet(edit.Span, accepted[at].Span) {
			return
		}
	}
	for _, edit := range edits {
		accepted = slices.Insert(accepted, after(edit), edit)
	}
	b.findings, b.changes[0].Edits = append(b.findings, finding), accepted
}

// meet reports whether two edits overlap, or one inserts at the very edge of the other.
func meet(first, second source.Span) bool {
	return first.End > second.Start || first.End == second.Start && (first.Start == first.End || second.Start == second.End)
}

// takenPaths is true for a path that a fix of this round touches, and false for the folders above one.
type takenPaths map[string]bool

func (t takenPaths) take(changes []lint.Change) bool {
	var paths []string
	for _, change := range changes {
		if paths = append(paths, change.Path); change.Op == lint.Move {
			paths = append(paths, change.To)
		}
	}
	for _, path := range paths {
		for dir := range discover.Ancestors(path) {
			if touched, known := t[dir]; touched || known && dir == path {
				return false
			}
		}
	}
	for _, path := range paths {
		for dir := range discover.Ancestors(path) {
			t[dir] = t[dir] || dir == path
		}
	}
	return true
}

func (b *batch) apply(to store) error {
	for _, change := range b.changes {
		if change.Op == lint.Edit && filepath.Ext(change.Path) == ".json" && breaksJSON(change) {
			return errors.New("the result would not be valid JSON")
		}
	}
	return to.apply(b.changes, b.findings[0].File.Root.Repo)
}

func breaksJSON(change lint.Change) bool {
	after := doc.ParseJSON(source.Apply(change.Base.Text, change.Edits))
	if len(after.Faults) == 0 {
		return false
	}
	before := doc.ParseJSON(change.Base.Text)
	return before.Root != nil && (len(before.Faults) == 0 || after.Root == nil)
}

// usualMode is that of a new file with nothing private in it.
const usualMode = 0o644

// outcomeOf is the file that an Edit, a Recode or a Create leaves.
func outcomeOf(change lint.Change) *source.File {
	file := &source.File{Path: change.Path, Text: change.Text, Mode: usualMode}
	if change.Base != nil {
		file.Mode = change.Base.Mode
	}
	if change.Op != lint.Create {
		file.Text = source.Apply(change.Base.Text, change.Edits)
	}
	if change.Op == lint.Edit {
		file.Encoding = change.Base.Encoding
	}
	return file
}
