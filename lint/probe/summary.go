package probe

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/report"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// Summary has one row for each server, probed or skipped. It never returns nil, which a Report takes for "no probe".
// Call it after Report, which finds out which tools reach the model.
func (p *Plan) Summary(outcomes []*Outcome, withTools bool) []report.Server {
	servers := []report.Server{}
	for _, outcome := range outcomes {
		server := report.Server{Name: outcome.Launch.Name, Transport: string(outcome.Launch.Transport),
			Status: string(outcome.Status)}
		if outcome.Status == Connected {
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
	for _, left := range p.Skipped {
		servers = append(servers,
			report.Server{Name: left.FullName(), Transport: string(left.Transport), Status: left.State.String(),
				Why: secret.MaskFrom(left.File.Source, left.Why)})
	}
	return servers
}

// toolCosts lists a server's tools, the largest first.
func toolCosts(outcome *Outcome) []report.ToolCost {
	costs := make([]report.ToolCost, len(outcome.Offered))
	for i, tool := range outcome.Offered {
		name, definition := claude.ToolSize(outcome.Launch.Name, tool)
		costs[i] = report.ToolCost{Name: outcome.Launch.Hide(tool.Get("name").Str()),
			Tokens: schema.Tokens(name + definition)}
	}
	slices.SortStableFunc(costs, func(a, b report.ToolCost) int { return b.Tokens - a.Tokens })
	return costs
}

// Tokens is a rough count of the context that the server takes once all its tools are loaded.
func (o *Outcome) Tokens() int {
	size := len(o.Instructions.Str())
	for _, tool := range o.Offered {
		name, definition := claude.ToolSize(o.Launch.Name, tool)
		size += name + definition
	}
	return schema.Tokens(size)
}
