package claude

import (
	"iter"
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

// SkillFiles yields the skills and commands of a session's start, strongest first. A personal one beats a
// project's, and any skill beats a command, except within a plugin, where the command wins.
func (p *Project) SkillFiles() iter.Seq[*File] { return loadedIn(p.skillGroups()...) }

func (p *Project) skillGroups() []group {
	folders := p.admitted("skills", append(p.inScope(p.Managed, p.User), p.projectFolders()...))
	plugins := p.EnabledPlugins()
	return []group{{folders, discover.Skill}, {folders, discover.Command}, {plugins, discover.Command},
		{plugins, discover.Skill}}
}

// ContestedSkills is Skills without those of Own, and of the projects above it, whose name no other folder
// or command has. It is much faster where there are thousands.
func (p *Project) ContestedSkills() []Definition {
	others := p.skillGroups()
	for i := range others {
		if others[i].kind == discover.Skill {
			others[i].folders = slices.DeleteFunc(slices.Clone(others[i].folders), func(folder *Folder) bool {
				return folder == p.Own || folder.Scope == schema.Project
			})
		}
	}
	contested := map[string]bool{}
	for file := range loadedIn(others...) {
		contested[file.Skill.Name] = true
	}
	if len(contested) == 0 {
		return nil
	}
	var files []*File
	for file := range p.SkillFiles() {
		if contested[file.Skill.Name] {
			files = append(files, file)
		}
	}
	return define(slices.Values(files))
}

// Skills lists the skills and commands in sight, in the order of SkillFiles, and then those of nested projects.
func (p *Project) Skills() []Definition {
	skills := define(p.SkillFiles())
	// A nested project's skills stand beside those of the same name.
	for file := range loadedIn(group{p.admitted("skills", p.inScope(p.Nested...)), discover.Skill}) {
		skills = append(skills, Definition{File: file, Name: file.Skill.Name, OnDemand: true})
	}
	return skills
}

// Agents lists the subagents in sight, strongest first: a project's beats a personal one.
// Within one folder Claude goes by directory order; the first path stands for that.
func (p *Project) Agents() []Definition {
	return define(loadedIn(group{p.admitted("agents", p.projectFirst()), discover.Agent}))
}

// AgentNames lists the agents that a session can start, the built-in ones first.
func (p *Project) AgentNames() []string {
	names := slices.Clone(schema.BuiltinAgents)
	for _, agent := range p.Agents() {
		names = append(names, agent.Name)
	}
	return names
}

// MainAgent is the file of the agent that the session itself runs as, or nil.
func (p *Project) MainAgent() *File {
	name := p.Setting("agent").Node().Str()
	if name == "" {
		return nil
	}
	for _, agent := range p.Agents() {
		if agent.Name == name && agent.ShadowedBy == nil {
			return agent.File
		}
	}
	return nil
}

// Styles lists the custom output styles in sight, strongest first.
func (p *Project) Styles() []Definition {
	return define(loadedIn(group{p.projectFirst(), discover.OutputStyle}))
}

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
	return slices.DeleteFunc(slices.Clone(folders), func(folder *Folder) bool {
		return folder == nil || folder.Scope&p.Without != 0
	})
}

// admitted drops the folders that a policy does not take skills or agents from.
func (p *Project) admitted(kind string, folders []*Folder) []*Folder {
	if p.PluginsOnly(kind) == nil {
		return folders
	}
	return slices.DeleteFunc(folders, func(folder *Folder) bool {
		return folder.Scope&(schema.Project|schema.User) != 0
	})
}

// group stands for the files of one kind in some folders.
type group struct {
	folders []*Folder
	kind    discover.Kind
}

func loadedIn(groups ...group) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for _, group := range groups {
			for _, folder := range group.folders {
				for file := range folder.Loaded(group.kind) {
					if !yield(file) {
						return
					}
				}
			}
		}
	}
}

// define gives each name to the first file that has it.
func define(files iter.Seq[*File]) []Definition {
	var definitions []Definition
	winners := map[string]*File{}
	for file := range files {
		definition := file.definition()
		definition.ShadowedBy = winners[definition.Name]
		if definition.ShadowedBy == nil {
			winners[definition.Name] = file
		}
		definitions = append(definitions, definition)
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

// SameFile reports whether links lead to one file by two paths.
func (p *Project) SameFile(a, b *File) bool {
	first, err := p.Own.FS.RealPath(a.Path)
	second, _ := p.Own.FS.RealPath(b.Path)
	return err == nil && first == second
}
