// Package script checks the commands that Claude runs, wherever they stand: that their scripts exist and can be
// run, and that they use only the variables that they get.
package script

import (
	"errors"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/rules/shape"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

// Subject lists the rules. The subjects that own the commands run the checks.
var Subject = lint.Subject{
	Title: "Scripts and commands",
	Rules: []*lint.Rule{missing, notExecutable, withArguments, variableUnavailable, downloadIntoShell},
}

// Use says what a command is for, which decides the variables that it gets and what its failure costs.
type Use uint8

// The uses.
const (
	Hook           Use = iota
	Helper             // a command key of settings, such as apiKeyHelper
	Server             // an MCP server
	LanguageServer     // a plugin's LSP server
	Injected           // !`command` in a skill or command
)

// maxScripts is how many scripts of one command are checked, because each is compared with all that comes before it.
const maxScripts = 100

// site is a command in its file.
type site struct {
	pass *lint.Pass
	use  Use
	line *shell.Line
	// spans are the places of the line: one for a shell line, else one for the program and for each argument.
	spans []source.Span
}

// CheckLine checks a string that a shell runs. It returns the scripts with which nothing is wrong.
func CheckLine(p *lint.Pass, use Use, node *doc.Node) []Run {
	if !node.Is(schema.String) {
		return nil
	}
	return CheckParsed(p, use, node, shell.Parse(node.Text))
}

// CheckParsed is CheckLine for a string that is parsed already.
func CheckParsed(p *lint.Pass, use Use, node *doc.Node, line *shell.Line) []Run {
	s := site{p, use, line, []source.Span{node.Span}}
	if checkVariables(p, use, node.Text, node.Span, line) {
		return nil
	}
	return s.check()
}

// CheckInjected checks the command that the span of a skill's or command's text covers.
func CheckInjected(p *lint.Pass, span source.Span) {
	text := span.In(p.File.Source.Text)
	s := site{p, Injected, shell.Parse(text), []source.Span{span}}
	if !checkVariables(p, Injected, text, span, s.line) && !s.checkBundledPaths() {
		s.check()
	}
}

// CheckProgram checks an entry's "command" and "args", which are started without a shell.
// It returns the scripts with which nothing is wrong.
func CheckProgram(p *lint.Pass, use Use, entry *doc.Node) []Run {
	words := programWords(entry)
	if len(words) == 0 || checkArguments(p, use, entry) {
		return nil
	}
	s := site{pass: p, use: use, line: ProgramLine(entry)}
	unavailable := false
	for _, word := range words {
		s.spans = append(s.spans, word.Span)
		unavailable = checkVariables(p, use, word.Text, word.Span, s.line) || unavailable
	}
	switch {
	case unavailable:
		return nil
	case use == Server && entry.Get("cwd") != nil: // its paths were written for that folder, which is the one cause
		s.checkDownload()
		return nil
	}
	return s.check()
}

// CheckVariables checks the variables of a string that is no part of a command, such as a server's URL.
func CheckVariables(p *lint.Pass, use Use, node *doc.Node) {
	if node.Is(schema.String) {
		checkVariables(p, use, node.Text, node.Span, nil)
	}
}

func programWords(entry *doc.Node) []*doc.Node {
	command := entry.Get("command")
	if command.Str() == "" {
		return nil
	}
	return append([]*doc.Node{command}, entry.Get("args").Items()...)
}

// ProgramLine is the line of an entry's "command" and "args".
func ProgramLine(entry *doc.Node) *shell.Line { return shell.Exec(doc.Texts(programWords(entry))...) }

func (s *site) check() (sound []Run) {
	s.checkDownload()
	seen := map[string]bool{}
	found := runs(s.pass.File, s.use, s.line)
	if errors.Is(s.line.Err, shell.ErrTooComplex) {
		s.pass.Report(shape.LimitExceeded, s.spans[0], "%v", s.line.Err)
	} else if len(found) > maxScripts {
		s.pass.Report(shape.LimitExceeded, s.spans[0], "the command runs more than %d scripts", maxScripts).Costs("mcplint checks no further ones")
	}
	for _, run := range found[:min(len(found), maxScripts)] {
		if key := run.Interpreter + " " + run.Text(); !seen[key] {
			seen[key] = true
			if run.Path == "" || s.checkFile(run) {
				sound = append(sound, run)
			}
		}
	}
	return sound
}

// Written is the script's word as it stands in its line, with its quotes.
func (r Run) Written() string {
	if r.Line.HasShell() {
		return r.Span.In(r.Line.Text)
	}
	return r.Text()
}

// spanOf finds the place of a word. All that concerns a hook lies at its command.
func (s *site) spanOf(word shell.Word) source.Span {
	if len(s.spans) > 1 && s.use != Hook {
		for i, argument := range s.line.Commands[0].Words {
			if argument.Text() == word.Text() {
				return s.spans[i]
			}
		}
	}
	return s.spans[0]
}
