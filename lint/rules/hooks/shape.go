package hooks

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/rules/shape"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

var badShape = &lint.Rule{
	Name:     "hook-shape",
	Severity: lint.Error,
	Summary:  "hooks are not laid out as event, list of groups, list of handlers",
	Effect:   "Claude Code ignores the entry, or drops the file",
	Detail:   "Each event holds a list of groups, and each group has `hooks`, a list of handler objects. " + lossDetail,
	Evidence: lint.ObservedAcrossReleases,
	Fix:      "Adds the missing lists and objects around the value.",
	Bad:      settingsFile + `{"hooks": {"PreToolUse": [` + lintHandler + "]}}\n",
	Good:     goodSettings,
}

var eventUnknown = &lint.Rule{
	Name:     "hook-event-unknown",
	Severity: lint.Error,
	Summary:  "a key below hooks is no event",
	Effect:   "Claude Code ignores the key; the hooks in it never run",
	Detail: "Names are case-sensitive, and an event that is newer than the target release is unknown to it. A " +
		"comment key or an empty list is `info`, as is an agent's bare script under a name such as `pre`, which is another program's " +
		"form. The whole file is dropped if the key hides a guard event, as in `hooks.hooks.PreToolUse`.",
	Evidence: lint.Observed,
	Fix:      "Renames the key to the nearest event.",
	Bad:      settingsFile + `{"hooks": {"preToolUse": [{"hooks": [` + lintHandler + "]}]}}\n",
	Good:     goodSettings,
}

func reportShape(p *lint.Pass, problem *claude.Problem) *lint.Finding {
	node, c := problem.Node, valueBuilder{p.File.Source}
	var finding *lint.Finding
	var corrected string
	switch name := node.Label(); {
	case problem.Field == &schema.Hooks && node.Is(schema.Object):
		finding = p.Report(badShape, node.Head(), "hooks must map events to lists of groups, but it is a group itself")
	case problem.Field == &schema.Hooks:
		finding = p.Report(badShape, node.Head(), "hooks must be an object with a key for each event, not %s",
			node.Describe())
	case problem.Code == claude.MissingKey && impliedType(node) != "":
		finding = p.Report(badShape, node.Span,
			`%s is a handler, but it must be a group that lists its handlers under "hooks"`, name)
		corrected = c.group(node)
	case problem.Code == claude.MissingKey:
		finding = p.Report(badShape, node.Span, `%s has no "hooks" with its handlers`, name)
	case problem.Field == &schema.HookHandler:
		finding = p.Report(badShape, node.Span, "a handler must be an object, not %s", node.Describe())
		corrected = c.handler(node)
	case problem.Field == &schema.HookGroup:
		finding = p.Report(badShape, node.Span, `%s must be an object with "hooks", not %s`, name, node.Describe())
		corrected = c.group(node)
	case problem.Field.Item == &schema.HookHandler:
		finding = p.Report(badShape, node.Head(), "a group's hooks must be a list, not %s", node.Describe())
		corrected = c.listOf(c.handler(node))
	default:
		finding = p.Report(badShape, node.Head(), "%s must be a list of groups, not %s", node.Key, node.Describe())
		corrected = c.listOf(c.group(node))
	}
	if node.IsEmpty() && !problem.Field.Required {
		return finding.SafeFix("remove it", doc.Remove(c.file, node))
	}
	// A string may be a command, a prompt or the path of another file.
	return finding.EditFix("add the missing nesting", !node.Is(schema.String), c.replace(node, corrected)...)
}

func (c valueBuilder) listOf(item string) string {
	if item == "" {
		return ""
	}
	return c.list(item)
}

// handler is the handler that a value stands for, or "".
func (c valueBuilder) handler(node *doc.Node) string {
	switch {
	case node.Str() != "":
		return c.object(member("type", doc.String(schema.CommandHandler)), member("command", c.value(node)))
	case impliedType(node) != "":
		return c.value(node)
	}
	return ""
}

