package predict

import (
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/lint"
	"mcplint/lint/discover"
)

func (p *prediction) addFinding(finding *lint.Finding) {
	if finding.Severity == lint.Info {
		return
	}
	p.Findings = append(p.Findings, p.place.Describe(finding)+"; "+finding.Effect)
	if finding.Severity == lint.Error {
		p.Errors++
	}
	p.addLoss(finding)
}

// addLoss derives the lost facts from the wording of a finding's effect, so that the wording is tested and not only the
// model.
func (p *prediction) addLoss(finding *lint.Finding) {
	file := finding.File
	says := func(words string) bool { return strings.Contains(finding.Effect, words) }
	switch {
	case file.Stray != 0:
	case says("does not load the plugin"), says("plugin cannot be installed"), says("marketplace cannot be added"):
		p.loseAll(input.PluginLoads)
	case file.Kind == discover.Settings && says("whole file"):
		p.Lost.Add(input.SettingsLoad, file.Scope.String())
	case file.Kind == discover.Settings && says("skips") && finding.Rule.Name != "sandbox-write-glob" &&
		finding.Node() != nil:
		p.Lost.Add(input.ValueKept, file.Scope.String(), finding.Node().Pointer())
	case file.Agent != nil && (says("does not load the agent") || says("skips the file")):
		p.Lost.Add(input.AgentLoads, file.Agent.Name)
	case file.Skill != nil && says("not load"):
		p.Lost.Add(input.SkillLoads, file.Skill.Name)
	case says("Claude Code skips this server"), says("whole file"):
		for _, server := range file.Servers.All() {
			whole := server.Node.Whole()
			if says("whole file") || whole.Start <= finding.Span.Start && finding.Span.End <= whole.End {
				p.Lost.Add(input.ServerLoads, server.FullName())
			}
		}
	}
}

func (p *prediction) loseAll(kind input.Kind) {
	for _, fact := range p.in.All(input.Needs) {
		if kind.Covers(fact) {
			p.Lost = append(p.Lost, fact)
		}
	}
}
