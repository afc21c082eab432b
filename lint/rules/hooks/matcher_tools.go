package hooks

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/source"
	"mcplint/lint/syntax/matcher"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

const partlyFires = "that part matches nothing; the hooks run only for the rest"

var neverMatches = &lint.Rule{
	Name:     "hook-matcher-never-matches",
	Severity: lint.Error,
	Summary:  "a matcher cannot match the name of any tool",
	Effect:   neverFires,
	Detail: "A matcher sees only the tool's name, in its exact case: no command, path or expression. It is a warning if " +
		"another part of the matcher works, and a retired name beside a live one is fine. A retired name is `info` " +
		"if another group runs the same handlers for its replacement.",
	Evidence: lint.Observed,
	Fix:      "Corrects the case, joins names with `|`, or moves a permission rule to `if`.",
	Bad:      withMatcher + `"bash"` + endMatcher,
	Good:     withMatcher + `"Bash"` + endMatcher,
}

var unknownTool = &lint.Rule{
	Name:     "hook-matcher-unknown-tool",
	Severity: lint.Warning,
	Summary:  "a matcher names a tool that does not exist",
	Effect:   "the name matches nothing",
	Detail: "It is an error for a near miss when nothing else in the matcher works, and `info` beside a working name in a plugin that " +
		"other programs load too. `.mcplint.yaml` can vouch for a newer tool.",
	Evidence: lint.Observed,
	Fix:      "Writes the nearest name.",
	Bad:      withMatcher + `"Edit|Wriet"` + endMatcher,
	Good:     withMatcher + `"Edit|Write"` + endMatcher,
}

var serverOnly = &lint.Rule{
	Name:     "hook-matcher-mcp-server-only",
	Severity: lint.Error,
	Summary:  "a matcher names an MCP server but none of its tools",
	Effect:   "unlike a permission rule, a plain name must equal the tool's full name, so the hooks never run for that server",
	Detail:   "Before 2.1.195 a name with a hyphen is read as a regular expression, and matches.",
	Evidence: lint.Observed,
	Fix:      "Appends `__.*`. Other names beside it then become unanchored patterns.",
	Bad:      withMatcher + `"mcp__notes"` + endMatcher,
	Good:     withMatcher + `"mcp__notes__.*"` + endMatcher,
}

var matchesAll = &lint.Rule{
	Name:     "hook-matcher-matches-all",
	Severity: lint.Warning,
	Summary:  "a regular expression has an empty alternative",
	Effect:   "the hooks run for every tool",
	Detail: "Matchers have no expressions: the `||` in one is two bars around an empty pattern. In a plain list, empty items are " +
		"dropped.",
	Evidence: lint.Observed,
	Bad:      withMatcher + `"tool == 'Edit' || tool == 'Write'"` + endMatcher,
	Good:     withMatcher + `"Edit|Write"` + endMatcher,
}

// verdict judges one name or alternative of a matcher. Without a rule it may match.
type verdict struct {
	matcher.Item
	rule *lint.Rule
	// fault ends a sentence about the item.
	fault string
	// instead is what to write, and same whether that plainly means the same.
	instead string
	same    bool
	retired bool
}

func checkTools(p *lint.Pass, group *claude.HookGroup) (sound bool) {
	m, node := &group.Matcher, group.Node.Get("matcher")
	var verdicts []verdict
	for _, item := range m.Items {
		verdicts = append(verdicts, judgeName(p, item))
	}
	if m.Kind == matcher.Pattern {
		items, before, after := alternatives(m.Text)
		if before+after == "" && slices.ContainsFunc(items, func(item matcher.Item) bool { return item.Text == "" }) {
			p.Report(matchesAll, node.Span, "%s has an empty alternative, which matches everything", doc.Quote(m.Text))
			return false
		}
		for _, item := range items {
			verdicts = append(verdicts, judgeAlternative(p, group, item, before, after))
		}
	}
	switch {
	case m.Undecided():
		return false
	case len(verdicts) == 0:
		p.Report(neverMatches, node.Span, "%s is a list without names", doc.Quote(m.Text)).UnsafeFix(`write "*"`, doc.SetString(node, "*"))
		return false
	}
	return reportVerdicts(p, group, verdicts)
}

