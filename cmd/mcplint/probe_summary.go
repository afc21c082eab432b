package main

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/probe"
	"mcplint/lint/report"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// summarise never returns nil, which would make the report one of files.
func summarise(plan *probe.Plan, outcomes []*probe.Outcome, withTools bool) []report.Server {
	servers := []report.Server{}
	for _, outcome := range outcomes {
		server := report.Server{Name: outcome.Launch.Name, Transport: string(outcome.Launch.Transport),
			Status: string(outcome.Status)}
		if outcome.Status == probe.Connected {
			server.Answer = &report.Answer{
				StartMilliseconds: outcome.StartTime.Milliseconds(), Tools: len(outcome.Offered),
				Tokens: outcome.Tokens(),
			}
			if withTools {
				server.Costs = toolCosts(outcome)
			}
		}
		servers = append(servers, server)
	}
	for _, left := range plan.Skipped {
		servers = append(servers,
			report.Server{Name: left.FullName(), Transport: string(left.Transport), Status: left.State.String(),
				Why: secret.MaskFrom(left.File.Source, left.Why)})
	}
	return servers
}

// toolCosts lists a server's tools, the largest first.
func toolCosts(outcome *probe.Outcome) []report.ToolCost {
	costs := make([]report.ToolCost, len(outcome.Offered))
	for i, tool := range outcome.Offered {
		name, definition := claude.ToolSize(outcome.Launch.Name, tool)
		costs[i] = report.ToolCost{Name: outcome.Launch.Hide(tool.Get("name").Str()),
			Tokens: schema.Tokens(name + definition)}
	}
	slices.SortStableFunc(costs, func(a, b report.ToolCost) int { return b.Tokens - a.Tokens })
	return costs
}
