package frontmatter

import (
	"path/filepath"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/source"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

var misnamedFolder = &lint.Rule{
	Name:     "misnamed-folder",
	Severity: lint.Error,
	Summary:  "a folder of `.claude` or of a plugin narrowly misses the name that is read",
	Effect:   "Claude Code does not load this file",
	Detail: "The folders are `skills`, `commands`, `agents`, `rules` and `output-styles`. Each file that would " +
		"load there is reported. " +
		"It is a warning for another word, such as `subagents` or `slash-commands`, and `info` where a text " +
		"that loads gives the file's path.",
	Evidence: lint.Observed,
	Fix:      "Renames the folder or, if the right one exists, moves the file or the skill into it (unsafe).",
	Bad: `-- .claude/command/ship.md --
Ship it.
`,
	Good: `-- .claude/commands/ship.md --
Ship it.
`,
}

func checkFolders(p *lint.Pass) {
	for file, isRead := range p.Project.Own.ReadByPath(discover.FrontMatterKinds, isInMisnamedFolder) {
		finding := reportFolder(p.In(file))
		if isRead {
			finding.As(lint.Info).Costs("it does not load, but is read by its path").WithFix(nil)
		}
	}
}

// isInMisnamedFolder leaves out a file that would not load in the right folder either.
func isInMisnamedFolder(file *claude.File) bool {
	if file.Stray != discover.MisnamedFolder || file.Err != nil || file.IsDocumentation() {
		return false
	}
	if file.Kind == discover.Skill {
		return filepath.Base(file.Path) == schema.SkillFileName || claude.DeclaresSkill(file)
	}
	return file.Dropped == nil || file.Front.Flaw != nil
}

func reportFolder(p *lint.Pass) *lint.Finding {
	file := p.File
	wrong, right := file.Path, file.ExpectedPath
	for filepath.Base(wrong) == filepath.Base(right) && wrong != right {
		wrong, right = filepath.Dir(wrong), filepath.Dir(right)
	}
	finding := p.Report(misnamedFolder, source.Span{}, "the folder must be called %s/, not %s/",
		p.Rel(right), p.Rel(wrong)).
		IfCaseMatters(wrong, right).SharesCause(wrong)
	// A folder of quite another name may hold texts that the model is told to read.
	if !near.Same(strings.TrimRight(filepath.Base(wrong), "sS")+"s", filepath.Base(right)) {
		finding.As(lint.Warning)
	}
	from, to := file.Path, file.ExpectedPath
	switch {
	case file.Kind == discover.Skill && filepath.Base(file.Path) != schema.SkillFileName:
		to = filepath.Join(right, file.Name, schema.SkillFileName)
	case !source.Exists(p.FS, right):
		from, to = wrong, right
	case file.Kind == discover.Skill:
		from, to = filepath.Dir(from), filepath.Dir(to)
	}
	return finding.WithFix(relocate.Path(p, from, to))
}
