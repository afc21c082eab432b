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
func (w *walker) leavesToOthers(p *place, entries []source.DirEntry) bool {
	if p.path == p.area.repo || w.Targets.leadsTo(p.path) || has(entries, schema.ClaudeFolder) || has(entries, schema.PluginFolder) {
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

// picksSkills is the number of sorted skills from which a manifest's list is a selection.
const picksSkills = 3

// pickedGroups returns the folders of skills/ from which the claimed paths pick single skills, if they pick several.
func pickedGroups(root *Root, parts []*place) map[string]bool {
	groups, picked := map[string]bool{}, 0
	for _, part := range parts {
		if part.entry.Kind == Skill && isSorted(root.Dir, part.path) {
			groups[filepath.Dir(part.path)] = true
			picked++
		}
	}
	if picked < picksSkills {
		return nil
	}
	return groups
}

// skillsOfStrayManifest returns the paths of the skills that a plugin.json in the plugin's root lists.
func (p *place) skillsOfStrayManifest() map[string]bool {
	listed := map[string]bool{}
	for _, path := range ComponentPaths(p.readManifest(".", schema.ManifestFileName), "skills") {
		listed[filepath.Join(p.path, path.Text)] = true
	}
	return listed
}

// isSorted reports whether a path has the form skills/GROUP/NAME in the plugin's folder.
func isSorted(dir, path string) bool {
	return filepath.Dir(filepath.Dir(path)) == join(dir, schema.SkillsFolder)
}

// excuses reports whether a plugin's skill that lies too deep is left out on purpose, or lost by its manifest's place.
func (a *area) excuses(skill string) bool {
	group := filepath.Dir(skill)
	return a.picked != nil && !a.picked[group] || a.intended[skill] || a.intended[group]
}
