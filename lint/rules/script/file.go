package script

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

const commandFails = "the command fails"

// The exit codes of a shell that cannot start a script.
const (
	exitNotExecutable = "126"
	exitNotFound      = "127"
)

var missing = &lint.Rule{
	Name:     "script-missing",
	Severity: lint.Error,
	Summary:  "a command runs a script that does not exist",
	Effect:   commandFails,
	Detail: "Covers hooks, the command keys of settings, MCP and LSP servers and the injected commands of skills, whether " +
		"the script is run by its path or through an interpreter. Only paths inside the repository are judged, and not " +
		"one that the command tests or makes first. It is `info` for build output, git-ignored paths, submodules and templates. " +
		"An injected command runs in the project's folder, so a file that lies only beside the skill is missing too.",
	Evidence: lint.Observed,
	Fix:      "Writes the nearest name in the same folder, or puts the skill's folder before a skill's own file.",
	Bad: `exec: .claude/hooks/guard.sh
-- .claude/settings.json --
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/gaurd.sh"}]}]}}
-- .claude/hooks/guard.sh --
#!/bin/sh
`,
	Good: goodScript,
}

var notExecutable = &lint.Rule{
	Name:     "script-not-executable",
	Severity: lint.Error,
	Summary:  "a script is run by its path but has no execute bit",
	Effect:   commandFails,
	Detail:   "A script that is given to an interpreter needs no execute bit, and neither does any on Windows.",
	Evidence: lint.Observed,
	Fix:      "Makes the script executable, as `chmod +x` does. That is unsafe, because the script then starts to run.",
	Bad:      runsGuard,
	Good:     goodScript,
}

const (
	goodScript = "exec: .claude/hooks/guard.sh\n" + runsGuard
	runsGuard  = `-- .claude/settings.json --
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh"}]}]}}
-- .claude/hooks/guard.sh --
#!/bin/sh
`
)

// checkFile reports whether the script is there and can be started.
func (s *site) checkFile(run Run) bool {
	p := s.pass
	info, err := p.FS.Stat(run.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		s.checkAbsent(run)
		return false
	case err != nil:
		return false
	case run.Interpreter != "" || !info.Mode.IsRegular() || info.Mode&0o111 != 0:
		return true
	case p.Target.OS == schema.Windows || schema.HostOS() == schema.Windows || mentionedBefore(run, "chmod"):
		return true
	}
	p.Report(notExecutable, s.spanOf(run.Word), "%s is run by its path but is not executable", doc.Quote(p.Rel(run.Path))).
		At(run.Written()).
		Costs("%s", s.cost(run, exitNotExecutable)).
		WithFix(&lint.Fix{Title: "chmod +x " + p.Rel(run.Path), Changes: []lint.Change{{Op: lint.MakeExecutable, Path: run.Path}}})
	return false
}

func (s *site) checkAbsent(run Run) {
	p, name := s.pass, filepath.Base(run.Path)
	siblings := fileNames(p.FS, filepath.Dir(run.Path))
	standsIn := func(sibling string) bool {
		return resolvesTo(run.Interpreter, name, sibling) || p.Target.OS.IgnoresCase() && s.existsInAnyCase(name, sibling)
	}
	if isProvidedFor(run) || s.foundAbove(run) || slices.ContainsFunc(siblings, standsIn) || s.checkBundledHook(run) {
		return
	}
	span := s.spanOf(run.Word)
	finding := p.Report(missing, span, "%s does not exist", doc.Quote(p.Rel(run.Path))).At(run.Written()).
		Costs("%s", s.cost(run, exitNotFound))
	if isGenerated(p, run.Path) {
		finding.As(lint.Info).Costs("until it is built or supplied, %s", finding.Effect)
	} else if meant := near.Miss(name, siblings); meant != "" {
		finding.UnsafeFix("write "+strconv.Quote(meant), s.replaceOnce(name, meant)...)
	}
}

// existsInAnyCase reports whether the sibling is the script on a system that ignores case and may add an extension.
func (s *site) existsInAnyCase(name, sibling string) bool {
	return strings.EqualFold(name, sibling) || s.pass.Target.OS == schema.Windows && strings.EqualFold(name, stem(sibling))
}

// foundAbove allows for a skill or agent in a sub-folder, which also loads in a session that starts above it.
func (s *site) foundAbove(run Run) bool {
	p := s.pass
	if p.File.Kind&discover.MarkdownKinds == 0 || p.Root.Scope != schema.Project || !source.Within(p.Root.Dir, run.Path) {
		return false
	}
	for dir := p.Root.Dir; dir != p.Root.Repo && dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if source.Exists(p.FS, filepath.Join(dir, p.Rel(run.Path))) {
			return true
		}
	}
	return false
}

