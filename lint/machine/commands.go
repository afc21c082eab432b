package machine

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/shell"
)

var commandNotFound = &lint.Rule{
	Name:     "command-not-found",
	Severity: lint.Error,
	Summary:  "a program is not on this machine's PATH, or is not executable",
	Effect:   "the command cannot run on this machine",
	Detail: "It covers MCP servers, with the `PATH` of their own `env`; language servers; and the first program of a " +
		"hook or of the status line; and `jq` in a hook's script. Paths within a project are left to " +
		"`script-missing`.",
	Evidence: lint.Observed,
}

// checkProgram leaves a relative path to the plain lint, which knows where each kind of command starts.
func (h *Host) checkProgram(p *lint.Pass, node *doc.Node, launch *Launch, effect string) {
	if node == nil || launch.Command == "" || !isBare(launch.Command) && !filepath.IsAbs(launch.Command) {
		return
	}
	key := [2]string{launch.Command, launch.Env.Get("PATH")}
	if _, found := h.found.Load(key); found {
		return
	}
	if path, err := launch.Program(); err != nil {
		p.Report(commandNotFound, node.Span, "%s", err).Costs("%s", effect)
	} else if slices.Contains(filepath.SplitList(key[1]), filepath.Dir(path)) {
		// One that a relative folder of PATH leads to may be missing in the next project.
		h.found.Store(key, true)
	}
}

func (s *Session) checkHooks(p *lint.Pass) {
	// On Windows a shell line runs in Git Bash, which brings a PATH of its own.
	if onWindows {
		return
	}
	check := func(p *lint.Pass, node *doc.Node, program, effect string) {
		s.checkProgram(p, node, &Launch{Command: program, Dir: s.Dir, Env: s.env}, effect)
	}
	for _, handler := range p.Project.Handlers() {
		command := handler.Field("command")
		if handler.Off != nil || command == nil || handler.Field("shell").Str() == "powershell" {
			continue
		}
		program := firstProgram(command.Str())
		if handler.Field("args") != nil && !strings.Contains(command.Str(), "${") {
			program = command.Str()
		}
		check(p.In(handler.File), command, program, "the hook fails each time, and blocks nothing")
		if program != "jq" && needsJq(p, handler.Handler) {
			check(p.In(handler.File), command, "jq",
				"the hook runs it, and so cannot read the event or give its answer")
		}
	}
	for _, value := range p.Project.Setting("statusLine", "command").Applied {
		check(p.In(value.File), value.Node, firstProgram(value.Node.Str()), "the status line stays empty")
	}
}

// needsJq reports whether a hook runs jq, which many systems lack, without looking for it first.
func needsJq(p *lint.Pass, handler *claude.Handler) bool {
	if handler.Field("args") != nil {
		return false
	}
	hook := handler.Script(p.FS, shell.Parse(handler.Action()), nil)
	note := hook.Read().Note(hookscript.RunsJq)
	return note != nil && note.InScript() && !hook.LooksFor("jq")
}

// firstProgram is the program that a shell line is sure to need, or "". Later ones may be guarded or defined by it.
func firstProgram(text string) string {
	line := shell.Parse(text)
	if len(line.Commands) == 0 {
		return ""
	}
	first := line.Commands[0]
	if len(first.Words) == 0 || !first.Words[0].IsLiteral() || isBuiltin(first.Name()) {
		return ""
	}
	opensLine := strings.TrimSpace(text[:first.Span.Start]) == ""
	if !opensLine || first.Fallback != nil || slices.Contains(line.Assigned, "PATH") {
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

func (h *Host) checkLanguageServers(p *lint.Pass) {
	for _, plugin := range p.Project.EnabledPlugins() {
		for file := range plugin.Loaded(discover.LSP | discover.Manifest) {
			servers := file.Tree
			if file.Kind == discover.Manifest {
				servers = servers.Get("lspServers")
			}
			for server := range servers.Members() {
				command := server.Get("command")
				if !strings.Contains(command.Str(), "${") && server.Get("env", "PATH") == nil {
					launch := &Launch{Command: command.Str(), Dir: p.Project.Own.Dir, Env: h.Env}
					h.checkProgram(p.In(file), command, launch, "the language server does not start")
				}
			}
		}
	}
}
