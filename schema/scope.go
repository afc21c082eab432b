package schema

import "strings"

// Scope is a set of places that configuration comes from. A file has exactly one.
// Single scopes are ordered as settings take precedence: the lower value wins.
type Scope uint8

// The scopes, strongest first.
const (
	Managed Scope = 1 << iota
	Flag          // the --settings option of Claude Code
	Local
	Project
	User
	Plugin
	Global // ~/.claude.json, for the keys that work only there
)

var scopeNames = [...]string{"managed", "flag", "local", "project", "user", "plugin", "global"}

// Shared reports whether everyone who gets the repository or the plugin also gets the file.
func (s Scope) Shared() bool { return s&(Project|Plugin) != 0 }

func (s Scope) String() string { return strings.Join(bitNames(s, scopeNames[:]), ", ") }

// Files describes the settings files of these scopes, for a key that works only there.
func (s Scope) Files() string {
	switch {
	case s == Global:
		return "~/" + StateFileName
	case s == Flag:
		return "settings that are given with --settings"
	case s&(Project|Plugin) != 0:
		return "these scopes: " + s.String()
	case s&Local != 0:
		return "local, user and managed settings"
	case s&User != 0:
		return "user and managed settings"
	}
	return "managed settings"
}

func bitNames[Set ~uint8](set Set, names []string) []string {
	var chosen []string
	for bit, name := range names {
		if set&(1<<bit) != 0 {
			chosen = append(chosen, name)
		}
	}
	return chosen
}
