package agents

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// selectedAgent is the name, without a prefix, of the agent that the root's own settings start each session as.
func selectedAgent(p *lint.Pass) string {
	dir := p.Root.Dir
	if p.Root.Scope == schema.Project {
		dir = filepath.Join(dir, schema.ClaudeFolder)
	}
	_, settings, err := p.ReadJSON(filepath.Join(dir, schema.SettingsFileName))
	if err != nil {
		return ""
	}
	return claude.ShortName(settings.Root.Get("agent").Str())
}

// runsAsSession reports whether the agent is meant to be the session itself, which has the tools that subagents lack.
func runsAsSession(p *lint.Pass) bool {
	file := p.File
	name := claude.ShortName(file.Agent.Name)
	if file.Tree.Get("initialPrompt") != nil {
		return true
	}
	showsOwnStart := anyof.Substring(file.Source.Text, "--agent "+name, "--agent "+file.Agent.Name)
	return name != "" && (showsOwnStart || selectedAgent(p) == name)
}

// checkMainAgent finds a bare name in the Agent(…) of the agent that a plugin makes the session's own. In a subagent
// that list has no effect.
func checkMainAgent(p *lint.Pass) {
	if p.Project.Own.Scope != schema.Plugin || p.Project.Own.First(discover.Agent) == nil {
		return
	}
	mainAgent := selectedAgent(p)
	for file := range p.Project.Own.Loaded(discover.Agent) {
		if claude.ShortName(file.Names()[0]) != mainAgent {
			continue
		}
		tools, _ := file.Agent.Tools()
		for _, tool := range tools {
			names := strings.Split(strings.ReplaceAll(tool.Rule.Content, " ", ""), ",")
			isListed := func(name string) bool { return tool.Rule.Tool == "Agent" && slices.Contains(names, name) }
			if agent, found := p.Project.Own.FindBareAgent(isListed); found {
				p.In(file).Report(unknownTool, tool.Span, "%s", agent).Costs("the main agent cannot start it")
				return
			}
		}
	}
}
