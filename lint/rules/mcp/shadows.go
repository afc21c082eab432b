package mcp

import (
	"path/filepath"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/schema"
)

var scopeShadowed = &lint.Rule{
	Name:     "mcp-scope-shadowed",
	Severity: lint.Warning,
	Summary:  "one name stands for different servers in different scopes",
	Effect:   "Claude Code uses the strongest entry whole, and nothing of this one",
	Detail: "From the strongest: local, project, user; in a plugin the manifest's last item, and at the end " +
		"`.mcp.json`. Entries with the same command or URL are fine. A folder's `.mcp.json` that overrides its " +
		"parent's is `info`, as is a plugin's at the top of its repository, where it still serves the developers.",
	Evidence: lint.Observed,
	Bad: remoteServer + `-- ~/.claude.json --
{"mcpServers": {"docs": {"type": "http", "url": "https://wiki.example.com/mcp"}}}
`,
	Good: remoteServer + `-- ~/.claude.json --
{"mcpServers": {"wiki": {"type": "http", "url": "https://wiki.example.com/mcp"}}}
`,
}

func checkSession(p *lint.Pass) {
	servers := p.Project.Servers()
	checkCollisions(p, servers)
	checkShadows(p, servers)
	settings := p.Project.SettingsFiles()
	checkConflicts(p, settings)
	if p.Project.Own.Scope != schema.Project {
		return
	}
	if names := approvableNames(p, servers); names != nil {
		for _, file := range settings {
			if file.Root == p.Project.Own.Root {
				checkApprovals(p.In(file), names, servers)
			}
		}
	}
}

func checkShadows(p *lint.Pass, servers []claude.SessionServer) {
	for _, s := range servers {
		if s.Winner == nil || s.Endpoint() == s.Winner.Endpoint() {
			continue
		}
		finding := p.In(s.File).Report(scopeShadowed, s.Node.KeySpan,
			"server %s is shadowed by a %s entry with another endpoint",
			doc.Quote(s.Name), s.Winner.Scope).See(s.Winner.File, s.Winner.Node.KeySpan, "the entry that is used")
		bothOfProjects := s.Scope == schema.Project && s.Winner.Scope == schema.Project
		isUsedElsewhere := isForAnotherAgent(p.In(s.File)) ||
			s.Scope == schema.Plugin && s.File.Path == filepath.Join(s.File.Root.Repo, schema.ServersFileName)
		if bothOfProjects || s.Winner.File.Root == s.File.Root && isUsedElsewhere {
			finding.As(lint.Info)
		}
	}
}
