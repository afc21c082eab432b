package schema

import "strings"

// VariableDoc says what one of Claude's variables holds. The name may be followed by a default.
func VariableDoc(name string) string {
	name, _, _ = strings.Cut(name, ":-")
	switch name {
	case ProjectDirVariable:
		return "The folder that the session started in."
	case PluginRootVariable:
		return "The plugin's folder, which an update replaces. In the hooks of a skill outside a " +
			"plugin, the skill's folder."
	case PluginDataVariable:
		return "A folder for the plugin's own data, which outlasts updates."
	case SkillDirVariable:
		return "The folder of the SKILL.md."
	case UserConfigPrefix:
		return "An option that the user sets for the plugin."
	}
	return ""
}
