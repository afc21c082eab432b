package claude

import "strings"

// Names are those that may be meant for a skill, command or agent, with and without a prefix. Some may be "".
func (f *File) Names() [4]string {
	switch {
	case f.Skill != nil:
		return [...]string{f.Skill.Name, f.Skill.Alias, ShortName(f.Skill.Name), ShortName(f.Skill.Alias)}
	case f.Agent != nil:
		return [...]string{f.Agent.Name, ShortName(f.Agent.Name), f.unloadedName(), ""}
	}
	return [4]string{f.Name}
}

// unloadedName is the name that its place gives to a file that does not load.
func (f *File) unloadedName() string {
	if f.Loads() {
		return ""
	}
	return f.Name
}

// ShortName is a component's name without its plugin and folders.
func ShortName(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }

// qualified puts the plugin's name before the name of one of its components.
func (f *File) qualified(name string) string {
	if f.Entry.Plugin == "" {
		return name
	}
	return f.Entry.Plugin + ":" + name
}
