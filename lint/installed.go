package lint

import (
	"mcplint/lint/discover"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// ExcuseInstalled lowers to info the findings about the text of a project's file that was copied from elsewhere: it
// loads, and the next update would undo any edit.
func (p *Pass) ExcuseInstalled(findings ...*Finding) {
	if len(findings) > 0 && p.File.Scope == schema.Project && p.isInstalled() {
		for _, finding := range findings {
			finding.As(Info)
		}
	}
}

// excuseOwnWarnings does so for all that the own checks of a skill or a command warn of. Those of an agent also concern
// its limits, which its users count on.
func (p *Pass) excuseOwnWarnings(findings []*Finding) {
	if p.File.Kind&(discover.Skill|discover.Command) != 0 {
		p.ExcuseInstalled(sliceutil.Filter(findings, func(f *Finding) bool { return f.Severity == Warning })...)
	}
}

func (p *Pass) isInstalled() bool {
	file := p.File
	if p.Project != nil {
		file = p.Project.FullFile(file)
	}
	if file.Kind == discover.Skill {
		namesOrigin := file.Tree.Get("origin") != nil || file.Tree.Get("metadata", "origin") != nil
		if namesOrigin || file.Root.IsInstalledSkill(p.FS, file.Name) {
			return true
		}
	}
	return file.Source != nil && file.Root.IsAsInstalled(p.FS, file.Source)
}
