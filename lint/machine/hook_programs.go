package machine

import (
	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/shell"
)

func (s *Session) checkHooks(p *lint.Pass) {
	// On Windows a shell line runs in Git Bash, which brings a PATH of its own.
	if onWindows {
		return
	}
	for _, handler := range p.Project.Handlers() {
		if line, words := handler.Command(); line != nil && handler.Off == nil {
			fsys := p.Project.FSOf(handler.File)
			s.checkLine(p.In(handler.File), words[0], handler.Site(fsys), line, "the hook fails, and blocks nothing")
		}
	}
	for _, value := range p.Project.Setting("statusLine", "command").Applied {
		fsys := p.Project.FSOf(value.File)
		site := claude.CommandSite(value.File, command.Helper, fsys)
		s.checkLine(p.In(value.File), value.Node, site, shell.Parse(value.Node.Str()), "the status line stays empty")
	}
}

// checkLine reports the first program that a command and its scripts need and that is missing.
func (s *Session) checkLine(p *lint.Pass, node *doc.Node, site *command.Site, line *shell.Line, effect string) {
	scripts, _ := site.Scripts(line)
	for _, need := range command.Needs(line, scripts) {
		if command.IsBuiltin(need.Program) {
			continue
		}
		finding := s.checkProgram(p, node, &Launch{Command: need.Program, Dir: s.Dir, Env: s.env}, effect)
		switch {
		case finding == nil:
			continue
		case need.LookedFor:
			finding.As(lint.Info).Costs("the command looks for it first, and may skip its work without a word")
		case !need.Certain:
			finding.As(lint.Warning).Costs("where the command gets that far, %s", effect)
		}
		return
	}
}
