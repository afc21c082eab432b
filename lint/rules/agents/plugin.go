package agents

import (
	"mcplint/lint"
	"mcplint/lint/claude"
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
		"empty value, `default`, `plan` for an agent whose tools only read, or a list that only names servers is `info`.",
	Evidence: lint.Observed,
	Bad: pluginManifest + `-- agents/tester.md --
---
description: Writes tests.
permissionMode: acceptEdits
---
`,
	Good: goodPluginAgent,
}

func checkIgnoredFields(p *lint.Pass) {
	if p.File.Scope != schema.Plugin {
		return
	}
	for _, key := range schema.KeysIgnoredInPluginAgents {
		node := p.File.Tree.Get(key)
		if node == nil {
			continue
		}
		finding := p.Report(pluginIgnoredField, node.KeySpan, "a plugin's agent cannot set %s", key)
		asksForNothing := len(node.Children) == 0 && (node.Str() == "" || node.Str() == "default")
		// An agent has the session's servers without naming them.
		onlyNamesServers := key == "mcpServers" && node.HoldsOnlyStrings(schema.Array)
		if asksForNothing || onlyNamesServers || node.Str() == "plan" && onlyReads(p.File.Agent) {
			finding.As(lint.Info)
		}
	}
}

// onlyReads reports whether the agent's tools already keep it from changing anything.
func onlyReads(agent *claude.Agent) bool {
	has := agent.HasTool()
	return !has("Write") && !has("NotebookEdit") && !has("Agent")
}
