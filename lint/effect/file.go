package effect

import (
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/discover"
)

// OfFile lists the facts of one file, as if it loaded and nothing overrode it. It includes Skipped entries.
func OfFile(file *claude.File) (facts []Fact) {
	if kind := kindOfValues(file.Kind); kind != 0 {
		facts = appendFileValues(facts, ID{Kind: kind}, file)
	}
	for _, list := range permission.Lists {
		rules := file.Permissions.In(list)
		for i := range rules {
			if rules[i].Skip == 0 && NamesATool(&rules[i].Rule, file.Target()) {
				facts = append(facts, ruleFact(&rules[i]))
			}
		}
	}
	for _, handler := range file.Hooks.Handlers() {
		facts = append(facts, hookFact(handler, ""))
	}
	for _, server := range file.Servers.All() {
		facts = append(facts, serverFact(server))
	}
	return facts
}

// kindOfValues is the kind of fact that the plain values of a file are, or 0 if it has only hooks or servers.
func kindOfValues(kind discover.Kind) Kind {
	switch kind {
	case discover.Settings, discover.State:
		return Setting
	case discover.Manifest, discover.Marketplace, discover.LSP:
		return Plugin
	case discover.Skill, discover.Command:
		return Skill
	case discover.Agent:
		return Agent
	case discover.OutputStyle:
		return Style
	case discover.Rule:
		return Memory
	}
	return 0
}
