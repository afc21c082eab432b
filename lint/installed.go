package lint

import (
	"path/filepath"

	"mcplint/lint/discover"
	"mcplint/schema"
)

// InfoIfInstalled makes advice of a small fault in a skill that an installer has copied from elsewhere: it works all
// the same, and the next update would undo an edit.
func (p *Pass) InfoIfInstalled(finding *Finding) *Finding {
	if p.File.Kind != discover.Skill || p.File.Scope != schema.Project {
		return finding
	}
	_, lock, err := p.ReadJSON(filepath.Join(p.Root.Dir, schema.SkillsLockFileName))
	if err != nil {
		return finding
	}
	if entry := lock.Root.Get("skills", p.File.Name); entry != nil && entry.Get("sourceType").Str() != "local" {
		finding.As(Info)
	}
	return finding
}
