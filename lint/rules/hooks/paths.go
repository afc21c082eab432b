package hooks

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/rules/script"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

var relativePath = &lint.Rule{
	Name:     "hook-relative-path",
	Severity: lint.Warning,
	Summary:  "a hook runs a script by a relative path",
	Effect:   "hooks run in Claude's current folder, so the script is not found once Claude has changed directory",
	Detail: "It is `info` on SessionStart and Setup, which come before any `cd`. It is an error for a plugin's own file, " +
		"because the folder is the user's project, and for a bare `x.sh`, which is sought only in PATH.",
	Evidence: lint.Observed,
	Fix:      "Starts the path with `\"$CLAUDE_PROJECT_DIR\"/` or `\"${CLAUDE_PLUGIN_ROOT}\"/`.",
	Bad:      guardMode + withCommand + `".claude/hooks/guard.sh"` + endCommand + guardFile,
	Good:     soundGuard,
}

var pathUnquoted = &lint.Rule{
	Name:     "hook-path-unquoted",
	Severity: lint.Info,
	Summary:  "$CLAUDE_PROJECT_DIR is not in quotes",
	Effect:   "in a project whose path has a space, the shell splits it and the hook fails",
	Detail:   "With `args` there is no shell, and no quotes are needed.",
	Evidence: lint.Observed,
	Fix:      "Puts the variable in double quotes.",
	Bad:      guardMode + withCommand + `"$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh"` + endCommand + guardFile,
	Good:     soundGuard,
}

var pathNotExpanded = &lint.Rule{
	Name:     "hook-path-not-expanded",
	Severity: lint.Error,
	Summary:  "a path starts with a variable or ~ that nothing expands",
	Effect:   "the path is taken as literal text, so the file is not found",
	Detail: "A shell expands no variable in single quotes and no `~` in any quotes. With `args` there is no shell: only " +
		"`${CLAUDE_PROJECT_DIR}` and a plugin's variables are replaced, in exactly that form, and quotes stay.",
	Evidence: lint.Observed,
	Fix:      "Uses double quotes; with `args`, adds the braces or removes the quotes.",
	Bad:      guardMode + withCommand + `"'$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh'"` + endCommand + guardFile,
	Good:     soundGuard,
}

// checkRelativePaths gives one finding for all the relative scripts of a command.
func (c *command) checkRelativePaths(runs []script.Run) {
	var finding *lint.Finding
	var edits []source.Edit
	for _, run := range runs {
		variable, folder, found := c.home(run)
		if !found {
			continue
		}
		if finding == nil {
			finding = c.reportRelative(run, variable)
		}
		edits = append(edits, c.anchor(run, variable, folder)...)
	}
	if c.line != nil {
		edits = doc.Rewrite(c.File.Source, c.node, edits...)
	}
	if finding != nil {
		finding.UnsafeFix("make the path absolute", edits...)
	}
}

// home finds where a relative script lies: below the folder of one of Claude's variables.
func (c *command) home(run script.Run) (variable, folder string, found bool) {
	p := c.pass
	variable, folders := schema.ProjectDirVariable, []string{""}
	switch {
	case !run.Relative, p.File.Kind == discover.Marketplace, p.Root.Scope&(schema.Project|schema.Plugin) == 0:
		return "", "", false
	case run.Path != "":
		return variable, "", true
	case p.Root.Scope == schema.Plugin:
		variable = schema.PluginRootVariable
		folders = append(folders, p.Rel(filepath.Dir(p.File.Path))+"/")
	case run.IsBare():
		folders = append(folders, ".claude/hooks/")
	}
	for _, folder := range folders {
		if source.IsFile(p.FS, filepath.Join(p.Root.Dir, folder, run.Text())) {
			return variable, folder, true
		}
	}
	return "", "", false
}

func (c *command) reportRelative(run script.Run, variable string) *lint.Finding {
	p, name := c.pass, doc.Quote(run.Text())
	switch {
	case run.IsBare():
		return p.Report(relativePath, c.node.Span, "%s has no folder, so it is sought only in PATH", name).At(run.Written()).
			As(lint.Error).Costs("the script is not found, and the action goes ahead")
	case variable == schema.PluginRootVariable:
		return p.Report(relativePath, c.node.Span, "%s is the plugin's own file, but its path is relative", name).At(run.Written()).
			As(lint.Error).Costs("hooks run in the user's project, where the script is not found")
	}
	finding := p.Report(relativePath, c.node.Span, "%s is a relative path", name).At(run.Written())
	if c.Group.Event.AtStart {
		finding.As(lint.Info)
	}
	return finding
}

