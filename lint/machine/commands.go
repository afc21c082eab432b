package machine

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
)

var commandNotFound = &lint.Rule{
	Name:     "command-not-found",
	Severity: lint.Error,
	Summary:  "a program is not on this machine's PATH, or is not executable",
	Effect:   "the command cannot run on this machine",
	Detail: "It covers MCP servers, with the `PATH` of their own `env`; language servers; the sandbox's " +
		"`bwrap` and `socat` on Linux; and the first program of a " +
		"hook or of the status line, and the one that its script's `#!` names. Further on in the command or in its " +
		"shell script, `jq`, `python3`, `node`, `bun`, `uv` and their like are a warning, or `info` if the script " +
		"looks for them first. Paths within a project are left to `script-missing`.",
	Evidence: lint.Observed,
}

// checkProgram leaves a relative path to the plain lint, which knows where each kind of command starts.
// It returns its finding, or nil.
func (h *Host) checkProgram(p *lint.Pass, node *doc.Node, launch *Launch, effect string) *lint.Finding {
	if node == nil || launch.Command == "" || !isBare(launch.Command) && !filepath.IsAbs(launch.Command) {
		return nil
	}
	key := [2]string{launch.Command, launch.Env.Get("PATH")}
	if _, found := h.found.Load(key); found {
		return nil
	}
	path, err := launch.Program()
	if err != nil {
		return p.Report(commandNotFound, node.Span, "%s", err).Costs("%s", effect)
	}
	// One that a relative folder of PATH leads to may be missing in the next project.
	if slices.Contains(filepath.SplitList(key[1]), filepath.Dir(path)) {
		h.found.Store(key, true)
	}
	return nil
}

// checkSandbox looks for the programs of which the sandbox is made on Linux.
func (s *Session) checkSandbox(p *lint.Pass) {
	enabled := p.Project.Setting("sandbox", "enabled")
	if runtime.GOOS != "linux" || !enabled.Node().IsTrue() {
		return
	}
	effect := "Bash runs without the sandbox"
	if p.Project.Setting("sandbox", "failIfUnavailable").Node().IsTrue() {
		effect = "Claude Code does not start"
	}
	for _, name := range [...]string{"bwrap", "socat"} {
		program := cmp.Or(p.Project.Setting("sandbox", name+"Path").Node().Str(), name)
		launch := &Launch{Command: program, Dir: s.Dir, Env: s.env}
		s.checkProgram(p.In(enabled.Applied[0].File), enabled.Node(), launch, effect)
	}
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
