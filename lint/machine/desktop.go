package machine

import (
	"maps"
	"path/filepath"
	"slices"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/rules/live"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

var desktopCommandPath = &lint.Rule{
	Name:     "desktop-command-path",
	Severity: lint.Warning,
	Summary:  "the terminal finds a command of Claude Desktop's outside the system's folders",
	Effect:   "Claude Desktop does not read your shell's profile, so it may find another install, or none",
	Detail: "Such as in `~/.local/bin`, below nvm, or in a virtual environment. It is `info` if Claude Desktop's " +
		"log shows that the server worked in its last run. A script such as `npx` also needs its folder in `PATH` " +
		"of the entry's `env`.",
	Evidence: "reported",
	Fix:      "Gives the absolute path that the terminal finds, to write by hand.",
}

func (h *Host) desktopFolders() (dirs []string) {
	for _, file := range h.Locations.Clients {
		if file.Client == &schema.Desktop {
			dirs = append(dirs, filepath.Dir(file.Path))
		}
	}
	return dirs
}

func (h *Host) checkDesktop(p *lint.Pass) {
	runs := h.lastRuns()
	servers := p.Project.ServersOf(&schema.Desktop)
	for _, server := range servers {
		if server.State != claude.ServerActive {
			continue
		}
		h.checkDesktopServer(p.In(server.File), server.Server, runs[server.Name])
		if len(runs) > 0 && runs[server.Name] == nil {
			p.In(server.File).Report(live.StartFailed, server.Node.KeySpan,
				"Claude Desktop's logs tell of other servers, but of no start of %s", doc.Quote(server.Name)).
				As(lint.Info).Costs("it reads this file only as it starts; quit it fully, from the tray or the menu bar")
		}
	}
	for _, server := range servers {
		delete(runs, server.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(runs)) {
		log := p.InText(&source.File{Path: runs[name].path})
		for _, finding := range runs[name].judge().report(log, source.Span{}, runs[name], &Launch{Name: name}) {
			// Logs outlive their entries, so this is an extension's, or that of a server which has been removed.
			if len(servers) > 0 {
				finding.As(lint.Info)
			}
		}
	}
}

// checkDesktopServer believes the log, which tells what happened, before the terminal's PATH.
func (h *Host) checkDesktopServer(p *lint.Pass, server *claude.Server, last *run) {
	launch := h.Session(p.Project, h.Locations.Home).Server(server)
	node := server.Field("command")
	program, err := launch.Program()
	hasDesktopsPath := err == nil && server.Field("env").Get("PATH") == nil
	searched := hasDesktopsPath && isBare(launch.Command)
	works := false
	if last != nil {
		faults := last.judge()
		works = faults.works()
		for _, finding := range faults.report(p, server.Node.KeySpan, last, &launch) {
			if finding.Rule != live.StartFailed {
				continue
			}
			finding.Span = node.Span
			if searched {
				offerPath(finding, program)
			}
			return
		}
	}
	if searched && h.isTerminalsOwn(program) {
		finding := p.Report(desktopCommandPath, node.Span, "the terminal finds %s in %s, which is no system folder",
			doc.Quote(launch.Command), filepath.Dir(program))
		offerPath(finding, program)
		if works {
			finding.As(lint.Info)
		}
	} else if !works || !isBare(launch.Command) {
		h.checkProgram(p, node, &launch, live.DesktopFailure)
	}
	if hasDesktopsPath && !searched && !works {
		h.checkInterpreter(p, node, program)
	}
}

// checkInterpreter finds a script such as npx that is given by its path, and still seeks its node in PATH.
func (h *Host) checkInterpreter(p *lint.Pass, node *doc.Node, program string) {
	name := shell.Shebang(source.TextOf(disk, program))
	if name == "" || !isBare(name) {
		return
	}
	dir := filepath.Dir(program)
	if interpreter := filepath.Join(dir, name); source.IsFile(disk, interpreter) && h.isTerminalsOwn(interpreter) {
		p.Report(desktopCommandPath, node.Span, "%s runs with the first %s on Claude Desktop's PATH, not the one beside it",
			filepath.Base(program), name).Costs("that may be an older one, or none; start PATH in the entry's env with %s", dir)
	}
}

func offerPath(finding *lint.Finding, program string) {
	finding.WithFix(&lint.Fix{Title: "write " + doc.String(program), Declined: "doctor changes no file"})
}
