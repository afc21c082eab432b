package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

// IsOthersManifest reports whether the item is the folder for the manifest of another agent's plugin.
func IsOthersManifest(item source.DirEntry) bool {
	return item.Name[0] == '.' && strings.HasSuffix(item.Name, "-plugin") && item.Name != schema.PluginFolder
}

// leavesToOthers reports, and notes, whether a sub-folder is packed for another agent,
// which uses the same names for its files.
func (w *walker) leavesToOthers(p *pending, entries []source.DirEntry) bool {
	if p.path == p.area.repo || w.Targets.leadsTo(p.path) || has(entries, schema.ClaudeFolder) ||
		has(entries, schema.PluginFolder) {
		return false
	}
	folder := p.area.project.folderWith(OtherAgent, p.path)
	if folder == "" && slices.ContainsFunc(entries, IsOthersManifest) {
		folder = p.path
	}
	// A folder for another agent's manifest holds nothing that Claude would read.
	if folder != "" && !IsOthersManifest(source.DirEntry{Name: filepath.Base(p.path)}) {
		w.note(folder, OtherAgent)
	}
	return folder != ""
}
