package agents

import (
	"slices"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

const pluginManifest = `-- .claude-plugin/plugin.json --
{"name": "qa"}
`

const goodPluginAgent = pluginManifest + `-- agents/tester.md --
---
description: Writes tests.
---
`

var pluginIgnoredField = &lint.Rule{
	Name:     "plugin-agent-ignored-field",
	Severity: lint.Error,
	Summary:  "a plugin's agent sets `permissionMode`, `hooks` or `mcpServers`",
	Effect:   "Claude Code ignores the field",
	Detail: "Hooks and servers belong in the plugin's `hooks/hooks.json` and `.mcp.json`. An " +
		"empty value or `default` is `info`.",
	Evidence: lint.Observed,
	Bad: pluginManifest + `-- agents/tester.md --
---
description: Writes tests.
permissionMode: acceptEdits
---
`,
	Good: goodPluginAgent,
}

var pluginNoDescription = &lint.Rule{
	Name:     "plugin-agent-no-description",
	Severity: lint.Warning,
	Summary:  "a plugin's agent has no description",
	Effect:   "the agent is listed with a stock text, so the model has no reason to choose it",
	Detail:   "A README or notes among the agents are not reported, though they load as agents too.",
	Evidence: lint.Observed,
	Bad: pluginManifest + `-- agents/tester.md --
You write tests.
`,
	Good: goodPluginAgent,
}

func checkPluginAgent(p *lint.Pass) {
	if p.File.Agent.Description == "" && slices.Contains(unexplained(p), "description") {
		p.Report(pluginNoDescription, source.Span{}, "the agent %s has no description", doc.Quote(p.File.Agent.Name))
	}
	for _, key := range schema.KeysIgnoredInPluginAgents {
		node := p.File.Tree.Get(key)
		if node == nil {
			continue
		}
		finding := p.Report(pluginIgnoredField, node.KeySpan, "a plugin's agent cannot set %s", key)
		if asksForNothing := len(node.Children) == 0 && (node.Str() == "" || node.Str() == "default"); asksForNothing {
			finding.As(lint.Info)
		}
	}
}
