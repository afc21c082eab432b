package lint

import (
	"mcplint/lint/discover"
	"mcplint/schema"
)

// excuseInstalled lowers to info the warnings about a skill that was copied from elsewhere: it loads, and the next
// update would undo any edit. The checks across files are not affected.
func (p *Pass) excuseInstalled(findings []*Finding) {
	if p.File.Kind != discover.Skill || p.File.Scope != schema.Project {
		return
	}
	namesOrigin := p.File.Tree.Get("origin") != nil || p.File.Tree.Get("metadata", "origin") != nil
	for _, finding := range findings {
		if finding.Severity == Warning && (namesOrigin || p.Root.IsInstalledSkill(p.FS, p.File.Name)) {
			finding.As(Info)
		}
	}
}
