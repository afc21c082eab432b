package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

// isConfigName reports whether a file or folder of that name is configuration wherever it lies.
func isConfigName(name string) bool {
	switch name {
	case schema.ClaudeFolder, schema.PluginFolder, schema.ServersFileName, schema.SkillFileName, schema.DesktopFileName,
		schema.MemoryFileName, schema.LocalMemoryFileName, schema.AgentsMDFileName:
		return true
	}
	return isManagedName(name) || strings.HasSuffix(name, ToolListSuffix)
}

func (w *walker) note(dir string, role Role) {
	if w.Targets.Covers(dir) {
		w.record(func() { w.notes[dir] |= role })
	}
}

// leaveOut only looks whether a folder holds any configuration, and notes it if so.
func (w *walker) leaveOut(p *pending, role Role) {
	var search func(dir string) bool
	search = func(dir string) bool {
		if p.area.lists(dir) || p.area.ignores.ignore(dir, true) || p.area.config.Excludes(dir, true) {
			return false
		}
		entries, _ := w.FS.ReadDir(dir) // a folder that is left out need not be readable
		return slices.ContainsFunc(entries, func(item source.DirEntry) bool { return isConfigName(item.Name) }) ||
			slices.ContainsFunc(entries, func(item source.DirEntry) bool {
				return item.Type.IsDir() && roleOfName(item.Name)&Installed == 0 && search(join(dir, item.Name))
			})
	}
	if !p.area.claims(p.path) && search(p.path) {
		w.note(p.path, role)
	}
}

// noteTemplate notes the template in which a file may name others that are absent.
func (w *walker) noteTemplate(entry *Entry) {
	dir := entry.Root.Dir
	if entry.Kind&(Memory|AgentsMD) != 0 || entry.Root.IsFreeSkills() {
		dir = filepath.Dir(entry.Path)
	}
	if folder := entry.Root.folderWith(Template, dir); folder != "" && entry.Stray == 0 && entry.Kind != Bundle {
		w.note(folder, Template)
	}
}