// group is the group that a value stands for, or "".
func (c valueBuilder) group(node *doc.Node) string {
	switch {
	case node.Get("hooks") != nil:
		return c.value(node)
	case node.Str() != "":
		return c.object(member("hooks", c.list(c.handler(node))))
	case impliedType(node) == "":
		return ""
	}
	own, inner := partition(node, func(child *doc.Node) bool { return child.Key == "matcher" })
	members := c.members(inner)
	if node.Get("type") == nil {
		members = slices.Insert(members, 0, member("type", doc.String(impliedType(node))))
	}
	return c.object(append(c.members(own), member("hooks", c.list(c.objectLike(node, members...))))...)
}

func reportEvent(p *lint.Pass, problem *claude.Problem) {
	node := problem.Node
	var finding *lint.Finding
	switch event := schema.FindEvent(node.Key); {
	case slices.Contains(p.Target.Keys, node.Key):
		return
	case event != nil:
		finding = p.ReportProblem(eventUnknown, problem)
	case schema.IsLabelKey(node.Key) && problem.Lost == schema.LosesEvent:
		p.Report(eventUnknown, node.KeySpan, "%s is no hook event", doc.Quote(node.Key)).As(lint.Info).
			Costs("Claude Code ignores the key, and lists it among the invalid settings")
		return
	case p.File.Kind == discover.Agent && problem.Lost == schema.LosesEvent && isForeignScript(node):
		p.ReportProblem(eventUnknown, problem).As(lint.Info).
			Costs("Claude Code loads the agent and ignores this script, which may be for another program")
		return
	case node.Key == "hooks" && node.Is(schema.Object):
		finding = p.Report(eventUnknown, node.KeySpan, `"hooks" is nested in "hooks", where the events belong`)
		if c := (valueBuilder{p.File.Source}); len(node.Parent.Children) == 1 {
			finding.UnsafeFix("remove one level", c.replace(node.Parent, c.value(node))...)
		}
	default:
		finding = p.ReportProblem(eventUnknown, problem)
		offerEvent(p, finding.SharesCause("unknown"), node)
	}
	withLoss(finding, problem)
}

// isForeignScript reports whether a key holds bare commands, and it or a similar sibling is not close to any event's
// name. Such keys are another program's.
func isForeignScript(node *doc.Node) bool {
	isBare := func(member *doc.Node) bool { return len(member.Strings()) > 0 }
	return isBare(node) && slices.ContainsFunc(node.Parent.Children, func(member *doc.Node) bool {
		return isBare(member) && !isEvent(member) && nearestEvent(member.Key) == ""
	})
}

// nearestEvent also takes a name that differs only in its last word, such as PreToolCall.
func nearestEvent(name string) string {
	names := schema.EventNames()
	if meant := near.Miss(name, names); meant != "" {
		return meant
	}
	for _, known := range names {
		stem := known[:strings.LastIndexFunc(known, unicode.IsUpper)]
		if strings.LastIndexFunc(stem, unicode.IsUpper) > 0 && strings.HasPrefix(near.Fold(name), near.Fold(stem)) {
			return known
		}
	}
	return ""
}

// offerEvent renames a key only where its hooks would then load, at once or after their own fixes.
func offerEvent(p *lint.Pass, finding *lint.Finding, node *doc.Node) {
	meant := nearestEvent(node.Key)
	if meant == "" || schema.IsCommentKey(node.Key) {
		return
	}
	finding.Message += "; the nearest is " + strconv.Quote(meant)
	event := schema.FindEvent(meant)
	if !p.Target.Has(event.Field().Since) {
		return
	}
	losses := slices.DeleteFunc(claude.HookProblemsAs(p.File, node, event), func(problem *claude.Problem) bool {
		return problem.Lost < schema.LosesEntry
	})
	if relocate.FirstUnfixable(p.DryRun(func(p *lint.Pass) { reportProblems(p, losses) })) != nil {
		return
	}
	switch {
	case node.Parent.Get(meant) == nil:
		shape.OfferRename(finding, node, meant)
	case node.Style == doc.JSON && node.Parent == p.File.Tree.Get("hooks"):
		finding.WithFix(relocate.Value(p, node,
			relocate.Destination{Path: p.File.Path, Keys: []string{"hooks", meant}}))
	}
}
