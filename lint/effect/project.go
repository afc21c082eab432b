package effect

import (
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/schema"
)

// Of lists the facts of those kinds that are in effect in a session of the project. It accepts nil.
func Of(project *claude.Project, kinds Kind) (facts []Fact) {
	if project == nil {
		return nil
	}
	for _, part := range [...]struct {
		kind   Kind
		append func([]Fact, *claude.Project) []Fact
	}{
		{Rule, appendRules}, {Setting, appendSettings}, {Hook, appendHooks}, {Server, appendServers},
		{Plugin, appendPlugin}, {Agent, appendAgents}, {Style, appendStyles}, {Skill, appendSkills},
		{Memory, appendMemory},
	} {
		if kinds&part.kind != 0 {
			facts = part.append(facts, project)
		}
	}
	return facts
}

func appendRules(facts []Fact, project *claude.Project) []Fact {
	for _, entry := range project.Policy("").Entries {
		if NamesATool(&entry.Rule, project.Target()) {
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
	// An entry that two clients read counts once.
	type entry struct{ path, name string }
	readers := map[entry]*schema.Client{}
	for _, client := range schema.Clients {
		for _, server := range project.ServersOf(client) {
			key := entry{server.File.Path, server.Name}
			// A partial entry changes the user's own server of that name.
			adjusts := server.Partial && server.Skipped == nil && server.File.Dropped == nil && !server.IsOff()
			if readers[key] == nil && (server.State != claude.ServerSkipped || adjusts) {
				readers[key] = client
			}
			if mayStart := server.State.Starts() || adjusts; !mayStart || readers[key] != client {
				continue
			}
			fact := serverFact(server.Server)
			if !server.InClaudeCode() {
				fact.Owner = client.Name
			}
			facts = append(facts, fact)
		}
	}
	for _, agent := range claude.Unshadowed(project.Agents()) {
		for _, server := range agent.File.Servers.All() {
			if fact := serverFact(server); !fact.Skipped {
				fact.Owner = agent.Name
				facts = append(facts, fact)
			}
		}
	}
	return facts
}

func appendAgents(facts []Fact, project *claude.Project) []Fact {
	return appendDefinitions(facts, Agent, project.Agents())
}

func appendStyles(facts []Fact, project *claude.Project) []Fact {
	return appendDefinitions(facts, Style, project.Styles())
}

func appendDefinitions(facts []Fact, kind Kind, definitions []claude.Definition) []Fact {
	for _, definition := range claude.Unshadowed(definitions) {
		id := ID{Kind: kind, Owner: definition.Name}
		facts = appendFileValues(append(facts, factAt(id, definition.File, nil)), id, definition.File)
	}
	return facts
}

// appendSkills records only which skills load, since there can be thousands. OfFile has the details of one.
func appendSkills(facts []Fact, project *claude.Project) []Fact {
	for _, skill := range claude.Unshadowed(project.Skills()) {
		facts = append(facts, factAt(ID{Kind: Skill, Owner: skill.Name}, skill.File, nil))
	}
	return facts
}

// appendPlugin adds the manifest's values if the project is itself a plugin.
func appendPlugin(facts []Fact, project *claude.Project) []Fact {
	if project.Own.Scope != schema.Plugin || project.EnabledPlugins() == nil {
		return facts
	}
	id := ID{Kind: Plugin, Owner: project.Own.Name}
	facts = append(facts, Fact{ID: id, Path: project.Own.Dir, File: project.Own.Manifest()})
	for file := range project.Own.Loaded(discover.Manifest | discover.LSP) {
		facts = appendFileValues(facts, id, file)
	}
	return facts
}
