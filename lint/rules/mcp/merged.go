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
		for _, server := range p.Project.ServersOf(client) {
			switch file := server.File; {
			case file.Root != p.Root || file.Dropped != nil || server.Winner != nil:
			case server.Partial && server.Skipped == nil:
				finding := p.In(file).Report(fieldInvalid, server.Node.Head(), `server %s has no "command" or "url"`,
					doc.Quote(server.Name)).DropsFile().SharesCause(file.Path)
				if p.Project.User == nil && mayBeUsers(server.Server) {
					finding.As(lint.Warning).Costs("%s for anyone who has no such server of their own", finding.Effect)
				}
			case server.Skipped != nil && server.Skipped.Lost == schema.LosesFile:
				p.In(file).Report(fieldInvalid, server.Node.Head(), "merged with the server %s of a weaker file, %s",
					doc.Quote(server.Name), server.Skipped).DropsFile()
			}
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