func fileNames(fsys source.FS, dir string) []string {
	entries, _ := fsys.ReadDir(dir) // a folder that cannot be listed has no near match
	var names []string
	for _, entry := range entries {
		if !entry.Type.IsDir() {
			names = append(names, entry.Name)
		}
	}
	slices.Sort(names)
	return names
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// resolvesTo reports whether a JavaScript runtime that is asked for name takes the sibling in its place.
func resolvesTo(interpreter, name, sibling string) bool {
	switch interpreter {
	case "node", "nodejs":
		return sibling == name+".js"
	case "tsx", "ts-node", "bun":
		return stem(sibling) == name || stem(sibling) == stem(name) && path.Ext(name) == ".js"
	}
	return false
}

// isProvidedFor reports whether the line allows for the script's absence: it tests or makes it first, or has another way.
func isProvidedFor(run Run) bool {
	return hasAnotherWay(run.Command) || mentionedBefore(run, "")
}

// hasAnotherWay reports whether the line does more than give up when the command fails.
func hasAnotherWay(command *shell.Command) bool {
	return command.Fallback != nil && !slices.Contains([]string{"true", ":", "exit", "echo"}, command.Fallback.Name())
}

// mentionedBefore reports whether an earlier command, of that program or of any, names the script or tests for a file.
func mentionedBefore(run Run, program string) bool {
	name := path.Base(run.Text())
	mentions := func(word shell.Word) bool { return path.Base(word.Text()) == name }
	for _, command := range run.Line.Commands {
		switch {
		case command == run.Command:
			return false
		case program != "":
			if command.Name() == program {
				return true
			}
		case testsFile(command), slices.ContainsFunc(command.Words, mentions) && command.Name() != "chmod",
			slices.ContainsFunc(command.Redirects, func(redirect shell.Redirect) bool { return mentions(redirect.Target) }):
			return true
		}
	}
	return false
}

func testsFile(command *shell.Command) bool {
	name := command.Name()
	return name == "[[" || (name == "[" || name == "test") && slices.ContainsFunc(command.Words, func(word shell.Word) bool {
		return slices.Contains([]string{"-e", "-f", "-d", "-x", "-r", "-s"}, word.Text())
	})
}

// isGenerated reports whether a path is one that a fresh clone is not expected to have.
func isGenerated(p *lint.Pass, name string) bool {
	for folder := range strings.SplitSeq(path.Dir(source.Rel(p.Root.Repo, name)), "/") {
		switch folder {
		case "dist", "build", "node_modules", ".venv", "venv", "target", "vendor":
			return true
		}
	}
	return p.Root.MayLack(p.FS, name)
}

// cost says what follows when the script cannot be started, for which a shell has that exit status.
func (s *site) cost(run Run, status string) string {
	fails := "the hook fails"
	switch {
	case s.use == Server, s.use == LanguageServer:
		return "the server does not start"
	case run.Command.Fallback != nil:
		return "the script never runs, and || hides that"
	case s.use == Injected:
		return "invoking the skill aborts"
	case s.use == Helper:
		return commandFails
	case strings.HasPrefix(run.Interpreter, "python"), run.Interpreter == "dash", run.Interpreter == "sh" &&
		s.pass.Target.OS == schema.Linux:
		return "the hook exits with 2, which blocks every action on an event that can block"
	case run.Interpreter == "" && run.Line.HasShell():
		fails = "the hook exits with " + status
	}
	return fails + " and guards nothing: unless onFailure is block, the action goes ahead"
}

// replaceOnce gives the edit that changes a name where the command has it, if it stands there just once.
func (s *site) replaceOnce(old, text string) []source.Edit {
	var edits []source.Edit
	for _, span := range s.spans {
		edits = append(edits, replacements(s.pass.File.Source, span, old, text)...)
	}
	if len(edits) != 1 || strings.ContainsAny(text, " \"'\\$") {
		return nil
	}
	return edits
}

func replacements(file *source.File, within source.Span, old, text string) []source.Edit {
	var edits []source.Edit
	for {
		at := strings.Index(within.In(file.Text), old)
		if at < 0 {
			return edits
		}
		within.Start += at + len(old)
		edits = append(edits, source.Edit{Span: source.Span{Start: within.Start - len(old), End: within.Start}, Text: text})
	}
}
