package fix

import (
	"errors"
	"path/filepath"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/source"
)

func (b *batch) prepare(to store) (commit func() error) {
	for _, change := range b.changes {
		if change.Op == lint.Edit && filepath.Ext(change.Path) == ".json" && breaksJSON(change) {
			return func() error { return errors.New("the result would not be valid JSON") }
		}
	}
	return to.prepare(b.changes, b.repo())
}

func (b *batch) repo() string { return b.findings[0].File.Root.Repo }

func breaksJSON(change lint.Change) bool {
	after := source.Apply(change.Base.Text, change.Edits)
	if doc.IsJSON(after) {
		return false
	}
	// One slip may be mended while others remain.
	before := doc.ParseJSON(change.Base.Text)
	return before.Root != nil && (len(before.Faults) == 0 || doc.ParseJSON(after).Root == nil)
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
