package script

import (
	"path/filepath"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/command"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

// OutsidePlugin is the effect of a path that leaves a plugin's folder.
const OutsidePlugin = "an installation copies only the plugin's own folder, so its users lack the file"

// checkImports reports a script of a plugin that lies outside it, or the first of its modules that does.
func (c *check) checkImports(script command.Script) {
	p := c.pass
	isOutside := func(path string) bool { return !source.Within(p.Root.Dir, path) }
	if p.File.Scope != schema.Plugin || script.Path == "" || script.Command.Fallback != nil ||
		c.OnMachine(script.Path) {
		return
	}
	report := func(format string, args ...any) *lint.Finding {
		return p.Report(missing, c.spanOf(script.Word), format, args...).At(script.Written()).As(lint.Warning).
			Costs(OutsidePlugin)
	}
	name := doc.Quote(c.Name(script.Path))
	if isOutside(script.Path) {
		report("%s lies outside the plugin", name)
		return
	}
	if script.Source == nil || shell.InterpreterOf(script.Path) != "node" {
		return
	}
	if own, _ := p.FS.RealPath(script.Path); own != script.Path {
		return // Node starts from the file that a link leads to
	}
	for _, module := range relativeImports(script.Source.Text) {
		if path := filepath.Join(filepath.Dir(script.Path), module); isOutside(path) {
			report("%s imports %s, which lies outside the plugin", name, doc.Quote(module)).SharesCause(path)
			return
		}
	}
}

// relativeImports lists the files that a script loads as it starts. An indented line may be in a try or a function.
func relativeImports(text string) (modules []string) {
	const maxLines = 200
	count := 0
	for line := range strings.Lines(text) {
		if count++; count > maxLines {
			break
		}
		if !anyof.Prefix(line, "import ", "const ", "} from ", "} = ") || anyof.Substring(line, "import type ", "=>") {
			continue
		}
		for _, opener := range [...]string{` = require('`, ` = require("`, ` from '`, ` from "`} {
			_, rest, _ := strings.Cut(line, opener)
			module, after, _ := strings.Cut(rest, opener[len(opener)-1:])
			if anyof.Prefix(module, "./", "../") && !strings.Contains(after, "+") {
				modules = append(modules, module)
			}
		}
	}
	return modules
}
