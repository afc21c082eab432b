package machine

import (
	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/source"
)

var toolSearchOff = &lint.Rule{
	Name:     "tool-search-off",
	Severity: lint.Info,
	Summary:  "a variable or a deny rule turns tool search off",
	Effect:   "every tool of every server is loaded at the start, and takes up context",
	Detail: "`ENABLE_TOOL_SEARCH` does that with `false` or `auto:100`. So do " +
		"`CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS`, and an `ANTHROPIC_BASE_URL` that is neither Anthropic's nor " +
		"this machine's. The finding lies at the first server. A deny rule for `ToolSearch` is a warning, at the " +
		"rule.",
	Evidence: "documented; " + lint.Observed + " for ENABLE_TOOL_SEARCH",
}

func checkToolSearchDenied(p *lint.Pass) {
	if rule := p.Project.ToolSearchDenial(); rule != nil {
		p.In(rule.File).Report(toolSearchOff, rule.Node.Span, "%s in deny turns tool search off", doc.Quote(rule.Text)).
			As(lint.Warning)
	}
}

func (s *Session) checkToolSearch(p *lint.Pass, at source.Span) {
	if name := claude.ToolSearchOffBy(s.env.Get); name != "" {
		p.Report(toolSearchOff, at, "%s in %s turns tool search off", name, s.whereSet(name))
	}
}
