package hooks

import (
	"fmt"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/rules/script"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
)

// commandHook is a handler of the type command.
type commandHook struct {
	*claude.Handler
	pass *lint.Pass
	line *shell.Line
	// words are the strings that make up the command, and node is the first.
	words []*doc.Node
	node  *doc.Node
}

// readCommand returns nil for a handler that has no command, or one in PowerShell's language.
func readCommand(p *lint.Pass, handler *claude.Handler) *commandHook {
	line, words := handler.Command()
	if line == nil {
		return nil
	}
	return &commandHook{handler, p, line, words, words[0]}
}

// followedHook is a command hook with what it does.
type followedHook struct {
	*commandHook
	hook  *hookscript.Hook
	facts *hookscript.Facts
	// said holds the messages so far, since one mistake may be written in many places.
	said []string
}

// checkCommand checks that a command can start, and then what it does.
func checkCommand(p *lint.Pass, handler *claude.Handler) {
	c := readCommand(p, handler)
	if c == nil {
		return
	}
	scripts, starts := script.CheckHook(p, handler, c.line, c.words)
	if !starts || handler.Skipped != nil {
		return
	}
	h := &followedHook{commandHook: c, hook: handler.Script(p.FS, c.line, scripts)}
	if h.facts = h.hook.Read(); h.checkCode() {
		h.checkInput()
		h.checkOutput()
		h.checkBlocking()
		h.checkLoops()
	}
}

// report gives a finding at the handler for what is written at the place. The message continues the culprit's name.
// It returns a finding that nobody sees if the same has been said.
func (h *followedHook) report(rule *lint.Rule, at hookscript.Place, format string, args ...any) *lint.Finding {
	p, message, span := h.pass, fmt.Sprintf(format, args...), h.node.Span
	if slices.Contains(h.said, message) {
		return &lint.Finding{}
	}
	h.said = append(h.said, message)
	if !inScript(at) {
		if at.Span != (source.Span{}) && h.node.Style == doc.JSON {
			span = doc.Inside(p.File.Source, h.node, at.Span)
		}
		return p.Report(rule, span, "the command %s", message)
	}
	file := &claude.File{Entry: discover.Entry{Path: at.File.Path, Root: p.Root}, Source: at.File}
	return p.Report(rule, span, "%s %s", doc.Quote(h.hook.Site.Name(at.File.Path)), message).
		CausedAt(file, at.Span, "the "+h.Group.Event.Name+" hook "+message)
}

func inScript(at hookscript.Place) bool { return at.File != nil && at.File.Path != "" }

func written(at hookscript.Place) string {
	if at.File == nil {
		return ""
	}
	return at.Span.In(at.File.Text)
}

// edit is a change at a place in the command or in a script.
type edit struct {
	at   hookscript.Place
	text string
}

// replacement is the edit of a word that stands once at a place, if it does.
func replacement(at hookscript.Place, old, text string) []edit {
	if strings.Count(written(at), old) != 1 || old == "" {
		return nil
	}
	at.Span = source.Span{End: len(old)}.Shift(at.Span.Start + strings.Index(written(at), old))
	return []edit{{at, text}}
}

// fix offers the edits, unless they are spread over several files. It is unsafe, as it changes what the hook does.
func (h *followedHook) fix(finding *lint.Finding, title string, edits []edit) {
	if len(edits) == 0 || finding.Rule == nil {
		return
	}
	var changes []source.Edit
	for _, e := range edits {
		if change := (source.Edit{Span: e.at.Span, Text: e.text}); e.at.File != edits[0].at.File {
			return
		} else if !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	if first := edits[0].at; inScript(first) {
		finding.WithFix(script.EditScript(h.hook.Site, title, first.File, changes...))
	} else if h.line.HasShell() {
		finding.UnsafeFix(title, doc.Rewrite(h.File.Source, h.node, changes...)...)
	}
}

// otherEvents lists the other events on which the file runs one of this hook's scripts.
func (h *followedHook) otherEvents() (events []string) {
	for _, other := range h.File.Hooks.Handlers() {
		runsSame := slices.ContainsFunc(h.hook.Scripts, func(s command.Script) bool {
			return strings.Contains(other.Action(), s.Text()[strings.LastIndex(s.Text(), "/")+1:])
		})
		if runsSame && other.Group.Event != h.Group.Event {
			events = append(events, other.Group.Event.Name)
		}
	}
	return events
}

// inBackground reports whether nothing waits for the hook.
func (h *followedHook) inBackground() bool {
	return h.Field("async").IsTrue() || h.Field("asyncRewake").IsTrue()
}
