package effect

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/schema"
)

// Of lists the facts of those kinds that are in effect in a session of the project. It accepts nil.
func Of(project *claude.Project, kinds Kind) (facts []Fact) {
	for _, part := range [...]struct {
		kind   Kind
		append func([]Fact, *claude.Project) []Fact
	}{
		{Rule, appendRules}, {Setting, appendSettings}, {Hook, appendHooks}, {Server, appendServers}, {Agent, appendAgents},
	} {
		if kinds&part.kind != 0 && project != nil {
			facts = part.append(facts, project)
		}
	}
	return facts
}

func appendRules(facts []Fact, project *claude.Project) []Fact {
	for _, entry := range project.Policy("").Entries {
		if namesATool(entry) {
			facts = append(facts, ruleFact(entry))
		}
	}
	return facts
}

func appendSettings(facts []Fact, project *claude.Project) []Fact {
	return appendValues(facts, ID{Kind: Setting}, project.Setting(), 0)
}

func appendHooks(facts []Fact, project *claude.Project) []Fact {
	for _, handler := range project.Handlers() {
		if handler.Off != nil {
			continue
		}
		owner := handler.While
		if handler.Plugin != nil {
			owner = handler.Plugin.Name
		}
		facts = append(facts, hookFact(handler.Handler, owner))
	}
	return facts
}

func appendServers(facts []Fact, project *claude.Project) []Fact {
	for _, server := range slices.Concat(project.Servers(), project.ServersOf(&schema.Desktop)) {
		if server.State == claude.ServerActive || server.State == claude.ServerPending {
			facts = append(facts, serverFact(server.Server))
		}
	}
	return facts
}

func appendAgents(facts []Fact, project *claude.Project) []Fact {
	for _, agent := range project.Agents() {
		if id := (ID{Kind: Agent, Owner: agent.Name}); agent.ShadowedBy == nil {
			facts = appendFileValues(append(facts, factAt(id, agent.File, nil)), id, agent.File)
		}
	}
	return facts
}
