package fix

import (
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/schema"
)

// checkNames declines renaming a skill, an agent or a server while a guard refers to its old name.
func checkNames(facts []effect.Fact, before, after *claude.Project) objection {
	old, now := namesIn(before), namesIn(after)
	hasNewName := false
	for name := range now {
		hasNewName = hasNewName || old[name] == 0
	}
	if !hasNewName {
		return objection{}
	}
	for i := range facts {
		if name := guardedName(&facts[i]); now[name] < old[name] {
			return declined(describe(&facts[i]) + " knows it as " + doc.Quote(name))
		}
	}
	return objection{}
}

// namesIn counts the names of a project's own skills, agents and servers, whether they load or not.
func namesIn(project *claude.Project) map[string]int {
	names := map[string]int{}
	if project == nil {
		return names
	}
	for file := range project.Own.All(discover.AllKinds) {
		if file.Skill != nil || file.Agent != nil {
			names[schema.MCPName(file.Names()[0])]++
		}
		for _, server := range file.Servers.All() {
			names[schema.MCPName(server.Name)]++
		}
	}
	delete(names, "")
	return names
}

// guardedName returns the name that a guard refers to, normalised as in namesIn, or "".
func guardedName(fact *effect.Fact) string {
	switch {
	case !fact.Guards() || fact.Kind == effect.Hook:
		return ""
	case fact.Rule == nil:
		return schema.MCPName(fact.Item)
	}
	if server, _, isMCP := schema.SplitMCPTool(fact.Rule.Tool); isMCP {
		return server
	}
	return schema.MCPName(strings.TrimRight(fact.Rule.Content, " :*"))
}
