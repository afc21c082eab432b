package lint

import (
	"mcplint/lint/discover"
	"mcplint/schema"
)

// excuseInstalled lowers to info the warnings about a skill that an installer has copied from elsewhere: it loads, and
// the next update would undo any edit. The checks across files are not affected.
func (p *Pass) excuseInstalled(findings []*Finding) {
	if p.File.Kind != discover.Skill || p.File.Scope != schema.Project {
		return
	}
	for _, finding := range findings {
		if finding.Severity == Warning && p.Root.IsInstalledSkill(p.FS, p.File.Name) {
			finding.As(Info)
		}
	}
}
