package predict

import (
	"slices"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

func (p *prediction) addComponents(project *claude.Project) {
	for _, skill := range claude.Unshadowed(project.Skills()) {
		if !skill.OnDemand {
			p.addSkill(skill)
		}
	}
	for _, agent := range claude.Unshadowed(project.Agents()) {
		p.Facts.Add(input.AgentLoads, agent.Name)
		p.Facts.Add(input.Description, agent.Name, agent.File.Agent.Description)
	}
	for _, server := range project.Servers() {
		// Without a terminal Claude Code does not wait for approval.
		if server.State.Starts() || server.State == claude.ServerDisabled {
			p.Facts.Add(input.ServerLoads, server.FullName())
		}
	}
	p.addHooks(project.HandlersFor("SessionStart", "startup", func(string) bool { return false }))
}

func (p *prediction) addSkill(definition claude.Definition) {
	skill := definition.File.Skill
	if !skill.Manual && !skill.Unlisted {
		p.sent.WriteString("- " + definition.Name + "\n")
	}
	if skill.Hidden || strings.Contains(definition.Name, " ") {
		return
	}
	p.Facts.Add(input.SkillLoads, definition.Name)
	if skill.Alias != "" {
		p.Facts.Add(input.SkillLoads, skill.Alias)
	}
	p.Facts.Add(input.Description, definition.Name, skill.Description.Text)
	// The session keeps only a summary of a skill, so read it again.
	if claude.Load(source.Disk{}, definition.File.Entry).Tree.Get("argument-hint") != nil {
		p.Facts.Add(input.SkillHint, definition.Name)
	}
}

func (p *prediction) addMemory(project *claude.Project) {
	for _, memory := range project.Memory() {
		if memory.When == claude.AtStart && memory.Source != nil {
			p.sent.WriteString(memory.Source.Text)
		}
	}
}

func (p *prediction) addPlugin(plugin *claude.Project) {
	if len(plugin.EnabledPlugins()) > 0 {
		p.Facts.Add(input.PluginLoads, plugin.Own.Name)
		p.addComponents(plugin)
	}
}

func (p *prediction) isGiven(dir string) bool { return slices.Contains(p.in.All(input.Plugin), dir) }

// isInstalled reports whether the input's setup installs the plugin from a marketplace.
func (p *prediction) isInstalled(plugin *claude.Folder) bool {
	for _, project := range p.session.Projects() {
		for file := range project.Own.Loaded(discover.Marketplace) {
			for _, entry := range file.Marketplace.Entries {
				asked := strings.Contains(p.in.Get(input.Setup), "install "+entry.Name+"@"+file.Marketplace.Name)
				if asked && entry.Dir == plugin.Dir && entry.Skipped == nil && entry.Conflict(plugin) == nil {
					return true
				}
			}
		}
	}
	return false
}
