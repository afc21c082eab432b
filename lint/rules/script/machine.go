package script

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/command"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// reportOneCheckout reports a script of the project that a shared command runs by its path in one person's checkout.
func (c *check) reportOneCheckout(script command.Script) bool {
	p, text := c.pass, strings.ReplaceAll(script.Text(), `\`, "/")
	if p.File.Scope != schema.Project || c.Use != command.Hook && c.Use != command.Helper || !IsMachinePath(text) {
		return false
	}
	checkout, rest, _ := strings.Cut(text, "/"+schema.ClaudeFolder+"/")
	own := schema.ClaudeFolder + "/" + rest
	// The .claude of a home folder is the user's, of which the repository may keep a copy.
	isHome := strings.Count(checkout, "/") <= strings.Count("/home/name", "/")
	if isHome || !source.IsFile(p.FS, filepath.Join(p.Root.Dir, own)) || p.Root.Ignored(p.FS, p.File.Path) {
		return false
	}
	p.Report(missing, c.spanOf(script.Word), "%s is run by its path on one machine; start it with $%s instead",
		doc.Quote(own), schema.ProjectDirVariable).At(script.Written()).As(lint.Warning).SharesCause(checkout).
		Costs("in every other clone %s", c.Cost(script))
	return true
}

// IsMachinePath reports whether a path, or the value of an option, lies in somebody's home folder, or on a Windows
// drive outside the system's own folders.
func IsMachinePath(text string) bool {
	if option, value, found := strings.Cut(text, "="); found && strings.HasPrefix(option, "-") {
		text = value
	}
	text = strings.ReplaceAll(strings.ToLower(text), `\`, "/")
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
