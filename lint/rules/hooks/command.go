package hooks

import (
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/rules/script"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

var bashism = &lint.Rule{
	Name:     "hook-bashism",
	Severity: lint.Warning,
	Summary:  "a command uses bash's syntax, but /bin/sh runs it",
	Effect: "where /bin/sh is dash, as on Debian and Ubuntu, that part of the command fails; after <<< or <( all of it does, with " +
		"the blocking status 2",
	Detail: "Covers `[[`, `source`, `<<<` and `<(` in the command itself, when the target system is Linux. `\"shell\": \"bash\"` " +
		"does not help.",
	Evidence: lint.Observed,
	Fix:      "Writes `.` for `source`, or gives the command to `bash -c`.",
	Bad:      withCommand + `"[[ -f Makefile ]] && make lint"` + endCommand,
	Good:     withCommand + `"[ -f Makefile ] && make lint"` + endCommand,
}

var unfinished = &lint.Rule{
	Name:     "hook-command-unfinished",
	Severity: lint.Error,
	Summary:  "a command ends within quotes or within a compound command",
	Effect:   "the shell exits with 2, which blocks every action on an event that can block",
	Detail:   "Other syntax errors are left alone, because shells differ on them.",
	Evidence: lint.Observed,
	Bad:      withCommand + `"echo 'checking"` + endCommand,
	Good:     withCommand + `"echo 'checking'"` + endCommand,
}

// command is a handler of the type command.
type command struct {
	*claude.Handler
	pass *lint.Pass
	node *doc.Node
	// line is nil for a handler with args, which no shell reads.
	line *shell.Line
}

// readCommand returns nil for a handler that has no command, or one in PowerShell's language.
func readCommand(p *lint.Pass, handler *claude.Handler) *command {
	c := &command{Handler: handler, pass: p, node: handler.Field("command")}
	switch {
	case c.node.Str() == "":
		return nil
	case handler.Field("args") != nil:
	case handler.Field("shell").Str() == "powershell":
		return nil
	default:
		c.line = shell.Parse(c.node.Text)
	}
	return c
}

// inside is the place in the file of a part of the shell line.
func (c *command) inside(part source.Span) source.Span {
	return doc.Inside(c.File.Source, c.node, part)
}

// words are the strings that make up the command.
func (c *command) words() []*doc.Node {
	return append([]*doc.Node{c.node}, c.Field("args").Strings()...)
}

func checkCommand(p *lint.Pass, handler *claude.Handler, scripts scriptCache) {
	c := readCommand(p, handler)
	if c == nil {
		return
	}
	var runs []script.Run
	if c.line == nil {
		runs = script.CheckProgram(p, script.Hook, handler.Node)
		c.checkPlaceholders()
	} else {
		runs = script.CheckParsed(p, script.Hook, c.node, c.line)
		c.checkSyntax()
		c.checkQuotedPaths(runs)
		c.checkUnquotedPaths()
	}
	c.checkRelativePaths(runs)
	var texts []*source.File
	for _, run := range runs {
		if text := scripts.read(p, run.Path); text != nil && c.checkScript(run, text) {
			texts = append(texts, text)
		}
	}
	if handler.Skipped == "" {
		c.checkOutcome(texts, len(texts) == len(runs))
	}
}

func (c *command) checkSyntax() {
	p := c.pass
	if c.line.Unfinished && p.Target.OS != schema.Windows {
		p.Report(unfinished, c.node.Span, "the command ends before a closing quote, bracket or keyword")
	}
	if len(c.line.Bashisms) == 0 || p.Target.OS != schema.Linux {
		return
	}
	first := c.line.Bashisms[0]
	finding := p.Report(bashism, c.inside(first), "%s is bash's own, but the command is run by /bin/sh", doc.Quote(first.In(c.line.Text)))
	var edits []source.Edit
	for _, span := range c.line.Bashisms {
		if span.In(c.line.Text) != "source" {
			wrapped := "bash -c '" + strings.ReplaceAll(c.line.Text, "'", `'\''`) + "'"
			finding.UnsafeFix("run it with bash -c", doc.SetString(c.node, wrapped))
			return
		}
		edits = append(edits, source.Edit{Span: span, Text: "."})
	}
	// Unlike source, "." does not look in the working folder, and the file may need bash itself.
	finding.UnsafeFix(`write "."`, doc.Rewrite(c.File.Source, c.node, edits...)...)
}
