package hooks

import (
	"path"
	"strings"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/rules/script"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

// maxScriptSize is the largest script that is looked into; a larger one is a bundle or a binary.
const maxScriptSize = 256 << 10

var scriptCRLF = &lint.Rule{
	Name:     "hook-script-crlf",
	Severity: lint.Error,
	Summary:  "a hook's script has Windows line ends",
	Effect:   "its interpreter is not found; the hook exits with 127 and the action goes ahead",
	Detail:   "It concerns a script that is run by its path, and a shell script that is given to a shell. Windows is not affected.",
	Evidence: lint.Observed,
	Fix:      "Changes the script's line ends to LF.",
	Bad:      "encode: .claude/hooks/guard.sh crlf\n" + soundGuard,
	Good:     soundGuard,
}

const runsPython = "exec: .claude/hooks/guard.py\n" + withCommand + `"\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.py"` + endCommand +
	"-- .claude/hooks/guard.py --\n"

var noShebang = &lint.Rule{
	Name:     "hook-script-no-shebang",
	Severity: lint.Error,
	Summary:  "a script that is run by its path does not start with #!",
	Effect:   "/bin/sh reads it as a shell script, and fails",
	Detail:   "A shell script needs none, unless the handler has `args`: then no shell steps in.",
	Evidence: lint.Observed,
	Fix:      "Adds the line that the file's extension implies.",
	Bad:      runsPython + "import sys\n",
	Good:     runsPython + "#!/usr/bin/env python3\nimport sys\n",
}

// scriptCache holds the scripts that a file's hooks run, with nil for one that is empty, no text or cannot be read.
type scriptCache map[string]*source.File

func (cache scriptCache) read(p *lint.Pass, name string) *source.File {
	text, known := cache[name]
	if known || name == "" {
		return text
	}
	text, err := p.FS.Read(name, maxScriptSize)
	if err != nil || strings.TrimSpace(text.Text) == "" || strings.Contains(text.Text, "\x00") {
		text = nil
	}
	cache[name] = text
	return text
}

// checkScript reports whether the script can start.
func (c *command) checkScript(run script.Run, text *source.File) bool {
	p, direct := c.pass, run.Interpreter == ""
	hasShebang := strings.HasPrefix(text.Text, "#!")
	interpreter := interpreterFor(run.Path)
	switch {
	case p.Target.OS == schema.Windows:
		return true
	case text.Newline() == "\r\n" && (direct && (hasShebang || interpreter == "bash") || shell.IsShell(run.Interpreter)):
		c.reportCRLF(text, direct && hasShebang)
	case direct && !hasShebang && (interpreter != "" && interpreter != "bash" || !run.Line.HasShell()):
		finding := p.Report(noShebang, c.node.Span, "%s is run by its path but does not start with #!", doc.Quote(p.Rel(run.Path)))
		if !run.Line.HasShell() {
			finding.Costs("the system cannot start it, and the action goes ahead")
		}
		if shebang := "#!/usr/bin/env " + interpreter; interpreter != "" && text.Encoding == source.UTF8 && text.Newline() == "\n" {
			finding.WithFix(editScript("add "+shebang, text, source.Insert(0, shebang+"\n")))
		}
	default:
		if interpreter == "bash" {
			c.checkInventedInScript(text)
		}
		return true
	}
	return false
}

func (c *command) reportCRLF(text *source.File, inShebang bool) {
	var edits []source.Edit
	end := 0
	for line := range strings.Lines(text.Text) {
		end += len(line)
		if strings.HasSuffix(line, "\r\n") {
			edits = append(edits, source.Edit{Span: source.Span{Start: end - len("\r\n"), End: end - len("\n")}})
		}
	}
	finding := c.pass.Report(scriptCRLF, c.node.Span, "%s has CRLF line ends", doc.Quote(c.pass.Rel(text.Path))).
		WithFix(editScript("change its line ends to LF", text, edits...))
	if !inShebang {
		finding.Costs("the shell takes each CR as part of a word; a syntax error then exits with 2, which blocks")
	}
}

func editScript(title string, text *source.File, edits ...source.Edit) *lint.Fix {
	return &lint.Fix{Title: title, Changes: []lint.Change{{Op: lint.Edit, Path: text.Path, Base: text, Edits: edits}}}
}

// interpreterFor is the program that a file's extension implies, or "".
func interpreterFor(name string) string {
	switch path.Ext(name) {
	case ".sh", ".bash":
		return "bash"
	case ".py":
		return "python3"
	case ".js", ".mjs", ".cjs", ".ts", ".mts":
		return "node"
	case ".rb":
		return "ruby"
	case ".pl":
		return "perl"
	case ".php":
		return "php"
	case ".ps1":
		return "pwsh"
	}
	return ""
}
