package script

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/command"
	"mcplint/lint/doc"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

const ofOneMachine = "%s is a path of one machine, in a file that others get"

// isForOthers reports whether other people get the command. A server has a rule of its own for its paths.
func (c *check) isForOthers() bool {
	p := c.pass
	return p.File.Scope.Shared() && c.Use != command.Server && c.Use != command.Injected &&
		!p.Root.Ignored(p.FS, p.File.Path)
}

// reportMachinePath reports a script that a shared command runs by its path on one person's machine.
func (c *check) reportMachinePath(script command.Script) bool {
	p, text := c.pass, strings.ReplaceAll(script.Text(), `\`, "/")
	if !IsMachinePath(text) || !c.isForOthers() {
		return false
	}
	checkout, rest, _ := strings.Cut(text, "/"+schema.ClaudeFolder+"/")
	own := schema.ClaudeFolder + "/" + rest
	isHome := strings.Count(checkout, "/") <= strings.Count("/home/name", "/")
	var finding *lint.Finding
	switch hasCopy := source.IsFile(p.FS, filepath.Join(p.Root.Dir, own)); {
	case hasCopy && isHome: // the repository keeps a copy of the user's own folder
		return false
	case hasCopy:
		finding = p.Report(missing, c.spanOf(script.Word),
			"%s is run by its path on one machine; start it with $%s instead", doc.Quote(own),
			schema.ProjectDirVariable)
	case script.Failure == command.Missing, script.IsOptional(), p.Root.Repo == "", relocate.IsUserCopy(p):
		return false
	case source.HasDrive(text) && !shell.HasScriptExtension(text) && !strings.Contains(text, ":/Users/"):
		return false // an installer may put a program there for everyone
	default:
		finding = p.Report(missing, c.spanOf(script.Word), ofOneMachine, doc.Quote(text))
	}
	finding.At(script.Written()).As(lint.Warning).SharesCause("one machine").
		Costs("in every other clone %s", c.Cost(script))
	return true
}

// checkMachineArguments reports such a path that is no script: the folder of a cd, an argument or a redirection.
func (c *check) checkMachineArguments(scripts []command.Script) {
	p, path := c.pass, MachinePathIn(c.line)
	isJudged := func(script command.Script) bool { return IsMachinePath(script.Text()) }
	if path != "" && !slices.ContainsFunc(scripts, isJudged) && c.isForOthers() && p.Root.Repo != "" &&
		!relocate.IsUserCopy(p) && !c.isInTemplate() {
		p.Report(missing, c.span, ofOneMachine, doc.Quote(path)).As(lint.Warning).SharesCause("one machine").
			Costs("in every other clone that step fails")
	}
}

// RemotePrograms take paths that are within a container or on another host.
var RemotePrograms = []string{"docker", "podman", "ssh", "kubectl"}

// MachinePathIn returns the first path of one machine that a line's commands are given, unless a test or a
// fallback allows for its absence.
func MachinePathIn(line *shell.Line) string {
	for simple := range line.All() {
		name := simple.Unwrapped().Program()
		if slices.Contains([]string{"[", "[[", "test"}, name) {
			return ""
		}
		var texts []string
		if name != "" && !slices.Contains(RemotePrograms, name) && !slices.ContainsFunc(simple.Texts(), takesText) {
			texts = simple.Texts()[1:]
		}
		for _, redirect := range simple.Redirects {
			texts = append(texts, redirect.Target.Text())
		}
		if at := slices.IndexFunc(texts, IsMachinePath); at >= 0 && simple.Fallback == nil {
			return texts[at]
		}
	}
	return ""
}

// takesText reports whether a program's arguments are patterns or messages, whatever they look like.
func takesText(program string) bool {
	return slices.Contains([]string{"echo", "printf", "grep", "rg", "sed", "awk", "perl"}, program)
}

// IsMachinePath reports whether a path, or the value of an option, is in somebody's home folder, or on a drive
// outside the system's own folders.
func IsMachinePath(text string) bool {
	if option, value, found := strings.Cut(text, "="); found && strings.HasPrefix(option, "-") {
		text = value
	}
	if !strings.ContainsAny(text, `/\`) || strings.HasPrefix(text, "/users/") { // an API's route; macOS has a capital
		return false
	}
	text = strings.ReplaceAll(strings.ToLower(text), `\`, "/")
	if scheme, rest, _ := strings.Cut(text, ":///"); scheme == "file" || scheme == "sqlite" {
		text = "/" + strings.TrimPrefix(rest, "/")
	}
	// A drive in WSL and Git Bash.
	if anyof.Prefix(text, "/c/", "/d/", "/mnt/c/", "/mnt/d/", "/mnt/e/", "/mnt/f/") {
		rest := strings.TrimPrefix(text, "/mnt")
		text = rest[1:2] + ":" + rest[2:]
	}
	if source.HasDrive(text) {
		rest := strings.TrimLeft(text[len("c:"):], "/")
		isSystems := anyof.Prefix(rest, "program files", "programdata", "windows", "temp", "users/public")
		return rest != "" && !isSystems && !strings.ContainsAny(text, "$%")
	}
	folders := strings.Split(text, "/")
	if len(folders) < 3 || folders[0] != "" || !slices.Contains([]string{"home", "users", "volumes"}, folders[1]) {
		return false
	}
	// These users are the same in everybody's container or machine.
	everyones := []string{"", "shared", "linuxbrew", "node", "vscode", "codespace", "runner", "gitpod", "coder", "app"}
	return !slices.Contains(everyones, folders[2]) && !strings.ContainsAny(folders[2], "${")
}
