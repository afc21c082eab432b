// Package agents holds the rules about subagents and output styles.
package agents

import (
	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
)

// Subject lists the rules and their checks.
var Subject = lint.Subject{
	Title: "Subagents and output styles",
	Rules: []*lint.Rule{
		missingField, noFrontMatter, badName, duplicateName, fileType, badColor,
		noTools, emptyTools, unknownTool, toolMissing, disallowedPattern, skillManual, skillUnknown,
		pluginIgnoredField, pluginNoDescription, styleUnknown, styleForce,
	},
	Checks: []lint.Check{
		{Kinds: discover.Agent, File: checkAgent},
		{Kinds: discover.Agent | discover.OutputStyle, File: checkFileType, Strays: true},
		{Kinds: discover.OutputStyle, File: checkForce},
		{Kinds: discover.Agent, Project: checkDuplicateNames},
		{Kinds: discover.Agent, Project: checkMainAgent},
		{Kinds: claude.PathNamingKinds, Project: checkIncomplete},
		{Kinds: discover.Agent | discover.Skill | discover.Command | discover.Settings, Project: checkPreloads},
		{Kinds: discover.OutputStyle | discover.Settings, Project: checkSelectedStyle},
	},
}

func checkAgent(p *lint.Pass) {
	if !shouldCheck(p.File) {
		return
	}
	checkName(p)
	checkIgnoredFields(p)
	checkTools(p)
	checkInstructions(p)
	checkColor(p)
}

// shouldCheck leaves out documentation, templates, and front matter whose flaw has a finding of its own.
func shouldCheck(file *claude.File) bool {
	return file.Front.Flaw == nil && file.Agent.IsDefinition() && !file.Front.IsTemplate()
}
