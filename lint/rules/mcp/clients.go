package mcp

import (
	"fmt"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

// checkForClient judges an entry of a client that is not Claude's, by the same checks. What they find is then said
// of that client, and what only stems from another's dialect becomes one finding.
func (e *entry) checkForClient() {
	isIdle := e.server.IsOff() && (e.server.Skipped == nil || e.server.Skipped.Lost != schema.LosesFile)
	if isIdle || e.skippedFor(claude.TurnedOff) {
		return
	}
	check := e.check
	if e.client.Unverified {
		check = e.checkDocumented
	}
	findings := e.offerTranslation(e.dryRun(check))
	for _, finding := range findings {
		finding.Effect = strings.ReplaceAll(finding.Effect, schema.ClaudeCode.Name, e.client.Name)
	}
	e.reportAll(findings)
}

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

// checkDocumented is all that can be said for a client that was never run.
func (e *entry) checkDocumented() {
	if e.skippedFor(claude.MissingKey) && !schema.IsCommentKey(e.server.Name) {
		e.reportMissing(e.server.Skipped)
	}
	e.readValues()
	for _, node := range e.server.Texts() {
		isOtherForm := func(use variable.Reference) bool { return use.Form != variable.Braced }
		e.checkForeign(node, slices.DeleteFunc(e.variablesOf(node), isOtherForm))
	}
}

// reportClientProblem takes the problems that only other clients have, and reports whether it did.
func (e *entry) reportClientProblem(problem *claude.Problem) bool {
	var finding *lint.Finding
	switch isType := problem.Field != nil && problem.Field.Name == "type"; {
	case e.client.IsClaudes(), problem.Code == claude.UnknownKey, problem.Code == claude.MisspeltKey:
		return false
	case isType && problem.Code == claude.MissingKey:
		finding = e.Report(fieldInvalid, problem.Span, `server %s has no "type"`,
			doc.Quote(e.server.Name)).Loses(problem)
		if e.server.Transport != schema.Stdio {
			finding.Rule = urlWithoutType
		}
	case isType:
		finding = e.ReportProblem(typeUnknown, problem)
	case problem.Lost == schema.LosesNothing:
		finding = e.reportShape(problem)
	case problem.Node.Key == "command" && problem.Code == claude.WrongType:
		finding = e.ReportProblem(fieldInvalid, problem)
	default:
		return false
	}
	if problem.Lost == schema.LosesNothing {
		finding.As(lint.Info).Costs("%s uses the server all the same", e.client)
	}
	return true
}

// checkClientStray reports the servers of a file that its client does not read.
func checkClientStray(p *lint.Pass) {
	file, client := p.File, p.File.Client
	servers := claude.UnreadServers(file, p.FS)
	if servers == nil {
		return
	}
	finding := p.Report(misplaced, servers.Head(), "%s never reads servers from %s; they belong in %s",
		client, p.Rel(file.Path), p.Rel(file.Belongs)).Costs("%s ignores these servers, without a message", client)
	if file.Stray == discover.Replaced {
		finding.Message = fmt.Sprintf("beside %s, %s does not read %s", p.Rel(file.Belongs), client, p.Rel(file.Path))
		// They would reach Claude Code too, so they must be right for it.
		asClaude := claude.Read(discover.Entry{Path: file.Path, Kind: discover.MCP, Scope: file.Scope, Root: file.Root},
			file.Source)
		if asClaude.Dropped != nil || relocate.FirstUnfixable(p.In(asClaude).DryRun(checkServers)) != nil {
			return
		}
	}
	if client.Syntax&schema.TOML == 0 && servers.Is(schema.Object) {
		finding.WithFix(moveServers(p, servers, file.Belongs))
	}
}
