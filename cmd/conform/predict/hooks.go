package predict

import (
	"context"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/hookrun"
	"mcplint/lint/machine"
	"mcplint/schema"
)

// addRun runs the hooks of the input's event, as `mcplint test` does.
func (p *prediction) addRun(ctx context.Context, project *claude.Project) error {
	line := p.in.Get(input.Call)
	request := hookrun.Request{Event: p.in.Get(input.Event)}
	request.Tool, request.Input, _ = strings.Cut(line, " ")
	isGuard := schema.FindEvent(request.Event).Guard
	if isGuard {
		request.Event = ""
	}
	host := &machine.Host{Env: machine.NewEnvironment([]string{"PATH=/usr/bin:/bin"})}
	scenario, err := hookrun.Plan(host.Session(project, project.Own.Dir), request)
	if err != nil {
		return err
	}
	outcomes, err := hookrun.Run(ctx, []*hookrun.Scenario{scenario}, hookrun.Options{})
	if err != nil {
		return err
	}
	if decision := outcomes[0].Final.Decision; isGuard {
		// What the rules alone make of the call no longer holds.
		p.Facts = input.Facts{input.CallEnds.Fact(line, [...]string{
			permission.Deny: input.Denied, permission.Ask: input.Prompts, permission.Allow: input.Runs,
		}[decision])}
	}
	p.sent.WriteString(strings.Join(outcomes[0].Summary(project.Own.Dir).ToModel, "\n"))
	return nil
}