// anchor puts the variable before a script's path: in the shell line's text, or for a handler with args in the file.
func (c *command) anchor(run script.Run, variable, folder string) []source.Edit {
	braced := "${" + variable + "}"
	if c.line == nil {
		words := c.words()
		at := slices.IndexFunc(words, func(word *doc.Node) bool { return word.Text == run.Text() })
		if at < 0 {
			return nil
		}
		return []source.Edit{doc.SetString(words[at], braced+"/"+folder+strings.TrimPrefix(run.Text(), "./"))}
	}
	first := run.Parts[0]
	if run.Line != c.line {
		return nil
	}
	if variable == schema.ProjectDirVariable {
		braced = "$" + variable
	}
	dot := source.Span{Start: first.Span.Start, End: first.Span.Start}
	if strings.HasPrefix(first.Span.In(c.line.Text), "./") {
		dot.End += len("./")
	}
	if first.Quoting == shell.Double {
		return []source.Edit{{Span: dot, Text: braced + "/" + folder}}
	}
	if first.Quoting == shell.Single {
		dot = source.Span{Start: run.Span.Start, End: run.Span.Start}
	}
	return []source.Edit{{Span: dot, Text: `"` + braced + `"/` + folder}}
}

func (c *command) checkUnquotedPaths() {
	var edits []source.Edit
	for _, simple := range c.line.Commands {
		if name := simple.Name(); name == "[[" || name == "echo" {
			continue
		}
		for _, word := range simple.Words {
			for _, part := range word.Parts {
				if part.Name == schema.ProjectDirVariable && part.Quoting == shell.Unquoted && !strings.Contains(part.Text, `"`) {
					edits = append(edits, source.Edit{Span: part.Span, Text: `"` + part.Text + `"`})
				}
			}
		}
	}
	if len(edits) > 0 {
		c.pass.Report(pathUnquoted, c.inside(edits[0].Span), "$%s is not in quotes", schema.ProjectDirVariable).
			UnsafeFix("put it in double quotes", doc.Rewrite(c.File.Source, c.node, edits...)...)
	}
}

// checkQuotedPaths looks at the words that must be paths: scripts, the folder of cd, and the files of redirections.
func (c *command) checkQuotedPaths(runs []script.Run) {
	var words []shell.Word
	for _, run := range runs {
		if run.Line == c.line {
			words = append(words, run.Word)
		}
	}
	for _, simple := range c.line.Commands {
		if simple.Name() == "cd" {
			words = append(words, simple.Words[1:]...)
		}
		for _, redirect := range simple.Redirects {
			if !strings.Contains(redirect.Operator, "<<") {
				words = append(words, redirect.Target)
			}
		}
	}
	for _, word := range words {
		if fault, mended := quotedPath(word); fault != "" {
			finding := c.pass.Report(pathNotExpanded, c.inside(word.Span), "%s in %s", fault, doc.Quote(word.Text()))
			if !strings.ContainsAny(word.Text(), "\"\\`") {
				finding.UnsafeFix("write "+mended, doc.Rewrite(c.File.Source, c.node, source.Edit{Span: word.Span, Text: mended})...)
			}
			return
		}
	}
}

func quotedPath(word shell.Word) (fault, mended string) {
	if len(word.Parts) == 0 || word.Parts[0].Kind != shell.Literal || word.Parts[0].Quoting == shell.Unquoted {
		return "", ""
	}
	text := word.Text()
	if rest, found := strings.CutPrefix(text, "~/"); found {
		return "quotes keep the shell from expanding ~", `"$HOME/` + rest + `"`
	}
	if refs := environmentVariables(text); len(refs) > 0 && refs[0].Span.Start == 0 && word.Parts[0].Quoting == shell.Single {
		return "single quotes keep the shell from expanding " + refs[0].Name, `"` + text + `"`
	}
	return "", ""
}

// checkPlaceholders looks at the words of a handler with args.
func (c *command) checkPlaceholders() {
	if script.ProgramLine(c.Node).Commands[0].StartsShell() || strings.ContainsAny(c.node.Text, ` "'`) {
		return
	}
	for _, word := range c.words() {
		if fault, mended := literalPath(word.Text); fault != "" {
			finding := c.pass.Report(pathNotExpanded, c.node.Span, `%s in %s, because a handler with "args" has no shell`,
				fault, doc.Quote(word.Text))
			if mended != "" {
				finding.UnsafeFix("write "+doc.Quote(mended), doc.SetString(word, mended))
			}
		}
	}
}

func literalPath(text string) (fault, mended string) {
	bare := strings.Trim(text, `"'`)
	if strings.HasPrefix(bare, "~/") {
		return "~ is not expanded", ""
	}
	refs := environmentVariables(bare)
	if len(refs) == 0 || refs[0].Span.Start != 0 && !strings.HasSuffix(bare[:refs[0].Span.Start], "=") {
		return "", ""
	}
	ref := refs[0]
	braced, rest := "${"+ref.Name+"}", strings.TrimLeft(bare[ref.Span.End:], `"'`)
	ofPlugin := ref.Name == schema.PluginRootVariable || ref.Name == schema.PluginDataVariable
	switch written := ref.Span.In(bare); {
	case rest != "" && rest[0] != '/', isInvented(ref.Name), written == braced && ref.Name == schema.SkillDirVariable:
		return "", ""
	case ref.Name != schema.ProjectDirVariable && !ofPlugin:
		return written + " is not expanded", ""
	case written != braced:
		return written + " is not expanded", bare[:ref.Span.Start] + braced + rest
	case bare != text:
		return "the quotes stay", bare[:ref.Span.Start] + braced + rest
	}
	return "", ""
}
