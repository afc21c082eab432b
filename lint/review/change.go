package review

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/report"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
)

// Direction says whether a change lets Claude do more.
type Direction uint8

// The directions, in the order in which they are shown.
const (
	Wider   Direction = iota + 1
	Changed           // neither can be told
	Narrower
)

func (d Direction) String() string { return [...]string{"", "wider", "changed", "narrower"}[d] }

// Topic is what a change is about.
type Topic uint8

// The topics, in the order in which they are shown.
const (
	Permissions Topic = iota
	Settings
	Hooks
	Servers
	Plugins
	Skills
	Agents
	Context
	Checks // .mcplint.yaml and baselines
)

func (t Topic) String() string {
	return [...]string{"permissions", "settings", "hooks", "servers", "plugins", "skills", "agents", "context",
		"checks"}[t]
}

// Change is one difference in what Claude may do.
type Change struct {
	Direction Direction
	Topic     Topic
	// Path is absolute. Line is one of the working tree's file: for what is gone, that of what held it, or 1.
	Path string
	Line int
	// Call is the example of a change of permissions, or nil.
	Call *Call

	// subject stands for the message in a long list. In both, marks set users' text apart.
	subject, message string
}

// Call is a call with what becomes of it on each side.
type Call struct {
	Tool  string `json:"tool"`
	Input string `json:"input"`
	// Before and After are "deny", "ask" or "allow".
	Before string `json:"before"`
	After  string `json:"after"`
	// Mode is the permission mode in which that holds, if it does not in the project's own.
	Mode string `json:"mode,omitzero"`
}

// Message words the change.
func (c *Change) Message() string { return plain(c.message) }

// Users' text stands between two of these marks, which it cannot hold, because it is inert by then. Markdown shows
// both kinds as code, and plain text only the second.
const nameMark, codeMark = "\x00", "\x01"

// name marks a name, a path, a rule or a call.
func name(text string) string { return nameMark + report.Escape(cut(secret.Call(text))) + nameMark }

// code marks a command or a value whose secrets are hidden already.
func code(text string) string { return codeMark + report.Escape(cut(text)) + codeMark }

// cut shortens a whole script that stands in a rule or a hook, and says so.
func cut(text string) string {
	const most, tolerated = 400, 100
	length := utf8.RuneCountInString(text)
	if length <= most+tolerated {
		return text
	}
	return fmt.Sprintf("%s… and %d more characters", text[:source.Characters.Offset(text, most)], length-most)
}

func plain(marked string) string {
	return strings.ReplaceAll(strings.ReplaceAll(marked, nameMark, ""), codeMark, "`")
}

func names(texts []string) string {
	marked := make([]string, len(texts))
	for i, text := range texts {
		marked[i] = name(text)
	}
	return strings.Join(marked, ", ")
}

// name marks a path, from the top of what is reviewed.
func (r *reviewer) name(path string) string {
	if path == r.base.top {
		return name(".")
	}
	return name(source.Rel(r.base.top, path))
}

type place struct {
	path string
	line int
}

type changeKey struct {
	place
	message string
}

// add notes a change once, however many projects see it.
func (r *reviewer) add(direction Direction, topic Topic, at place, subject, message string) *Change {
	change := Change{Direction: direction, Topic: topic, Path: at.path, Line: at.line, subject: subject,
		message: message}
	if key := (changeKey{at, message}); !r.seen[key] {
		r.seen[key], r.changes = true, append(r.changes, change)
		return &r.changes[len(r.changes)-1]
	}
	return &change
}

func placeIn(text *source.File, span source.Span) place {
	return place{text.Path, text.Position(span.Start, source.Bytes).Line}
}

func placeOfProblem(problem *claude.Problem) place { return placeIn(problem.File.Source, problem.Span) }

// placeOf is where a fact of the working tree is written.
func placeOf(fact *effect.Fact) place {
	switch {
	case fact.Node != nil:
		return placeIn(fact.File.Source, fact.Node.Head())
	case fact.File != nil:
		return place{fact.File.Path, 1}
	}
	return place{fact.Path, 1}
}

// locate gives the place of a difference and, if a fact is lost to something else than its removal, a clause for that.
func (p pair) locate(d effect.Difference) (at place, because string) {
	if d.After != nil {
		if old := p.before.File(d.After.Path); d.Before == nil && old != nil && old.Dropped != nil {
			because = ", because " + p.name(old.Path) + " loads again"
		}
		return placeOf(d.After), because
	}
	file := p.after.File(d.Before.Path)
	if file != nil && file.Dropped != nil && file.Source != nil {
		return placeOfProblem(file.Dropped), ", because " + p.name(file.Path) + " is dropped: " +
			name(file.Dropped.String())
	}
	if file != nil && file.Err != nil {
		return place{file.Path, 1}, ", as far as mcplint can read " + p.name(file.Path)
	}
	if file == nil || file.Tree == nil || d.Before.Node == nil {
		return place{d.Before.Path, 1}, ""
	}
	holder := survivor(d.Before.Node, file.Tree)
	if problem := file.Settings.Ignores(holder); problem != nil {
		return placeOfProblem(problem), ", because " + name(problem.String())
	}
	return placeIn(file.Source, holder.Head()), ""
}

// survivor is the innermost value of a new tree that has the keys of an old node or of one around it.
func survivor(old, tree *doc.Node) *doc.Node {
	var outward []*doc.Node
	for ; old.Parent != nil; old = old.Parent {
		outward = append(outward, old)
	}
	for _, step := range slices.Backward(outward) {
		if !step.IsMember() || tree.Get(step.Key) == nil {
			break
		}
		tree = tree.Get(step.Key)
	}
	return tree
}

// differences compares the facts of those kinds.
func (p pair) differences(kinds effect.Kind) []effect.Difference {
	return effect.Compare(effect.Of(p.old, kinds), effect.Of(p.now, kinds))
}