// alternatives splits a pattern, and looks into one that is a single group, such as ^(Edit|Write)$.
// Each alternative stands between before and after.
func alternatives(text string) (items []matcher.Item, before, after string) {
	items = matcher.Alternatives(text)
	group := strings.TrimSuffix(strings.TrimPrefix(text, "^"), "$")
	inner := strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(group, "("), "?:"), ")")
	isGroup := strings.HasPrefix(group, "(") && strings.HasSuffix(group, ")")
	isPlain := !strings.ContainsAny(inner, "()") && !strings.HasPrefix(inner, "?")
	if len(items) > 1 || !isGroup || !isPlain {
		return items, "", ""
	}
	start := len(strings.TrimSuffix(text, "$")) - len(")") - len(inner)
	items = matcher.Alternatives(inner)
	for i := range items {
		items[i].Span = items[i].Span.Shift(start)
	}
	return items, text[:start], text[start+len(inner):]
}

func toolInOtherCase(name string) string {
	for i := range schema.Tools {
		if tool := &schema.Tools[i]; tool.Exists() && tool.Name != name && near.Same(tool.Name, name) {
			return tool.Name
		}
	}
	return ""
}

func isRetired(name string) bool {
	return slices.ContainsFunc(schema.Tools, func(tool schema.Tool) bool {
		return tool.Status == schema.ToolRemoved && near.Same(tool.Name, name)
	})
}

// judgeName judges a name that is compared exactly.
func judgeName(p *lint.Pass, item matcher.Item) verdict {
	v, name := verdict{Item: item}, item.Text
	tool := schema.FindTool(name)
	_, mcpTool, isMCP := schema.SplitMCPTool(name)
	switch {
	case tool.Exists(), slices.Contains(p.Target.Tools, name), isMCP && mcpTool != "" && !strings.Contains(name, " "):
	case strings.Contains(name, " "):
		v.rule, v.fault = neverMatches, "is one name, because a space does not separate"
		v.instead, v.same = toolsMeant(name), true
	case isMCP:
		v.rule, v.fault = serverOnly, "is only the start of the names of MCP tools"
		v.instead, v.same = strings.TrimRight(name, "_")+schema.MCPSeparator+".*", true
	case toolInOtherCase(name) != "":
		v.rule = neverMatches
		v.instead = toolInOtherCase(name)
		v.same = true
		v.fault = "is not the name of " + v.instead + ", because names are compared exactly"
	case isRetired(name):
		v.rule, v.fault, v.retired = neverMatches, "is a tool that no longer exists", true
	default:
		v.rule = unknownTool
		v.fault = "is no tool of Claude Code " + schema.Latest.String()
		v.instead = near.Miss(name, schema.ToolNames())
	}
	if tool != nil && v.rule != nil && schema.FindTool(tool.Replacement).Exists() {
		v.instead = tool.Replacement
	}
	return v
}

// judgeAlternative judges a part of a pattern, which may also be meant for the tool of a server that is not in sight.
func judgeAlternative(p *lint.Pass, group *claude.HookGroup, item matcher.Item, before, after string) verdict {
	pattern, text := before+item.Text+after, strings.TrimPrefix(item.Text, "^")
	name := matcher.LeadingName(text)
	rest := strings.TrimSuffix(text[len(name):], "$")
	tool := schema.FindTool(name)
	if (rest == "" || rest == ".*") && (tool.Exists() || strings.HasPrefix(name, schema.MCPPrefix) && rest != "") {
		return verdict{Item: item}
	}
	const nameOnly = "cannot match, because it is compared with the tool's name alone"
	switch {
	case strings.Contains(text, "__*__") && strings.HasPrefix(text, schema.MCPPrefix):
		return verdict{
			Item: item, rule: neverMatches, fault: `is a glob, but "*" repeats the "_" before it`,
			instead: strings.Replace(item.Text, "__*__", "__.*__", 1), same: true,
		}
	case matcher.NeedsOtherCharacters(pattern):
		return verdict{Item: item, rule: neverMatches, fault: nameOnly}
	case name == "", strings.HasPrefix(name, "mcp"), matchesSomeTool(p, group, pattern):
		return verdict{Item: item}
	case tool.Exists() && strings.ContainsAny(rest[:1], "(.:*+") && !strings.HasPrefix(rest, "(?"):
		return verdict{Item: item, rule: neverMatches, fault: nameOnly}
	case rest != "" && rest != ".*":
		return verdict{Item: item}
	}
	start := item.Span.Start + len(item.Text) - len(text)
	v := judgeName(p, matcher.Item{Text: name, Span: source.Span{Start: start, End: start + len(name)}})
	// Unless it is anchored, a name in lower case may be the end of an MCP tool's.
	if anchored := strings.HasPrefix(pattern, "^"); v.rule == unknownTool && !anchored && (v.instead == "" || name[0] >= 'a') {
		return verdict{Item: item}
	}
	return v
}

