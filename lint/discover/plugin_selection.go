package discover

import (
	"path/filepath"

	"mcplint/schema"
)

// minSelected is the number of sorted skills from which a manifest's list is a selection.
const minSelected = 3

// selectedGroups returns the folders of skills/ from which the claimed paths pick single skills, if they pick several.
func selectedGroups(root *Root, parts []*pending) map[string]bool {
	groups, picked := map[string]bool{}, 0
	for _, part := range parts {
		if part.entry.Kind == Skill && isInGroup(root.Dir, part.path) {
			groups[filepath.Dir(part.path)] = true
			picked++
		}
	}
	if picked < minSelected {
		return nil
	}
	return groups
}

// skillsOfStrayManifest returns the paths of the skills that a plugin.json in the plugin's root lists.
func (p *pending) skillsOfStrayManifest() map[string]bool {
	listed := map[string]bool{}
	for _, path := range ComponentPaths(p.readManifest(".", schema.ManifestFileName), "skills") {
		listed[filepath.Join(p.path, path.Text)] = true
	}
	return listed
}

// isInGroup reports whether a path has the form skills/GROUP/NAME in the plugin's folder.
func isInGroup(dir, path string) bool {
	return filepath.Dir(filepath.Dir(path)) == join(dir, schema.SkillsFolder)
}

// explainsUnloaded reports whether a plugin's skill that lies too deep is left out on purpose, or lost by its
// manifest's place.
func (a *area) explainsUnloaded(skill string) bool {
	group := filepath.Dir(skill)
	isUnselected := a.selectedGroups != nil && !a.selectedGroups[group]
	return isUnselected || a.strayManifestSkills[skill] || a.strayManifestSkills[group]
}
