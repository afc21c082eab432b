package lint

import (
	"path/filepath"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

// excuseInstalled makes advice of the warnings about a skill that an installer has copied from elsewhere: it loads,
// and the next update would undo an edit. How it fits into the project is judged across files, and so is not excused.
func (p *Pass) excuseInstalled(findings []*Finding) {
	for _, finding := range findings {
		if finding.Severity == Warning && p.isInstalledSkill() {
			finding.As(Info)
		}
	}
}

func (p *Pass) isInstalledSkill() bool {
	if p.File.Kind != discover.Skill || p.File.Scope != schema.Project {
		return false
	}
	_, lock, err := p.ReadJSON(filepath.Join(p.Root.Dir, schema.SkillsLockFileName))
	if err != nil {
		return false
	}
	for entry := range lock.Root.Get("skills").Members() {
		// The folder of "react:components" is react-components.
		if near.Same(strings.ReplaceAll(entry.Key, ":", "-"), p.File.Name) {
			return entry.Get("sourceType").Str() != "local"
		}
	}
	return false
}
