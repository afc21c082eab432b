package machine

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/shell"
)

// oftenMissing are the programs that scripts take for granted, and that many systems lack. Any other name in a script
// may be a function.
var oftenMissing = []string{
	"bc", "bun", "bunx", "deno", "flock", "jq", "node", "npx", "perl", "pwsh", "python", "python3", "rg", "ruby",
	"timeout", "uv", "uvx", "yq",
}

func (s *Session) checkHooks(p *lint.Pass) {
	// On Windows a shell line runs in Git Bash, which brings a PATH of its own.
	if onWindows {
		return
	}
	for _, handler := range p.Project.Handlers() {
		if line, words := handler.Command(); line != nil && handler.Off == nil {
			_, fsys := p.Project.FullFile(handler.File)
			s.checkLine(p.In(handler.File), words[0], handler.Site(fsys), line, "the hook fails, and blocks nothing")
		}
	}
	for _, value := range p.Project.Setting("statusLine", "command").Applied {
		_, fsys := p.Project.FullFile(value.File)
		site := claude.CommandSite(value.File, command.Helper, fsys)
		s.checkLine(p.In(value.File), value.Node, site, shell.Parse(value.Node.Str()), "the status line stays empty")
	}
}

// checkLine reports the first program that a command and its scripts need and that is missing.
func (s *Session) checkLine(p *lint.Pass, node *doc.Node, site *command.Site, line *shell.Line, effect string) {
	check := func(program string) *lint.Finding {
		return s.checkProgram(p, node, &Launch{Command: program, Dir: s.Dir, Env: s.env}, effect)
	}
	if slices.Contains(line.Assigned, "PATH") || check(firstProgram(line)) != nil {
		return
	}
	lines := []*shell.Line{line}
	scripts, _ := site.Scripts(line)
	for _, script := range scripts {
		if script.Source == nil {
			continue
		}
		interpreter := script.Interpreter
		if interpreter == "" {
			if interpreter = shebangProgram(script.Source.Text); check(interpreter) != nil {
				return
			}
		}
		if shell.IsShell(shell.ProgramName(interpreter)) {
			lines = append(lines, shell.Parse(script.Source.Text))
		}
	}
	for _, line := range lines {
		for _, program := range laterPrograms(line) {
			finding := check(program)
			if finding == nil {
				continue
			}
			finding.As(lint.Warning).Costs("where the command gets that far, %s", effect)
			if anyof.Substring(line.Text, "-v "+program, "which "+program, "type "+program, "hash "+program, `-v "$`) {
				finding.As(lint.Info).Costs("the command looks for it first, and may skip its work without a word")
			}
			return
		}
	}
}

// firstProgram is the program that a line is sure to need, or "". Later ones may be guarded or defined by it.
func firstProgram(line *shell.Line) string {
	if len(line.Commands) == 0 {
		return ""
	}
	first := line.Commands[0]
	if len(first.Words) == 0 || !first.Words[0].IsLiteral() || isBuiltin(first.Name()) {
		return ""
	}
	if opensLine := strings.TrimSpace(line.Text[:first.Span.Start]) == ""; !opensLine || first.Fallback != nil {
		return ""
	}
	return first.Name()
}

func isBuiltin(name string) bool {
	const builtins = " . : [ [[ alias builtin cd command declare echo eval exec exit export false getopts hash kill " +
		"let local mapfile popd printf pushd pwd read readarray readonly return set shift shopt source test trap " +
		"true type typeset ulimit umask unalias unset wait "
	return strings.Contains(builtins, " "+name+" ")
}

// laterPrograms lists those of oftenMissing that a line runs, unless another one steps in or the line sets its PATH.
func laterPrograms(line *shell.Line) (programs []string) {
	if slices.Contains(line.Assigned, "PATH") {
		return nil
	}
	for _, simple := range line.Commands {
		hasStandIn := simple.Fallback != nil && slices.Contains(oftenMissing, simple.Fallback.Name())
		for _, name := range []string{simple.Name(), simple.Unwrapped().Name()} {
			if slices.Contains(oftenMissing, name) && !hasStandIn && !slices.Contains(programs, name) {
				programs = append(programs, name)
			}
		}
	}
	return programs
}

// shebangProgram is the program that a script's first line names, also through env, or "".
func shebangProgram(text string) string {
	first, _, _ := strings.Cut(text, "\n")
	words, found := strings.CutPrefix(first, "#!")
	for word := range strings.FieldsSeq(words) {
		if found && shell.ProgramName(word) != "env" && word[0] != '-' && !strings.Contains(word, "=") {
			return word
		}
	}
	return ""
}
