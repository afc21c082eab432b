package explain

import "mcplint/lint/claude"

// Loaded shows what a session loads.
func Loaded(project *claude.Project, view View) error { return nil }
