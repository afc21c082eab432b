package discover

import (
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

// skillsLock is a parsed skills-lock.json, in which an installer lists the skills that it has copied.
type skillsLock struct {
	text      string
	installed map[string]bool
}

// IsInstalledSkill reports whether an installer has copied the project's skill of that name from elsewhere.
func (r *Root) IsInstalledSkill(fsys source.FS, name string) bool {
	// The text is read on each call, so that an editor sees a change, but parsed only once.
	text, lock := source.TextOf(fsys, join(r.Dir, schema.SkillsLockFileName)), r.skillsLock.Load()
	if text == "" {
		return false
	}
	if lock == nil || lock.text != text {
		lock = &skillsLock{text, map[string]bool{}}
		for skill := range doc.ParseJSON(text).Root.Get("skills").Members() {
			// The folder of "react:components" is react-components.
			folder := near.Fold(strings.ReplaceAll(skill.Key, ":", "-"))
			lock.installed[folder] = skill.Get("sourceType").Str() != "local"
		}
		r.skillsLock.Store(lock)
	}
	return lock.installed[near.Fold(name)]
}
