package agents

import (
	"cmp"
	"path/filepath"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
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
		"empty value, `default` or a list that only names servers is `info`.",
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
	for _, key := range schema.KeysIgnoredInPluginAgents {
		node := p.File.Tree.Get(key)
		if node == nil || p.File.Scope != schema.Plugin {
			continue
		}
		finding := p.Report(pluginIgnoredField, node.KeySpan, "a plugin's agent cannot set %s", key)
		asksForNothing := len(node.Children) == 0 && (node.Str() == "" || node.Str() == "default")
		// An agent has the session's servers without naming them.
		onlyNamesServers := key == "mcpServers" && node.HoldsOnlyStrings(schema.Array)
		if asksForNothing || onlyNamesServers {
			finding.As(lint.Info)
		}
	}
}

// checkMainAgent finds a bare name in the Agent(…) of the agent that a plugin makes the session's own. In a subagent
// that list has no effect.
func checkMainAgent(p *lint.Pass) {
	for file := range p.Project.Own.Loaded(discover.Agent) {
		if file.Scope != schema.Plugin || !strings.Contains(file.Front.Block.In(file.Source.Text), "(") {
			continue
		}
		tools, _ := file.Agent.Tools()
		for _, tool := range tools {
			if tool.Rule.Tool == "Agent" && !tool.Rule.WholeTool() && isMainAgent(p, file) {
				checkStartedAgents(p.In(file), tool)
			}
		}
	}
}

func isMainAgent(p *lint.Pass, agent *claude.File) bool {
	var name string
	if manifest := p.Project.Own.Manifest(); manifest != nil {
		name = manifest.Tree.Get("settings", "agent").Str()
	}
	if _, settings, err := p.ReadJSON(filepath.Join(p.Root.Dir, schema.SettingsFileName)); err == nil {
		name = cmp.Or(settings.Root.Get("agent").Str(), name)
	}
	return claude.ShortName(name) == claude.ShortName(agent.Names()[0])
}

func checkStartedAgents(p *lint.Pass, tool claude.AgentTool) {
	for name := range strings.SplitSeq(tool.Rule.Content, ",") {
		name = strings.TrimSpace(name)
		full := p.File.Entry.Plugin + ":" + name
		if p.Project.PluginAgent(full) != nil && !strings.Contains(p.File.Front.Block.In(p.File.Source.Text), full) {
			p.Report(unknownTool, tool.Span, "this plugin's agent is called %s, not %s", doc.Quote(full), doc.Quote(name)).
				Costs("the main agent cannot start it")
			return
		}
	}
}
