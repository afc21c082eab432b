// Package policy reports what an organisation's managed settings keep from working.
package policy

import (
	"path/filepath"
	"slices"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

var blocked = &lint.Rule{
	Name:     "blocked-by-policy",
	Severity: lint.Error,
	Summary:  "managed settings block a server, hook, rule, skill, agent or plugin",
	Effect:   "it does not work for anyone who is under that policy",
	Detail: "It needs managed settings in sight: `--managed FILE`, or this machine's with `--user`. An allow rule " +
		"that a managed rule covers is `permission-shadowed`, and a value that a managed one beats is " +
		"`settings-overridden`. In the examples, `~/managed` stands for the folder of managed files.",
	Evidence: lint.Observed + "; documented for the sandbox's lists and for remote marketplaces",
	Bad: `-- ~/managed/managed-settings.json --
{"deniedMcpServers": [{"serverName": "notes"}]}
-- .mcp.json --
{"mcpServers": {"notes": {"command": "notes-server"}}}
`,
	Good: `-- ~/managed/managed-settings.json --
{"allowedMcpServers": [{"serverName": "notes"}]}
-- .mcp.json --
{"mcpServers": {"notes": {"command": "notes-server"}}}
`,
}

// Subject lists the rule and its check.
var Subject = lint.Subject{
	Title:  "Managed policy",
	Rules:  []*lint.Rule{blocked},
	Checks: []lint.Check{{Kinds: claude.HookKinds | claude.ServerKinds, Project: check}},
}

func check(p *lint.Pass) {
	project := p.Project
	if project.Managed == nil || project.Own == project.Managed {
		return
	}
	checkServers(p)
	checkHooks(p)
	checkValues(p, project.Setting())
	checkDefinitions(p, "skills", "skill", discover.Skill|discover.Command)
	checkDefinitions(p, "agents", "agent", discover.Agent)
	checkMarketplaces(p)
	checkPlugin(p)
}

// isPolicy reports whether something is blocked by a managed file, and not by the project's or the user's own settings.
func isPolicy(block *claude.Problem) bool {
	return block != nil && block.Code == claude.TurnedOff && block.File != nil && block.File.Scope == schema.Managed
}

func report(p *lint.Pass, file *claude.File, at source.Span, what string, block *claude.Problem) *lint.Finding {
	return p.In(file).Report(blocked, at, "%s blocked: %s", what, block).See(block.File, block.Span, "the policy")
}

// counted makes the subject and verb of a message about one or several things.
func counted(count int, noun, where string) string {
	if count == 1 {
		return "the " + noun + " is"
	}
	return "the " + phrase.Counted(count, noun) + " " + where + " are"
}

func checkServers(p *lint.Pass) {
	for _, server := range p.Project.ServersBlockedByPolicy() {
		if server.File.Root == p.Root || server.Scope == schema.Local {
			p.In(server.File).Report(blocked, server.Node.Head(), "server %s is blocked: %s", doc.Quote(server.Name),
				server.Why)
		}
	}
}

// checkHooks gives one finding for the hooks of a file that share a cause.
func checkHooks(p *lint.Pass) {
	type cause struct {
		file *claude.File
		why  string
	}
	byCause := map[cause][]claude.SessionHandler{}
	for _, handler := range p.Project.Handlers() {
		if isPolicy(handler.Off) && handler.File.Root == p.Root {
			key := cause{handler.File, handler.Off.String()}
			byCause[key] = append(byCause[key], handler)
		}
	}
	for key, handlers := range byCause {
		report(p, key.file, handlers[0].Node.Span, counted(len(handlers), "hook", "of this file"), handlers[0].Off)
	}
}

// checkValues reports the lists that the policy takes from managed files alone.
func checkValues(p *lint.Pass, parent claude.Setting) {
	for _, setting := range parent.Members() {
		for _, value := range setting.Ignored {
			if isPolicy(value.Problem) && value.File.Root == p.Root && len(value.Node.Children) > 0 {
				report(p, value.File, value.Node.Head(), value.Node.Path()+" is", value.Problem)
			}
		}
		if field := schema.FindSetting(setting.Keys...); field != nil && field.Fields != nil {
			checkValues(p, setting.AppliedOnly())
		}
	}
}

// checkDefinitions gives one finding, at the first file, for all of a project's skills or agents.
func checkDefinitions(p *lint.Pass, key, noun string, kinds discover.Kind) {
	block := p.Project.PluginsOnly(key)
	if block == nil || p.Root.Scope == schema.Plugin {
		return
	}
	if files := slices.Collect(p.Project.Own.Loaded(kinds)); len(files) > 0 {
		report(p, files[0], source.Span{}, counted(len(files), noun, "of this project"), block)
	}
}

// checkMarketplaces reports those that settings register. Their plugins go with them, and get no finding of their own.
func checkMarketplaces(p *lint.Pass) {
	// A marketplace is skipped once it has its finding, or is known to be admitted.
	settled := map[string]bool{}
	for _, known := range p.Project.Setting("extraKnownMarketplaces").Members() {
		value := known.Winner()
		if value.Node == nil || value.File.Root != p.Root {
			continue
		}
		settled[value.Node.Key] = true
		if block := p.Project.MarketplaceBlocked(value.Node.Key); block != nil {
			report(p, value.File, value.Node.Head(), "the marketplace "+doc.Quote(value.Node.Key)+" is", block).
				Costs("none of its plugins loads for anyone who is under that policy")
		}
	}
	for _, enabled := range p.Project.Setting("enabledPlugins").Members() {
		value := enabled.Winner()
		if value.Node == nil || value.Node.IsFalse() || value.File.Root != p.Root {
			continue
		}
		if _, marketplace := claude.SplitPluginID(value.Node.Key); !settled[marketplace] {
			block := p.Project.MarketplaceBlocked(marketplace)
			settled[marketplace] = block == nil
			if block != nil {
				report(p, value.File, value.Node.Head(), "the plugin "+doc.Quote(value.Node.Key)+" is", block)
			}
		}
	}
}

// checkPlugin reports the plugins of the project's skills folder, which no setting has to name.
func checkPlugin(p *lint.Pass) {
	skills := filepath.Join(p.Root.Dir, schema.ClaudeFolder, schema.SkillsFolder)
	if p.Root.Scope != schema.Project || !source.IsDir(p.FS, skills) {
		return
	}
	for _, plugin := range p.Project.PluginStates() {
		if manifest := plugin.Manifest(); isPolicy(plugin.Off) && manifest != nil &&
			filepath.Dir(plugin.Dir) == skills {
			report(p, manifest, source.Span{}, "the plugin "+doc.Quote(plugin.Name)+" is", plugin.Off)
		}
	}
}
