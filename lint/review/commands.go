package review

import (
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

// commandOf formats an entry's "command" and "args".
func commandOf(entry *doc.Node) string {
	if entry.Get("args") == nil {
		return asCode(secret.PublicCode(entry.Get("command").Str()))
	}
	return commandLine(command.Words(entry))
}

func commandLine(nodes []*doc.Node) string {
	words := secret.PublicCommandLine(doc.Texts(nodes))
	for i, word := range words {
		if word == "" || strings.ContainsAny(word, " \t\n") {
			words[i] = doc.String(word)
		}
	}
	return asCode(strings.Join(words, " "))
}

// invocation is what a command runs.
type invocation struct {
	// text is the shell line with each script's path made absolute. It is "" if no shell runs the command.
	text    string
	scripts []string
	// isPlain is set if the line only starts one script, directly or through an interpreter without options.
	isPlain   bool
	arguments string
}

func (s *side) invocationOf(fact *effect.Fact) (run invocation) {
	line, site := s.parseCommand(fact)
	if line == nil {
		return run
	}
	var edits []source.Edit
	for _, script := range site.Runs(line) {
		if script.Path == "" {
			continue
		}
		run.scripts = append(run.scripts, script.Path)
		if script.Line == line && (edits == nil || edits[len(edits)-1].Span.End <= script.Span.Start) {
			edits = append(edits, source.Edit{Span: script.Span, Text: script.Path})
		}
	}
	if !line.HasShell() {
		return run
	}
	run.text = strings.TrimSpace(source.Apply(line.Text, edits))
	if len(edits) == 1 && len(line.Commands) == 1 {
		run.isPlain = !strings.ContainsAny(line.Text[:edits[0].Span.Start], "-=$/<>")
		run.arguments = strings.TrimSpace(line.Text[edits[0].Span.End:])
	}
	return run
}

// parseCommand parses the command of a hook, a server or a setting. It is nil for any other fact.
func (s *side) parseCommand(fact *effect.Fact) (*shell.Line, *command.Site) {
	if fact == nil || fact.Node == nil || fact.Power&schema.Runs == 0 {
		return nil, nil
	}
	var line *shell.Line
	site := claude.CommandSite(fact.File, command.Helper, s.fsys)
	switch field := fact.File.FieldOf(fact.Node); {
	case fact.Handler != nil:
		site = fact.Handler.Site(s.fsys)
		line, _ = fact.Handler.Command()
	case fact.Server != nil:
		site.Use, line = command.Server, shell.Exec(doc.Texts(fact.Server.Words())...)
	case fact.Node.Get("command") != nil:
		line = shell.Parse(fact.Node.Get("command").Str())
	case field != nil && field.Role == schema.RoleShellCommand:
		line = shell.Parse(fact.Node.Str())
	}
	return line, site
}
