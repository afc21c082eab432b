package claude

import (
	"reflect"

	"mcplint/lint/discover"
)

// Summarize frees what only the file's own checks need. For skills and commands, of which there can be thousands, that
// is the whole text, unless checks across files need it because the file has hooks or is a stray.
func (f *File) Summarize() {
	f.Siblings = nil
	if f.Kind&(discover.Skill|discover.Command|discover.ClientSkill) != 0 && f.Hooks == nil && f.Stray == 0 {
		f.Source, f.Tree, f.Syntax = nil, nil, Syntax{}
	}
}

// IsSummary reports whether Summarize has freed the text. Load reads the file again.
func (f *File) IsSummary() bool {
	return f.Source == nil && (f.Skill != nil || f.Kind == discover.ClientSkill && f.Err == nil)
}

// Change says how an edit affects the checks across files.
type Change uint8

// The extents of a change.
const (
	NoChange    Change = iota
	ProseChange        // only text that is passed on to the model
	AnyChange
)

// ChangeFrom compares a file with an earlier reading of it. Only summaries are cheap enough to compare.
func (f *File) ChangeFrom(old *File) Change {
	if !old.IsSummary() || !f.IsSummary() {
		return AnyChange
	}
	if f.Skill == nil || reflect.DeepEqual(old, f) {
		return NoChange
	}
	reworded := *old
	reworded.Skill = old.Skill.describedAs(f.Skill)
	if reflect.DeepEqual(&reworded, f) {
		return ProseChange
	}
	return AnyChange
}

// describedAs returns a copy with the other's description, and with the spans that shift with its length.
func (s *Skill) describedAs(other *Skill) *Skill {
	same := *s
	same.Description, same.DescriptionLength, same.columns = other.Description, other.DescriptionLength, other.columns
	same.Model.Span, same.Agent.Span = other.Model.Span, other.Agent.Span
	return &same
}
