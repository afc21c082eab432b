package relocate

import (
	"path/filepath"

	"mcplint/lint"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Destination is a place in a JSON file.
type Destination struct {
	Path string
	Keys []string
	// Depth is how many levels of objects are joined; see doc.Merge.
	Depth int
}

// SharedSettings is a place in the committed settings of the project in that folder.
func SharedSettings(dir string, keys ...string) Destination {
	return Destination{Path: filepath.Join(dir, schema.ClaudeFolder, schema.SettingsFileName), Keys: keys}
}

// LocalSettings is a place in the personal settings of the project in that folder.
func LocalSettings(dir string, keys ...string) Destination {
	return Destination{Path: filepath.Join(dir, schema.ClaudeFolder, schema.LocalSettingsFileName), Keys: keys}
}

// StateFile is the path of the user's ~/.claude.json, which is within a CLAUDE_CONFIG_DIR and else beside ~/.claude.
func StateFile(p *lint.Pass) string {
	within := filepath.Join(p.Root.Dir, schema.StateFileName)
	if filepath.Base(p.Root.Dir) != schema.ClaudeFolder || source.Exists(p.FS, within) {
		return within
	}
	return p.Root.Dir + ".json"
}
