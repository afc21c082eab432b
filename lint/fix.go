package lint

import "mcplint/lint/source"

// Fix corrects a finding. Its changes apply together or not at all.
type Fix struct {
	// Title is an imperative, such as `rename to "PreToolUse"`.
	Title string
	// Safe means that the fix may be applied unattended: it is unambiguous, edits the faulty file in place, changes
	// neither what is in effect nor text that reaches a program, and enables nothing that grants, runs or turns off a
	// guard.
	Safe bool
	// Risk says why a fix that its rule marked as safe turned out not to be.
	Risk string
	// Changes are made in order, so content is written to its new place before it leaves the old one.
	Changes []Change
	// Declined says why the fix cannot be made here. A declined fix has no changes.
	Declined string
}

// Op is a kind of change.
type Op uint8

// The kinds of change.
const (
	Edit           Op = iota // make Edits to Base
	Create                   // write Text to a new file
	Move                     // move a file or folder To a place that is free
	Delete                   // remove Base
	Recode                   // save Base as UTF-8 without a byte order mark
	MakeExecutable           // chmod +x
)

// Change is one step of a fix, on the file at Path.
type Change struct {
	Op   Op
	Path string
	// Base is the file as it was read; if it has changed since, the fix is not made.
	// For the finding's own file the analyzer fills it in. For Create it may be a file whose permissions the new one
	// gets.
	Base  *source.File
	Edits []source.Edit
	Text  string
	To    string
}

// EditOf is the change that edits a file.
func EditOf(file *source.File, edits ...source.Edit) Change {
	return Change{Op: Edit, Path: file.Path, Base: file, Edits: edits}
}

// changes accepts nil.
func (f *Fix) changes() []Change {
	if f == nil {
		return nil
	}
	return f.Changes
}

// CanApply reports whether --fix --unsafe makes the fix. It accepts nil.
func (f *Fix) CanApply() bool { return len(f.changes()) > 0 }

// CanApplySafely reports whether --fix alone makes the fix. It accepts nil.
func (f *Fix) CanApplySafely() bool { return f.CanApply() && f.Safe }

// Decline returns the fix as one that cannot be made, for that reason.
func (f *Fix) Decline(reason string) *Fix {
	return &Fix{Title: f.Title, Safe: f.Safe, Declined: reason}
}
