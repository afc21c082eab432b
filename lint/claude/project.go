package claude

import (
	"slices"

	"mcplint/lint/source"
	"mcplint/schema"
)

// Project is all that is in sight of a session that starts in one folder.
// For a plugin, and for the user's or managed files by themselves, Own is that root.
type Project struct {
	Own *Folder
	// Ancestors are the projects above Own in its repository, nearest first.
	Ancestors []*Folder
	// Nested are the projects below Own, whose skills and memory load on demand.
	Nested []*Folder
	*PluginSet
	// User and Managed are nil unless they were asked for. Either may be the same as Own.
	User, Managed *Folder
	// Sideloaded are the plugins that --plugin-dir names. They beat installed ones of the same name.
	Sideloaded []*Folder
	// Without holds the scopes that --setting-sources leaves out.
	ExcludedScopes schema.Scope
}

// Target is the installation that the project is judged for.
func (p *Project) Target() *schema.Target { return &p.Own.Config.Target }

// FullFile gives a file of the project with its text, also where only a summary was kept, and the FS that reaches it.
func (p *Project) FullFile(file *File) (*File, source.FS) {
	fsys := p.Own.FS
	for _, folder := range [...]*Folder{p.User, p.Managed, p.PluginAt(file.Root.Dir)} {
		if folder != nil && folder.Repo == file.Root.Repo {
			fsys = folder.FS
		}
	}
	if file.IsSummary() {
		file = Load(fsys, file.Entry)
	}
	return file, fsys
}

// Above is Ancestors for a project. A plugin's users get nothing of the folders that it is developed in.
func (p *Project) Above() []*Folder {
	if p.Own.Scope == schema.Plugin {
		return nil
	}
	return p.Ancestors
}

// ownAndAncestors lists the project and those above it, nearest first.
func (p *Project) ownAndAncestors() []*Folder { return slices.Concat([]*Folder{p.Own}, p.Ancestors) }
