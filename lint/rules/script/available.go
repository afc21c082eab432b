package script

import (
	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/schema"
)

// Variables lists what can stand between "${" and "}" in a text of the file. schema.UserConfigPrefix stands
// for each of a plugin's options.
func Variables(file *claude.File, use Use, hasShell bool) (names []string) {
	p := &lint.Pass{File: file, Target: file.Target()}
	for _, name := range [...]string{
		schema.ProjectDirVariable, schema.SkillDirVariable, schema.PluginRootVariable, schema.PluginDataVariable, schema.UserConfigPrefix,
	} {
		var exists bool
		switch {
		case use == Hook:
			exists = absenceInHook(p, name, hasShell).where == ""
		case name == schema.SkillDirVariable:
			exists = use == Injected && file.Kind == discover.Skill
		default:
			exists = file.Scope == schema.Plugin || name == schema.ProjectDirVariable && use != Helper
		}
		if exists && use == Server {
			if why := absenceOf(p, use, name, nil); why.same {
				name = why.instead
			}
		}
		if exists {
			names = append(names, name)
		}
	}
	return names
}
