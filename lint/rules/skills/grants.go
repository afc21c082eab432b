package skills

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/permission"
	"mcplint/schema"
)

var toolGrant = &lint.Rule{
	Name:     "skill-tool-grant",
	Severity: lint.Warning,
	Summary:  "an entry of `allowed-tools` grants nothing, or everything",
	Effect:   "the entry grants nothing, so its calls still need approval",
	Detail: "A name in the wrong case, `*` and `Bash(a *, b *)` grant nothing. `Bash (x *)` is split at the space and " +
		"grants all of Bash. Each of these is reported once in a file.",
	Evidence: observed,
	Fix:      "Respells the entries (unsafe, as is any change to what is allowed).",
	Bad:      shipHead + "allowed-tools: Bash(git add *, git commit *)\n---\n",
	Good:     shipHead + "allowed-tools: Bash(git add *), Bash(git commit *)\n---\n",
}

// slip gathers the entries with one kind of fault.
type slip struct {
	first claude.ListEntry
	edits []source.Edit
}

func (s *slip) add(entry claude.ListEntry, edit source.Edit) {
	if s.first.Text == "" {
		s.first = entry
	}
	if entry.Exact {
		s.edits = append(s.edits, edit)
	}
}

func (s *slip) report(p *lint.Pass, format, title string) *lint.Finding {
	return p.Report(toolGrant, s.first.Span, format, doc.Quote(s.first.Text)).UnsafeFix(title, s.edits...)
}

func checkGrants(p *lint.Pass) {
	var wrongCase, parted, joined slip
	var previous claude.ListEntry
	for entry := range p.File.ListEntries(p.File.Tree.Get("allowed-tools")) {
		name, content, _ := strings.Cut(entry.Text, "(")
		switch {
		case entry.Text == "*":
			p.Report(toolGrant, entry.Span, `"*" names no tool`)
		case name == "" && schema.FindTool(previous.Text).Exists() && previous.Span.End < entry.Span.Start:
			if gap := (source.Span{Start: previous.Span.End, End: entry.Span.Start}); strings.Trim(gap.In(p.File.Source.Text), " ") == "" {
				entry.Text, entry.Span.Start = previous.Text+" "+entry.Text, previous.Span.Start
				parted.add(entry, source.Edit{Span: gap})
			}
		case schema.FindTool(name) == nil && toolInAnyCase(name) != "":
			wrongCase.add(entry, source.Edit{Span: source.Span{End: len(name)}.Shift(entry.Span.Start), Text: toolInAnyCase(name)})
		case joinsPatterns(name, content):
			joined.add(entry, source.Edit{Span: entry.Span, Text: splitPatterns(name, content)})
		}
		previous = entry
	}
	if wrongCase.first.Text != "" {
		wrongCase.report(p, "%s is in the wrong case for a tool's name", "correct the case")
	}
	if joined.first.Text != "" {
		joined.report(p, "%s is one pattern with a comma in it", "write one entry for each pattern")
	}
	if parted.first.Text != "" {
		parted.report(p, "%s is split at the space", "remove the space").Costs("the name alone grants every call of the tool")
	}
}

func toolInAnyCase(name string) string {
	at := slices.IndexFunc(schema.Tools, func(tool schema.Tool) bool { return len(tool.Name) == len(name) && strings.EqualFold(tool.Name, name) })
	if at < 0 || !schema.Tools[at].Exists() {
		return ""
	}
	return schema.Tools[at].Name
}

// joinsPatterns tells a list of commands from one command that has a comma, such as "gh pr view --json title,body".
func joinsPatterns(name, content string) bool {
	if !strings.Contains(content, ",") || !strings.HasSuffix(content, ")") || strings.ContainsAny(content, `"'{`) {
		return false
	}
	tool := schema.FindTool(name)
	return tool != nil && tool.Specifier == schema.ByCommand && (strings.Contains(content, ", ") || strings.Contains(content, "*,"))
}

func splitPatterns(name, content string) string {
	var rules []string
	for pattern := range strings.SplitSeq(strings.ReplaceAll(strings.TrimSuffix(content, ")"), "*,", "*, "), ", ") {
		if pattern = strings.TrimSpace(pattern); pattern != "" {
			rules = append(rules, permission.Join(name, pattern))
		}
	}
	return strings.Join(rules, ", ")
}
