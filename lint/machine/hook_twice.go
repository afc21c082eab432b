package machine

import (
	"path"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/shell"
)

var hookRunsTwice = &lint.Rule{
	Name:     "hook-runs-twice",
	Severity: lint.Info,
	Summary:  "settings and an enabled plugin run the same hook",
	Effect:   "Claude Code runs both, at the same time; an earlier manual installation often leaves the copy in settings",
	Detail:   "Two hooks count as the same if they differ only in the folders of their scripts.",
	Evidence: lint.Observed,
}

func checkHooksTwice(p *lint.Pass) {
	type key struct{ event, matcher, command string }
	inSettings := map[key]claude.SessionHandler{}
	for _, handler := range p.Project.Handlers() {
		line, _ := handler.Command()
		if line == nil || handler.Off != nil || handler.While != "" {
			continue
		}
		id := key{handler.Group.Event.Name, handler.Group.Matcher.Text, withoutFolders(line)}
		if handler.Plugin == nil {
			inSettings[id] = handler
		} else if first, found := inSettings[id]; found {
			_, words := first.Command()
			p.In(first.File).Report(hookRunsTwice, words[0].Span, "the plugin %s has this hook too",
				doc.Quote(handler.Plugin.Name)).SharesCause(handler.Plugin.Name)
		}
	}
}

func withoutFolders(line *shell.Line) (text string) {
	for _, command := range line.Commands {
		for _, word := range command.Texts() {
			text += path.Base(word) + " "
		}
	}
	return text
}
