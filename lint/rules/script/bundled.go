package script

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

const besideSkill = "%s lies beside the skill, but the command runs in the project's folder"

// checkBundledHook reports a relative script of a skill's hook that exists only beside the skill.
func (s *site) checkBundledHook(run Run) (reported bool) {
	p := s.pass
	if s.use != Hook || p.File.Kind != discover.Skill || !run.Relative || !s.isOnlyBundled(run.Word, true) {
		return false
	}
	finding := p.Report(missing, s.spans[0], besideSkill, doc.Quote(run.Text())).Costs("%s", s.cost(run, exitNotFound))
	// Without braces the variable is safe in every style of YAML, but needs a shell.
	folder := "$" + schema.PluginRootVariable + "/"
	edits := replacements(p.File.Source, s.spans[0], run.Text(), folder+strings.TrimPrefix(run.Text(), "./"))
	if len(edits) == 1 && run.Line.HasShell() && run.Parts[0].Quoting != shell.Single {
		finding.UnsafeFix("start the path with "+folder, edits...)
	}
	return true
}

// checkBundledPaths reports the paths of an injected command that exist beside the skill but not where it runs.
func (s *site) checkBundledPaths() (reported bool) {
	p := s.pass
	if p.File.Kind != discover.Skill {
		return false
	}
	for _, command := range s.line.Commands {
		scripts := command.Scripts()
		for _, word := range command.Words {
			isScript := slices.ContainsFunc(scripts, func(script shell.Script) bool { return script.Span == word.Span })
			if command.Cd != nil || !s.isOnlyBundled(word, isScript) {
				continue
			}
			start := s.spans[0].Start + word.Parts[0].Span.Start
			prefix := source.Span{Start: start, End: start + len(word.Parts[0].Text) - len(strings.TrimPrefix(word.Parts[0].Text, "./"))}
			p.Report(missing, word.Span.Shift(s.spans[0].Start), besideSkill, doc.Quote(word.Text())).
				Costs("%s", s.cost(Run{Command: command}, "")).
				UnsafeFix("start the path with "+placeholder(schema.SkillDirVariable),
					source.Edit{Span: prefix, Text: placeholder(schema.SkillDirVariable) + "/"})
			reported = true
		}
	}
	return reported
}

func (s *site) isOnlyBundled(word shell.Word, isScript bool) bool {
	p := s.pass
	variable, rest, ok := word.Anchor()
	if !ok || variable != "" || !IsRelative(rest) || path.Ext(rest) == "" && !isScript {
		return false
	}
	inProject := p.Root.Scope == schema.Project
	// Elsewhere the project is unknown, and a bare name such as README.md may well be the project's.
	if !inProject && !isScript && !strings.Contains(rest, "/") {
		return false
	}
	return source.IsFile(p.FS, filepath.Join(filepath.Dir(p.File.Path), rest)) &&
		(!inProject || !source.Exists(p.FS, filepath.Join(p.Root.Dir, rest)))
}