func matchesSomeTool(p *lint.Pass, group *claude.HookGroup, pattern string) bool {
	part := group.Matcher.Part(pattern)
	return slices.ContainsFunc(schema.ToolNames(), part.Matches) || slices.ContainsFunc(p.Target.Tools, part.Matches) || part.Undecided() ||
		part.Err() != nil
}

// reportVerdicts gives one finding for each rule that the verdicts name.
func reportVerdicts(p *lint.Pass, group *claude.HookGroup, verdicts []verdict) (sound bool) {
	working := map[string]bool{}
	onlyRetired := !slices.ContainsFunc(verdicts, func(v verdict) bool { return !v.retired })
	for _, v := range verdicts {
		if v.rule == nil {
			working[v.Text] = true
		}
	}
	sound = true
	for _, rule := range []*lint.Rule{neverMatches, unknownTool, serverOnly} {
		own := slices.DeleteFunc(slices.Clone(verdicts), func(v verdict) bool {
			// A second spelling of a name that works does no harm, and a retired name is never the cause of another's failure.
			return v.rule != rule || v.same && working[v.instead] || v.retired && !onlyRetired
		})
		if len(own) > 0 {
			reportVerdict(p, group, own, working)
			sound = false
		}
	}
	return sound
}

func reportVerdict(p *lint.Pass, group *claude.HookGroup, own []verdict, working map[string]bool) {
	first := own[0]
	node := group.Node.Get("matcher")
	fires := len(working) > 0
	span, more := node.Span, ""
	if len(own) == 1 {
		span = doc.Inside(p.File.Source, node, first.Span)
	} else {
		more = " (likewise " + phrase.Counted(len(own)-1, "more part") + ")"
	}
	finding := p.Report(first.rule, span, "%s %s%s", doc.Quote(first.Text), first.fault, more)
	switch {
	case first.rule == neverMatches && fires:
		finding.As(lint.Warning).Costs(partlyFires)
	case first.retired && isSuperseded(p, group, own):
		finding.As(lint.Info).Costs("the group's hooks never run, but another group runs them for the tool that took over")
		return
	case first.rule == unknownTool && fires && first.instead == "" && relocate.IsSharedPlugin(p):
		finding.As(lint.Info).Costs("that part matches nothing here, and may be meant for another program that loads the plugin")
	case first.rule == unknownTool && fires:
		finding.Costs(partlyFires)
	case first.rule == unknownTool && first.instead != "" && schema.FindTool(first.Text) == nil:
		finding.As(lint.Error).Costs(neverFires)
	}
	if text := mendItems(group, own, working); text != "" {
		finding.UnsafeFix("write "+doc.Quote(text), doc.SetString(node, text))
	} else if first.rule == neverMatches {
		mendMatcher(p, finding, group)
	}
}

// isSuperseded reports whether, for each retired name, another group of the event runs the same handlers for its replacement.
func isSuperseded(p *lint.Pass, group *claude.HookGroup, retired []verdict) bool {
	return !slices.ContainsFunc(retired, func(v verdict) bool {
		return v.instead == "" || !slices.ContainsFunc(p.File.Hooks.Groups, func(other *claude.HookGroup) bool {
			return other.Node.Parent == group.Node.Parent && other.Matcher.Matches(v.instead) &&
				doc.Equal(other.Node.Get("hooks"), group.Node.Get("hooks"))
		})
	})
}

// mendItems writes the matcher with each item's replacement, or returns "" if one has none.
func mendItems(group *claude.HookGroup, own []verdict, working map[string]bool) string {
	m := &group.Matcher
	edits := make([]source.Edit, len(own))
	for i, v := range own {
		if v.instead == "" || working[v.instead] {
			return ""
		}
		edits[i] = source.Edit{Span: v.Span, Text: v.instead}
	}
	text := source.Apply(m.Text, edits)
	if own[0].rule == serverOnly { // the list becomes a pattern, in which commas and spaces are literal
		return joinItems(matcher.Names(text))
	}
	return text
}
