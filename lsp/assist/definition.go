package assist

import (
	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/source"
)

// Location is a span of a file's Source or, without one, the start of the file at Path.
type Location struct {
	Path   string
	Source *source.File
	Span   source.Span
}

// Definition finds the script, import, server, skill, agent or style that the place names,
// or the setting that overrides it. Its Path is "" if there is none.
func (q *Query) Definition() Location {
	if found, ok := q.importHere(); ok {
		return q.existing(found.Target)
	}
	if !q.inEntry() {
		return Location{}
	}
	if outcome, _ := q.outcome(); outcome.Rule != nil {
		return locate(outcome.Rule.File, outcome.Rule.Node)
	}
	if meant, ok := q.symbolAtCursor(); ok && meant.at.Path != "" {
		return meant.at
	}
	switch {
	case q.runsProgram():
		return q.existing(command.Locate(q.project.Own.FS, &q.file.Entry, q.modelNode()))
	case q.namesPluginPath():
		return q.existing(q.absolute(q.cursor.Node.Text))
	}
	if winner, overridden := q.winner(q.setting()); overridden {
		return locate(winner.File, winner.Node)
	}
	return Location{}
}

func (q *Query) existing(path string) Location {
	if !source.IsFile(q.project.Own.FS, path) {
		return Location{}
	}
	return Location{Path: path}
}

func (q *Query) importHere() (claude.Import, bool) {
	if q.file.Memory == nil {
		return claude.Import{}, false
	}
	for _, memory := range q.project.OwnMemory() {
		for _, found := range memory.Imports {
			if memory.Path == q.file.Path && found.Span.Contains(q.offset) {
				return found, true
			}
		}
	}
	return claude.Import{}, false
}
