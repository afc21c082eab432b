package assist

import (
	"path/filepath"

	"mcplint/lint/claude"
	"mcplint/lint/rules/script"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Location is a span of a file's Source or, without one, the start of the file at Path.
type Location struct {
	Path   string
	Source *source.File
	Span   source.Span
}

// Definition finds the script, import, server, skill, agent or style that the place names,
// or the setting that overrides it. Its Path is "" if there is none.
func (p *Place) Definition() Location {
	if found, ok := p.importHere(); ok {
		return p.existing(found.Target)
	}
	if p.cursor.Node == nil || p.cursor.Node.Parent == nil {
		return Location{}
	}
	if meant, ok := p.named(); ok && meant.at.Path != "" {
		return meant.at
	}
	switch role := p.role(); {
	case role == schema.RoleShellCommand, role == schema.RoleProgram, p.inArguments():
		return p.existing(script.Locate(p.file, p.parsed()))
	case role == schema.RolePluginPath, role == schema.RoleHooks, role == schema.RoleServers:
		return p.existing(filepath.Join(p.file.Root.Dir, p.cursor.Node.Text))
	}
	if winner, beaten := p.winner(p.setting()); beaten {
		return locate(winner.File, winner.Node)
	}
	return Location{}
}

func (p *Place) existing(path string) Location {
	if !source.IsFile(p.project.Own.FS, path) {
		return Location{}
	}
	return Location{Path: path}
}

func (p *Place) importHere() (claude.Import, bool) {
	if p.file.Memory == nil {
		return claude.Import{}, false
	}
	for _, memory := range p.project.OwnMemory() {
		for _, found := range memory.Imports {
			if memory.Path == p.file.Path && found.Span.Contains(p.offset) {
				return found, true
			}
		}
	}
	return claude.Import{}, false
}
