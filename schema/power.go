package schema

import "slices"

// Power is a set of the things that a key does to what Claude may do. For a switch it describes true.
// A list of the only things that are admitted both Guards, by being there, and Grants, by each entry.
type Power uint8

// The powers.
const (
	Grants    Power = 1 << iota // lets Claude do or reach something
	Runs                        // starts programs, or decides what they get
	EndsGuard                   // turns off a hook, a rule, a prompt or a part of the sandbox
	Guards                      // forbids something
)

// Powers is the field's Power with what its Role implies. It accepts nil.
func (f *Field) Powers() Power {
	if f == nil {
		return 0
	}
	switch f.Role {
	case RoleHooks, RoleServers, RoleShellCommand, RoleProgram, RolePluginPath:
		return f.Power | Runs
	}
	return f.Power
}

// Widens reports whether a value with this text may grant something, run a command or end a guard.
// The text of a list or an object is "".
func (p Power) Widens(text string) bool {
	if text == "false" {
		return p&Guards != 0
	}
	return p&^Guards != 0
}

// ModesByLeniency are the permission modes, from the one that lets Claude do least.
var ModesByLeniency = []string{"plan", "dontAsk", "default", "acceptEdits", "auto", "bypassPermissions"}

// Leniency is a mode's place in ModesByLeniency, or -1. Both "" and "manual" mean "default".
func Leniency(mode string) int {
	if mode == "" || mode == "manual" {
		mode = "default"
	}
	return slices.Index(ModesByLeniency, mode)
}
