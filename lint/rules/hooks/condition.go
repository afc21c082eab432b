package hooks

import (
	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/trigger"
	"mcplint/lint/doc"
	"mcplint/lint/source"
)

// mostCopies is the largest number of handlers that a fix makes of one.
const mostCopies = 16

var ifNeverMatches = &lint.Rule{
	Name:     "hook-if-never-matches",
	Severity: lint.Error,
	Summary:  "a handler's if can match no call",
	Effect:   "the handler never runs, and Claude Code does not say so",
	Detail: "`if` is one rule, `Tool` or `Tool(pattern)`, on an event about a tool call. The name is compared exactly, " +
		"so it takes no `*` and no bare MCP server; patterns have no braces, and work only for commands, " +
		"paths and searches: `Skill(x)` and `WebFetch(domain:x)` never match. An unknown name that is no near miss is a warning.",
	Evidence: lint.Observed,
	Fix:      "Makes one handler for each rule, or corrects the tool's name.",
	Bad:      withCommand + `"make lint", "if": "Bash(git *)|Bash(make *)"` + endCommand,
	Good:     withCommand + `"make lint", "if": "Bash(git *)"` + endCommand,
}

func checkCondition(p *lint.Pass, handler *claude.Handler, matcherSound bool) {
	node, group := handler.Field("if"), handler.Group
	if node.Str() == "" || !group.Event.IsAboutTools() {
		return
	}
	judged := trigger.JudgeCondition(node.Text, p.Target)
	if judged.Why == "" {
		if why := judged.Under(&group.Matcher).Why; matcherSound && why != "" {
			p.Report(ifNeverMatches, node.Span, "%s %s", doc.Quote(node.Text), why).
				See(p.File, group.Node.Get("matcher").Span, "the matcher")
		}
		return
	}
	finding := p.Report(ifNeverMatches, node.Span, "%s %s", doc.Quote(node.Text), judged.Why)
	switch {
	case judged.MayBeNew:
		finding.As(lint.Warning)
	case len(judged.Instead) == 1:
		finding.UnsafeFix("write "+doc.Quote(judged.Instead[0]), doc.SetString(node, judged.Instead[0]))
	case len(judged.Instead) > 1 && len(judged.Instead) <= mostCopies:
		finding.UnsafeFix("make one handler for each rule", copyHandler(p.File.Source, handler.Node, judged.Instead)...)
	}
}

// copyHandler gives the handler the last rule, and puts a copy for each other rule before it.
func copyHandler(file *source.File, handler *doc.Node, rules []string) []source.Edit {
	c, condition := composer{file}, handler.Get("if")
	edits := []source.Edit{doc.SetString(condition, rules[len(rules)-1])}
	for _, rule := range rules[:len(rules)-1] {
		members := c.members(handler.Children)
		members[condition.Index()] = member("if", doc.String(rule))
		edits = append(edits, doc.InsertBefore(file, handler, "", c.objectLike(handler, members...)))
	}
	return edits
}
