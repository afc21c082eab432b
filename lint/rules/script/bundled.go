package script

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/claude/command"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

const besideSkill = "%s lies beside the skill, but the command runs in the project's folder"

// checkBundledHook reports a relative script of a skill's hook that exists only beside the skill.
func (c *check) checkBundledHook(run command.Script) (reported bool) {
	p := c.pass
	if c.Use != command.Hook || p.File.Kind != discover.Skill || !run.Relative || !c.isOnlyBundled(run.Word, true) {
		return false
	}
	finding := p.Report(missing, c.span, besideSkill, doc.Quote(run.Text())).Costs("%s", c.Cost(run))
	// Without braces the variable is safe in every style of YAML, but needs a shell.
	folder := "$" + schema.PluginRootVariable + "/"
	edits := replacements(p.File.Source, c.span, run.Text(), folder+strings.TrimPrefix(run.Text(), "./"))
	if len(edits) == 1 && run.Line.HasShell() && run.Parts[0].Quoting != shell.Single {
		finding.UnsafeFix("start the path with "+folder, edits...)
	}
	return true
}

// checkBundledPaths reports the paths of an injected command that exist beside the skill but not where it runs.
func (c *check) checkBundledPaths() (reported bool) {
	p := c.pass
	if p.File.Kind != discover.Skill {
		return false
	}
	for _, simple := range c.line.Commands {
		scripts := simple.Scripts()
		for _, word := range simple.Words {
			isScript := slices.ContainsFunc(scripts, func(script shell.Script) bool { return script.Span == word.Span })
			if simple.Cd != nil || !c.isOnlyBundled(word, isScript) {
				continue
			}
			start := c.span.Start + word.Parts[0].Span.Start
			prefix := source.Span{Start: start,
				End: start + len(word.Parts[0].Text) - len(strings.TrimPrefix(word.Parts[0].Text, "./"))}
			p.Report(missing, word.Span.Shift(c.span.Start), besideSkill, doc.Quote(word.Text())).
				Costs("%s", c.Cost(command.Script{Run: command.Run{Command: simple}})).
				UnsafeFix("start the path with "+schema.SkillDir,
					source.Edit{Span: prefix, Text: schema.SkillDir + "/"})
			reported = true
		}
	}
	return reported
}

func (c *check) isOnlyBundled(word shell.Word, isScript bool) bool {
	p := c.pass
	variable, rest, ok := word.SplitPath()
	if !ok || variable != "" || !command.IsRelative(rest) || path.Ext(rest) == "" && !isScript {
		return false
	}
	inProject := p.Root.Scope == schema.Project
	// Elsewhere the project is unknown, and a bare name such as README.md may be the project's.
	if !inProject && !isScript && !strings.Contains(rest, "/") {
		return false
	}
	if !source.IsFile(p.FS, filepath.Join(filepath.Dir(p.File.Path), rest)) {
		return false
	}
	// A skill that tests for the file asks whether the project has one of that name.
	isTested := anyof.Substring(p.File.Source.Text, "test -f "+rest, "[ -f "+rest)
	return !isTested && (!inProject || !source.Exists(p.FS, filepath.Join(p.Root.Dir, rest)))
}
