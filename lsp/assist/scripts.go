package assist

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// scriptFolders are where scripts are sought before a folder is typed.
var scriptFolders = [...]string{".claude/hooks/", ".claude/scripts/", ".claude/", "hooks/", "scripts/", "bin/"}

// launchers start most MCP servers.
var launchers = []string{"npx", "uvx", "node", "python3", "docker"}

// commandWord is the word of a command that the cursor is in.
type commandWord struct {
	span source.Span
	// previous is the word before it, or "" if it is the program.
	previous string
	// inQuotes is set if the cursor is within double quotes of the shell.
	inQuotes bool
}

// hasShell reports whether a shell runs the cursor's string.
func (q *Query) hasShell() bool {
	return q.role() == schema.RoleShellCommand && q.cursor.Node.Parent.Get("args") == nil
}

func (q *Query) inServer() bool {
	entry := q.cursor.Node.Parent
	return entry.Parent != nil && q.file.Contents(entry.Parent).Role == schema.RoleServers
}

// commandWord finds the shell word at the cursor. It scans the raw text, in which an escaped quote still counts as a
// quote.
func (q *Query) commandWord() commandWord {
	word := commandWord{span: q.cursor.Word}
	if q.inArguments() {
		word.previous = cmp.Or(q.cursor.Node.Parent.Parent.Get("command").Str(), "sh")
	}
	if !q.hasShell() {
		return word
	}
	quoted := false
	for at := word.span.Start; at < word.span.End; at++ {
		switch char := q.text[at]; {
		case char == '"':
			quoted = !quoted
			if at < q.offset {
				word.inQuotes = !word.inQuotes
			}
		case quoted || strings.IndexByte(" ;&|(", char) < 0:
		case at >= q.offset:
			word.span.End = at
		case char != ' ':
			word.span.Start, word.previous = at+1, ""
		case at > word.span.Start:
			word.span.Start, word.previous = at+1, q.text[word.span.Start:at]
		default:
			word.span.Start = at + 1
		}
	}
	return word
}

// completeScript offers the project's files where a command can name one.
func (q *Query) completeScript() []Suggestion {
	word := q.commandWord()
	written := q.typed(word.span)
	typed := strings.NewReplacer(`\`, "", `"`, "").Replace(written)
	var choices []choice
	if q.role() == schema.RoleProgram && q.inServer() {
		choices = choicesOf(symbolsOf(launchers, "Starts a server."))
	}
	expectsFile := word.previous == "" || isInterpreter(word.previous) || strings.Contains(typed, "/")
	anchor := q.scriptAnchor()
	relative, isBelow := cutAnchor(typed, anchor)
	if expectsFile && isBelow {
		folder, _ := path.Split(relative)
		for _, listed := range q.scriptCandidates(relative) {
			if choice, runs := q.scriptChoice(anchor, listed, word.previous == ""); runs {
				choice.filter = written[:strings.LastIndexByte(written, '/')+1] + strings.TrimPrefix(listed, folder)
				choices = append(choices, choice)
			}
		}
	}
	return q.inString(word.span, choices)
}

func isInterpreter(program string) bool {
	return len(shell.Exec(program, "script.sh").Commands[0].Scripts()) > 0
}

// scriptAnchor returns the prefix that stands for the project or plugin folder here, such as a variable.
func (q *Query) scriptAnchor() string {
	use, _ := q.variableUse()
	switch client := q.file.ReadBy(); {
	case client.Detached, q.file.Root.Repo == "" && q.file.Scope != schema.Plugin:
		return filepath.ToSlash(q.file.Root.Dir)
	case client.Variables&schema.EditorVariables != 0:
		return schema.WorkspaceFolder
	case !client.IsClaudes():
		return "."
	}
	wanted := schema.ProjectDirVariable
	if q.file.Scope == schema.Plugin {
		wanted = schema.PluginRootVariable
	}
	for _, name := range claude.CommandSite(q.file, use, nil).Variables(q.hasShell()) {
		if strings.HasPrefix(name, wanted) && (use != command.Server || q.file.Kind != discover.Agent) {
			return command.Placeholder(name)
		}
	}
	return "."
}

// cutAnchor removes the anchor from a half-typed path. isBelow is false if the path starts somewhere else.
func cutAnchor(typed, anchor string) (relative string, isBelow bool) {
	variable, _, _ := strings.Cut(strings.Trim(anchor, "${}"), ":")
	for _, prefix := range [...]string{anchor, command.Placeholder(variable), "$" + variable, "."} {
		if rest, found := strings.CutPrefix(typed, prefix+"/"); found {
			return rest, true
		}
	}
	return typed, strings.IndexAny(typed, "$/~-@") != 0
}

func (q *Query) scriptCandidates(relative string) (paths []string) {
	if !strings.Contains(relative, "/") {
		for _, folder := range scriptFolders {
			paths = append(paths, sliceutil.Filter(q.listFolder(folder), func(listed string) bool {
				return !isFolder(listed) && (shell.HasScriptExtension(listed) || q.isExecutable(listed))
			})...)
		}
	}
	return append(paths, q.listFolder(relative)...)
}

func (q *Query) isExecutable(listed string) bool {
	info, err := q.project.Own.FS.Stat(q.absolute(listed))
	return err == nil && info.Mode&0o111 != 0
}

// scriptChoice inserts a path with the anchor, quotes and interpreter that it needs. runs is false if it could not be
// run here.
func (q *Query) scriptChoice(anchor, listed string, isProgram bool) (choice choice, runs bool) {
	interpreter, quote := "", ""
	if q.hasShell() && (anchor != "." || strings.ContainsAny(listed, " ';&|<>#")) {
		quote = `"`
	}
	if isProgram && !isFolder(listed) && !q.isExecutable(listed) {
		if shell.InterpreterOf(listed) == "" || !q.hasShell() {
			return choice, false
		}
		interpreter = shell.InterpreterOf(listed) + " "
	}
	return pathChoice(interpreter+quote+anchor+"/", listed, quote), true
}
