package mcp

import (
	"slices"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

// checkMerged reports the entries that are sound by themselves, but not once they are laid over the weaker files'.
func checkMerged(p *lint.Pass) {
	for _, client := range p.Root.Clients() {
		if !client.JudgesAfterMerging() {
			continue
		}
		var partial []*claude.Server
		for _, server := range p.Project.ServersOf(client) {
			switch file := server.File; {
			case file.Root != p.Root || file.Dropped != nil || server.Winner != nil:
			case server.Partial && server.Skipped == nil:
				partial = append(partial, server.Server)
			case server.Skipped != nil && server.Skipped.Lost == schema.LosesFile:
				p.In(file).Report(fieldInvalid, server.Node.Head(), "merged with the server %s of a weaker file, %s",
					doc.Quote(server.Name), server.Skipped).DropsFile()
			}
		}
		reportPartial(p, partial)
	}
}

// reportPartial reports entries that adjust a server which no weaker file is known to have.
func reportPartial(p *lint.Pass, servers []*claude.Server) {
	severity := lint.Warning
	for _, server := range servers {
		finding := p.In(server.File).
			Report(fieldInvalid, server.Node.Head(), `server %s has no "command" or "url"`, doc.Quote(server.Name)).
			DropsFile()
		if p.Project.User == nil && mayBeUsers(server) {
			finding.As(severity).Costs("%s for anyone whose own file has no server of that name", finding.Effect)
			severity = lint.Info // the first has said it
		}
	}
}

// mayBeUsers tells an entry that is meant to adjust a server of the user's from one that has lost its command, or
// from a table such as env under a misspelt name.
func mayBeUsers(server *claude.Server) bool {
	siblings := server.Node.Parent.Children
	isMeant := func(other *doc.Node) bool {
		return claude.IsServerEntry(other) && near.Miss(server.Name, []string{other.Key}) != ""
	}
	return server.Node.Get("args") == nil &&
		!slices.ContainsFunc(siblings[:min(len(siblings), maxSuggestions)], isMeant)
}
