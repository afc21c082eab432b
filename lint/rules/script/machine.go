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

// reportMachinePath reports a script that a shared hook or helper runs by its path on one person's machine.
func (c *check) reportMachinePath(script command.Script) bool {
	p, text := c.pass, strings.ReplaceAll(script.Text(), `\`, "/")
	if !p.File.Scope.Shared() || c.Use != command.Hook && c.Use != command.Helper || !IsMachinePath(text) ||
		p.Root.Ignored(p.FS, p.File.Path) {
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
		finding = p.Report(missing, c.spanOf(script.Word), "%s is a path of one machine, in a file that others get",
			doc.Quote(text))
	}
	finding.At(script.Written()).As(lint.Warning).SharesCause("one machine").
		Costs("in every other clone %s", c.Cost(script))
	return true
}

// IsMachinePath reports whether a path, or the value of an option, is in somebody's home folder, or on a Windows
// drive outside the system's own folders.
func IsMachinePath(text string) bool {
	if option, value, found := strings.Cut(text, "="); found && strings.HasPrefix(option, "-") {
		text = value
	}
	text = strings.ReplaceAll(strings.ToLower(text), `\`, "/")
	if scheme, rest, _ := strings.Cut(text, ":///"); scheme == "file" || scheme == "sqlite" {
		text = "/" + strings.TrimPrefix(rest, "/")
	}
	if rest := strings.TrimPrefix(text, "/mnt"); anyof.Prefix(rest, "/c/", "/d/") { // a drive in WSL and Git Bash
		text = rest[1:2] + ":" + rest[2:]
	}
	if source.HasDrive(text) {
		rest := strings.TrimLeft(text[len("c:"):], "/")
		isSystems := anyof.Prefix(rest, "program files", "programdata", "windows", "temp", "users/public")
		return rest != "" && !isSystems && !strings.ContainsAny(text, "$%")
	}
	folders := strings.Split(text, "/")
	if len(folders) < 3 || folders[0] != "" || folders[1] != "home" && folders[1] != "users" {
		return false
	}
	// These users are the same in everybody's container or machine.
	everyones := []string{"", "shared", "linuxbrew", "node", "vscode", "codespace", "runner", "gitpod", "coder", "app"}
	return !slices.Contains(everyones, folders[2]) && !strings.ContainsAny(folders[2], "${")
}
