package hooks

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/matcher"
	"mcplint/schema"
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

// condition is the judgement of an "if". Without a fault it can match a call of the tool.
type condition struct {
	tool, fault string
	// instead are the rules that it stands for; doubtful, that it may be right after all.
	instead  []string
	doubtful bool
}

func checkCondition(p *lint.Pass, handler *claude.Handler, matcherSound bool) {
	node, group := handler.Field("if"), handler.Group
	if node.Str() == "" || !group.Event.IsAboutTools() {
		return
	}
	judged := judgeCondition(p, node.Text)
	if judged.fault == "" {
		if matcherSound && !group.Matcher.Matches(judged.tool) && !group.Matcher.Undecided() {
			p.Report(ifNeverMatches, node.Span, "%s is about %s, which the matcher %s leaves out",
				doc.Quote(node.Text), judged.tool, doc.Quote(group.Matcher.Text)).
				See(p.File, group.Node.Get("matcher").Span, "the matcher")
		}
		return
	}
	finding := p.Report(ifNeverMatches, node.Span, "%s %s", doc.Quote(node.Text), judged.fault)
	switch {
	case len(judged.instead) == 0 && judged.doubtful:
		finding.As(lint.Warning)
	case len(judged.instead) == 1:
		finding.UnsafeFix("write "+doc.Quote(judged.instead[0]), doc.SetString(node, judged.instead[0]))
	case len(judged.instead) > 1 && len(judged.instead) <= mostCopies:
		finding.UnsafeFix("make one handler for each rule", copyHandler(p.File.Source, handler.Node, judged.instead)...)
	}
}

func judgeCondition(p *lint.Pass, text string) condition {
	if rules := splitRules(text); len(rules) > 1 {
		return condition{fault: `joins several rules, but "if" takes one`, instead: rules}
	}
	rule := permission.Parse(text, permission.Deny, p.Target)
	name := strings.TrimSpace(rule.Name)
	switch {
	case name == "" || name != matcher.LeadingName(name) && !strings.Contains(name, "*"),
		slices.Contains([]permission.Skip{permission.Unclosed, permission.Unopened}, rule.Skip),
		rule.Skip == permission.TrailingText && !strings.HasSuffix(strings.TrimSpace(text), ")"):
		return condition{fault: "is no rule of the form Tool or Tool(pattern)"}
	case name != rule.Name, rule.Skip == permission.TrailingText:
		return condition{
			fault: "has spaces that become part of the tool's name", instead: []string{name + strings.TrimSpace(text[len(rule.Name):])},
		}
	}
	if judged := judgeConditionTool(p, name, text[len(name):]); judged.fault != "" {
		return judged
	}
	switch {
	case rule.WholeTool():
	case !permission.TakesConditionPattern(rule.Tool) && !slices.Contains(p.Target.Tools, name):
		return condition{fault: `has a pattern, but unlike a permission rule "if" compares only commands, paths and search patterns`}
	case strings.Contains(rule.Content, `\.`) && strings.HasSuffix(rule.Content, "$") && takesPath(rule.Tool):
		return condition{fault: "is a regular expression, but paths are matched by globs"}
	}
	if patterns, fault := expandPattern(&rule); patterns != nil {
		for i, pattern := range patterns {
			patterns[i] = permission.Join(name, pattern)
		}
		return condition{fault: fault, instead: patterns}
	}
	return condition{tool: rule.Tool}
}

func judgeConditionTool(p *lint.Pass, name, rest string) condition {
	_, mcpTool, isMCP := schema.SplitMCPTool(name)
	if strings.Contains(name, "*") || isMCP && mcpTool == "" {
		return condition{fault: "names no single tool: unlike a permission rule, it takes no * and no bare server"}
	}
	v := judgeName(p, matcher.Item{Text: name})
	switch {
	case v.rule == nil:
		return condition{}
	case v.instead != "":
		return condition{fault: "names no tool; the nearest is " + v.instead, instead: []string{v.instead + rest}}
	}
	mayBeNew := schema.FindTool(name) == nil && ascii.IsUpper(name[0])
	return condition{fault: "names no tool of Claude Code " + schema.Latest.String(), doubtful: mayBeNew}
}

// splitRules reads a text as a list that may also be joined by bars, if all its items are rules.
func splitRules(text string) []string {
	var rules []string
	for _, item := range permission.Split(strings.ReplaceAll(text, "|", ",")) {
		rule := item.Span.In(text)
		name := matcher.LeadingName(rule)
		hasPattern := name != "" && strings.HasPrefix(rule, name+"(") && strings.HasSuffix(rule, ")")
		if !hasPattern && (rule != name || schema.FindTool(name) == nil && !strings.HasPrefix(name, schema.MCPPrefix)) {
			return nil
		}
		rules = append(rules, rule)
	}
	return rules
}

// expandPattern lists the patterns that braces or bars within a rule's parentheses were meant to give.
func expandPattern(rule *permission.Rule) (patterns []string, fault string) {
	content := rule.Raw()
	before, rest, _ := strings.Cut(content, "{")
	if inner, after, closed := strings.Cut(rest, "}"); closed && strings.Contains(inner, ",") && !strings.ContainsAny(inner, `"':`) {
		for choice := range strings.SplitSeq(inner, ",") {
			patterns = append(patterns, before+strings.TrimSpace(choice)+after)
		}
		return patterns, "has braces, which are literal text in a pattern"
	}
	isPath := takesPath(rule.Tool)
	if isPath && strings.Count(content, "*") > 1 {
		content = strings.ReplaceAll(content, ",", "|")
	}
	// In a command, a bar between spaces, or one that does not part whole patterns, may be a pipe.
	if !strings.Contains(content, "|") || strings.Contains(content, "(") || rule.Tool == "Grep" ||
		!isPath && strings.Contains(content, " | ") {
		return nil, ""
	}
	for piece := range strings.SplitSeq(strings.ReplaceAll(content, "||", "|"), "|") {
		piece = strings.TrimSpace(piece)
		if piece == "" || !isPath && (piece[0] == '*' || !strings.HasSuffix(piece, "*")) {
			return nil, ""
		}
		patterns = append(patterns, piece)
	}
	return patterns, "joins several patterns, but a rule takes one"
}

func takesPath(name string) bool {
	tool := schema.FindTool(name)
	return tool != nil && name != "Grep" && (tool.Specifier == schema.ByPath || tool.PathsUnder != "")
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
