package lint

import (
	"mcplint/lint/claude"
	"mcplint/schema"
)

// StartedIn is the view of a session that starts in dir. In a plugin's folder it is the plugin's,
// because that is how its servers and hooks are meant to run.
func (s *Session) StartedIn(dir string) *claude.Project {
	for _, project := range s.Projects() {
		if project.Own.Scope == schema.Plugin && project.Own.Dir == dir {
			return project
		}
	}
	return s.Project(dir)
}
