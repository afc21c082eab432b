// Package memory holds the rules for CLAUDE.md, AGENTS.md, their imports, and the files of .claude/rules.
package memory

import (
	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/rules/shape"
)

// Subject lists the rules and their checks.
var Subject = lint.Subject{
	Title: "Memory and rules",
	Rules: []*lint.Rule{
		fileName, misplaced, long, agentsHidden,
		importMissing, importNotAFile, importFileType, importTooDeep, importNotRecognised,
		ruleFileType, foreignScope, deadPattern,
	},
	Checks: []lint.Check{
		{Kinds: claude.MemoryKinds | discover.Settings, Project: checkMemory},
		{Kinds: discover.Rule, Strays: true, File: checkRuleType},
		{Kinds: discover.Rule, File: checkForeignScope},
		{Kinds: discover.Rule | discover.Skill, File: checkPatterns, StandaloneSkills: true},
	},
}

// checkMemory is one check, because whether a file is read depends on what imports it.
func checkMemory(p *lint.Pass) {
	files := p.Project.OwnMemory()
	imports := newImportCheck(files)
	for _, file := range files {
		in := passIn(p, file)
		switch {
		case file.Source == nil:
		case file.When != claude.Never:
			checkLength(in, file)
			imports.check(in, file)
			if file.Unfollowed != nil {
				in.Report(shape.LimitExceeded, file.Unfollowed.Span, "the file has more than %d mentions with @",
					claude.MaxMentions).
					Costs("mcplint follows none from here on")
			}
		case file.HiddenBy != nil:
			reportHidden(in, file.HiddenBy)
		case in.File.Kind == discover.Memory:
			checkPlace(in)
		}
	}
}

func passIn(p *lint.Pass, file *claude.MemoryFile) *lint.Pass {
	if file.File == nil && file.Source != nil {
		return p.InText(file.Source)
	}
	return p.In(file.File)
}
