package permissions

import (
	"cmp"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// session holds what the rules of all scopes are compared with.
type session struct {
	*lint.Pass
	policy *claude.Policy
	// stronger indexes the deny rules, and the ask rules.
	stronger [permission.Allow]*permission.Index
	servers  *serverNames
	// agents maps the names of the agents, and those names in lower case, to the names.
	agents map[string]string
}

func checkAcrossFiles(p *lint.Pass) {
	if p.Project.Own.Scope == schema.Plugin {
		return
	}
	s := &session{Pass: p, policy: p.Project.Policy("")}
	for kind := range s.stronger {
		s.stronger[kind] = permission.NewIndex(s.strongerCandidates(permission.List(kind)), &s.policy.Folders, p.Target)
	}
	var l *list
	for _, entry := range s.policy.Entries {
		if l == nil || l.File != entry.File || l.kind != entry.List {
			if l = newList(p.In(entry.File), entry.List); l.kind != permission.Allow {
				s.checkSpellings(l)
			}
		}
		if !s.reportServerName(l, entry) && !s.reportAgentCase(l, entry) {
			s.reportShadowed(l, entry)
		}
	}
}

// isBroken reports whether a rule has a finding that leaves no room for another.
func (l *list) isBroken(entry *claude.PermissionRule) bool {
	f := l.diagnose(&entry.Rule)
	return f != nil && f.rule != allowAnyCommand && f.rule != protectedPath
}

func (s *session) reportAgentCase(l *list, entry *claude.PermissionRule) bool {
	if entry.Tool != "Agent" || entry.WholeTool() || entry.List == permission.Ask {
		return false
	}
	if s.agents == nil {
		s.agents = map[string]string{}
		for _, name := range s.Project.AgentNames() {
			lower := strings.ToLower(name)
			s.agents[lower], s.agents[name] = cmp.Or(s.agents[lower], name), name
		}
	}
	meant := s.agents[strings.ToLower(entry.Content)]
	if meant == "" || s.agents[entry.Content] == entry.Content {
		return false
	}
	return l.report(entry, newFault(uselessContent, "%s differs in case from the agent %s",
		doc.Quote(entry.Text), doc.Quote(meant)).as(lint.Warning))
}
