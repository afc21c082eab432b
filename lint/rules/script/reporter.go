package script

import (
	"fmt"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
)

// Reporter makes findings at a command about what is written in it or in one of its scripts.
type Reporter struct {
	pass *lint.Pass
	site *command.Site
	line *shell.Line
	node *doc.Node
	// said holds the messages so far, since one mistake may be written in many places.
	said []string
}

// NewReporter makes the Reporter of a command, which is at the node.
func NewReporter(p *lint.Pass, hook *hookscript.Hook, node *doc.Node) *Reporter {
	return &Reporter{pass: p, site: hook.Site, line: hook.Line, node: node}
}

func (r *Reporter) culprit() string {
	if r.site.Event == nil {
		return r.node.Label()
	}
	return "the " + r.site.Event.Name + " hook"
}

// Report reports, at the handler, a mistake that is written at the given place. The message follows the name of the
// command or script. A repeated message returns a dummy finding that is not reported.
func (r *Reporter) Report(rule *lint.Rule, at hookscript.Location, format string, args ...any) *lint.Finding {
	p, message, span := r.pass, fmt.Sprintf(format, args...), r.node.Span
	if slices.Contains(r.said, message) {
		return &lint.Finding{}
	}
	r.said = append(r.said, message)
	if !at.InScript() {
		if !at.Span.IsZero() && r.node.Style == doc.JSON {
			span = doc.Inside(p.File.Source, r.node, at.Span)
		}
		return p.Report(rule, span, "the command %s", message).SharesCause(message)
	}
	file := claude.PlainFile(p.Root, at.File)
	return p.Report(rule, span, "%s %s", doc.Quote(r.site.Name(at.File.Path)), message).
		CausedAt(file, at.Span, r.culprit()+" "+message).SharesCause(message)
}

// HasReported is true once the command has a finding.
func (r *Reporter) HasReported() bool { return len(r.said) > 0 }

// Edit is a change at a place in the command or in a script.
type Edit struct {
	At   hookscript.Location
	Text string
}

// Replacement returns the edit that replaces a word at a place, or nil unless the word occurs there exactly once.
func Replacement(at hookscript.Location, old, text string) []Edit {
	if strings.Count(at.Code(), old) != 1 || old == "" {
		return nil
	}
	at.Span = source.SpanAt(at.Span.Start+strings.Index(at.Code(), old), len(old))
	return []Edit{{at, text}}
}

// Fix offers the edits, unless they are spread over several files. It is unsafe, as it changes what the hook does.
func (r *Reporter) Fix(finding *lint.Finding, title string, edits []Edit) {
	if len(edits) == 0 || finding.Rule == nil {
		return
	}
	var changes []source.Edit
	for _, e := range edits {
		if e.At.File != edits[0].At.File {
			return
		}
		if change := (source.Edit{Span: e.At.Span, Text: e.Text}); !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	if first := edits[0].At; first.InScript() {
		finding.WithFix(editScript(r.site, title, first.File, changes...))
	} else if r.line.HasShell() {
		finding.UnsafeFix(title, doc.Rewrite(r.pass.File.Source, r.node, changes...)...)
	}
}
