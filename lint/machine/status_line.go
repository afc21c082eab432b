package machine

import (
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

var statusLinePitfall = &lint.Rule{
	Name:     "status-line-pitfall",
	Severity: lint.Info,
	Summary:  "a status line does what works by hand, but not on every refresh",
	Effect:   "it may stay empty, slow the machine, or get in git's way",
	Detail:   "It covers `git status`, a package at `@latest`, and Python's encoding on Windows.",
	Evidence: "reported",
}

func (s *Session) checkStatusLine(p *lint.Pass) {
	for _, value := range p.Project.Setting("statusLine", "command").Applied {
		report := func(message, effect string) {
			p.In(value.File).Report(statusLinePitfall, value.Node.Span, "the status line %s", message).Costs("%s", effect)
		}
		fsys := p.Project.FSOf(value.File)
		text, isPython := value.Node.Str(), false
		scripts, _ := claude.CommandSite(value.File, command.Helper, fsys).Scripts(shell.Parse(text))
		for _, script := range scripts {
			if script.Source != nil {
				text += "\n" + script.Source.Text
				isPython = isPython || strings.HasSuffix(script.Path, ".py")
			}
		}
		if anyof.Substring(text, "git status", "--porcelain") && s.env.Get("GIT_OPTIONAL_LOCKS") == "" &&
			!anyof.Substring(text, "--no-optional-locks", "GIT_OPTIONAL_LOCKS") {
			report("runs git status, which locks the index",
				"a run that is cut short leaves .git/index.lock behind; write git --no-optional-locks status")
		}
		if strings.Contains(text, "@latest") {
			report("asks the registry for a package on every refresh", "slow processes pile up; install the package")
		}
		choosesUTF8 := anyof.Substring(text, "-X utf8", "PYTHONUTF8", "PYTHONIOENCODING", "reconfigure(") ||
			s.env.Get("PYTHONUTF8")+s.env.Get("PYTHONIOENCODING") != ""
		isWide := func(r rune) bool { return r > 0xFF }
		if p.Target.OS == schema.Windows && isPython && !choosesUTF8 && strings.ContainsFunc(text, isWide) {
			report("has characters that Python may not print to a pipe on Windows",
				"the script then ends with UnicodeEncodeError, and the line stays empty; run python -X utf8")
		}
	}
}
