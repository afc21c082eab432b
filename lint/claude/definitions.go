package claude

import (
	"slices"

	"mcplint/lint/discover"
	"mcplint/schema"
)

// Definition is a skill, command, agent or output style that Claude reads and keeps.
type Definition struct {
	File *File
	// Name is what it is called by, with a plugin's prefix.
	Name string
	// ShadowedBy is the file that has the same name and wins, or nil.
	ShadowedBy *File
	// OnDemand marks a skill that is unknown until a file below its project, or one that its paths match, is read.
	OnDemand bool
}

// Skills lists the skills and commands in sight, strongest first: any skill beats a command, and a personal one a project's.
func (p *Project) Skills() []Definition {
	folders := slices.Concat(p.inScope(p.Managed, p.User), p.projectFolders(), p.EnabledPlugins())
	skills := define(folders, discover.Skill, discover.Command)
	// A nested project's skills stand beside those of the same name.
	for _, folder := range p.inScope(p.Nested...) {
		for file := range folder.Loaded(discover.Skill) {
			skills = append(skills, Definition{File: file, Name: file.Skill.Name, OnDemand: true})
		}
	}
	return skills
}

// Agents lists the subagents in sight, strongest first: a project's beats a personal one.
// Within one folder Claude goes by directory order; the first path stands for that.
func (p *Project) Agents() []Definition { return define(p.projectFirst(), discover.Agent) }

// Styles lists the custom output styles in sight, strongest first.
func (p *Project) Styles() []Definition { return define(p.projectFirst(), discover.OutputStyle) }

func (p *Project) projectFirst() []*Folder {
	return slices.Concat(p.inScope(p.Managed), p.projectFolders(), p.inScope(p.User), p.EnabledPlugins())
}

func (p *Project) projectFolders() []*Folder {
	if p.Own.Scope != schema.Project {
		return nil
	}
	return append(p.inScope(p.Own), p.inScope(p.Ancestors...)...)
}

// inScope drops the folders that are absent, or that --setting-sources leaves out.
func (p *Project) inScope(folders ...*Folder) []*Folder {
	return slices.DeleteFunc(slices.Clone(folders), func(folder *Folder) bool { return folder == nil || folder.Scope&p.Without != 0 })
}

func define(folders []*Folder, kinds ...discover.Kind) []Definition {
	count := 0
	for _, kind := range kinds {
		for _, folder := range folders {
			for range folder.All(kind) {
				count++
			}
		}
	}
	definitions, winners := make([]Definition, 0, count), make(map[string]*File, count)
	for _, kind := range kinds {
		for _, folder := range folders {
			for file := range folder.Loaded(kind) {
				definition := file.definition()
				if definition.ShadowedBy = winners[definition.Name]; definition.ShadowedBy == nil {
					winners[definition.Name] = file
				}
				definitions = append(definitions, definition)
			}
		}
	}
	return definitions
}

func (f *File) definition() Definition {
	switch {
	case f.Skill != nil:
		return Definition{File: f, Name: f.Skill.Name, OnDemand: f.Skill.Conditional}
	case f.Agent != nil:
		return Definition{File: f, Name: f.Agent.Name}
	}
	return Definition{File: f, Name: f.Style.Name}
}
