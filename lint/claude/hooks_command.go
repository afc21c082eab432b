package claude

import (
	"mcplint/lint/claude/command"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
)

// CommandSite describes the context of a command in the file. fsys reaches the file's repository.
func CommandSite(file *File, use command.Use, fsys source.FS) *command.Site {
	site := &command.Site{File: &file.Entry, Use: use, FS: fsys}
	if file.Kind == discover.Settings {
		site.Env = file.Tree.Get("env")
	}
	return site
}

// Site describes the context of the handler's command.
func (h *Handler) Site(fsys source.FS) *command.Site {
	site := CommandSite(h.File, command.Hook, fsys)
	site.Event = h.Group.Event
	return site
}

// Command parses the handler's command, and gives the strings that make it up. The line is nil for a handler that
// has no command, or one in PowerShell's language.
func (h *Handler) Command() (line *shell.Line, words []*doc.Node) {
	switch node := h.Field("command"); {
	case node.Str() == "":
		return nil, nil
	case h.Field("args") != nil:
		return command.ProgramLine(h.Node), command.Words(h.Node)
	case h.Field("shell").Str() == "powershell":
		return nil, nil
	default:
		return shell.Parse(node.Text), []*doc.Node{node}
	}
}

// WhyNotStarted says why the handler's command cannot start, or "". fsys reaches its file's repository.
func (h *Handler) WhyNotStarted(fsys source.FS) string {
	line, words := h.Command()
	if line == nil {
		return ""
	}
	site := h.Site(fsys)
	if why := site.WhyNotStarted(line, words); why != "" {
		return why
	}
	note := h.Script(fsys, line, nil).Analyze().Note(hookscript.Crash, hookscript.ShellCrash)
	switch {
	case note == nil:
		return ""
	case !note.InScript():
		return "the command " + note.Text
	}
	return doc.Quote(site.Name(note.File.Path)) + " " + note.Text
}

// Script prepares the handler's command for static analysis. scripts are those that have already been read.
func (h *Handler) Script(fsys source.FS, line *shell.Line, scripts []command.Script) *hookscript.Hook {
	return &hookscript.Hook{Site: h.Site(fsys), Line: line, Tools: h.tools(), Scripts: scripts}
}
