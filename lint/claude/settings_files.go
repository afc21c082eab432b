package claude

import (
	"path/filepath"
	"slices"

	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// AllSettingsFiles lists the settings files that a session looks for, strongest first, whether they load or not.
func (p *Project) AllSettingsFiles() []*File {
	var files []*File
	add := func(folder *Folder, scopes schema.Scope) {
		for file := range folder.InPlace(discover.Settings) {
			if file.Scope&scopes != 0 && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	add(p.Managed, schema.Managed)
	// Each drop-in beats those before it, and all beat managed-settings.json, whose path sorts after theirs.
	dropIns := slices.IndexFunc(files, func(file *File) bool { return filepath.Dir(file.Path) == file.Root.Dir })
	if dropIns < 0 {
		dropIns = len(files)
	}
	slices.Reverse(files[:dropIns])
	add(p.localSettingsRoot(), schema.Local)
	add(p.Own, schema.Local)
	add(p.Own, schema.Project)
	add(p.User, schema.User)
	return files
}

// localSettingsRoot is the repository's root if the session starts below it and reads its local settings, or nil.
func (p *Project) localSettingsRoot() *Folder {
	if len(p.Ancestors) == 0 || p.Own.Scope != schema.Project {
		return nil
	}
	root, target := p.Ancestors[len(p.Ancestors)-1], p.Target()
	if target.OS == schema.Windows || !target.Has(schema.LocalSettingsAtRoot) ||
		!source.Exists(p.Own.FS, filepath.Join(root.Dir, ".git")) {
		return nil
	}
	return root
}

// SettingsAbove lists the settings files of the projects above Own that the session does not read.
func (p *Project) SettingsAbove() (files []*File) {
	read := p.AllSettingsFiles()
	for _, folder := range p.Above() {
		for file := range folder.InPlace(discover.Settings) {
			if !slices.Contains(read, file) {
				files = append(files, file)
			}
		}
	}
	return files
}

// SettingsFiles lists the settings files that load, strongest first.
func (p *Project) SettingsFiles() []*File {
	return slices.DeleteFunc(p.AllSettingsFiles(), func(file *File) bool {
		return !file.Loads() || file.Scope&p.ExcludedScopes != 0
	})
}
