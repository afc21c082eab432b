package predict

import (
	"context"

	"mcplint/cmd/conform/input"
	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/machine"
	"mcplint/lint/probe"
)

// addProbe probes the input's scripted servers.
func (p *prediction) addProbe(ctx context.Context, project *claude.Project) error {
	if err := input.LinkPlayer(p.place.Root); err != nil {
		return err
	}
	plan, err := probe.PlanServers(&machine.Host{}, project, probe.Choice{Dir: project.Own.Dir})
	if err != nil {
		return err
	}
	outcomes, err := probe.Run(ctx, plan.Launches, probe.Options{Target: project.Target()})
	if err != nil {
		return err
	}
	result := p.session.Check(project, func(pass *lint.Pass) { plan.Report(pass, outcomes) })
	// What a plain lint says of the entry must not pass for a finding about the answer.
	p.Findings, p.Errors = nil, 0
	for _, finding := range result.Findings {
		p.addFinding(finding)
	}
	for _, outcome := range outcomes {
		if outcome.Status == probe.Connected {
			p.Facts.Add(input.ServerConnects, outcome.Launch.Name)
		}
		for _, tool := range outcome.Offered {
			p.Facts.Add(input.ServerOffers, outcome.Launch.Name, tool.Get("name").Str())
		}
	}
	// An error says that something is lost, so it is a false alarm where all is kept.
	if needs := input.Facts(p.in.All(input.Needs)); p.Errors > 0 && len(needs.Minus(p.Facts)) == 0 {
		p.Lost = needs
	}
	return result.Err
}
