package discover

import (
	"cmp"
	"path/filepath"

	"mcplint/schema"
)

// Locations are the places of the files that belong to a user or a machine, not to a repository.
type Locations struct {
	Home string
	// Config is ~/.claude, and State is ~/.claude.json.
	Config, State string
	Managed       string
	// Desktop lists the folders in which Claude Desktop may keep its file.
	Desktop []string
}

// Locate finds the places from the environment's variables.
func Locate(getenv func(string) string, system schema.OS) Locations {
	home := cmp.Or(getenv("HOME"), getenv("USERPROFILE"))
	at := Locations{Managed: schema.ManagedFolder(system)}
	if home != "" {
		at.Home = filepath.Clean(home)
		at.Config = filepath.Join(home, schema.ClaudeFolder)
		at.State = filepath.Join(home, schema.StateFileName)
		// The three layouts cannot clash, so all are tried, and a copy of another system's home folder works too.
		at.Desktop = []string{
			filepath.Join(home, "Library", "Application Support", "Claude"),
			filepath.Join(cmp.Or(getenv("APPDATA"), filepath.Join(home, "AppData", "Roaming")), "Claude"),
			filepath.Join(cmp.Or(getenv("LOCALAPPDATA"), filepath.Join(home, "AppData", "Local")),
				"Packages", schema.DesktopPackage, "LocalCache", "Roaming", "Claude"),
			filepath.Join(cmp.Or(getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "Claude"),
		}
	}
	if dir := getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		if absolute, err := filepath.Abs(dir); err == nil {
			at.Config, at.State = absolute, filepath.Join(absolute, schema.StateFileName)
		}
	}
	return at
}
