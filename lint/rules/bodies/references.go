package bodies

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

const panelPlugin = `-- .claude-plugin/plugin.json --
{"name": "panel"}
-- agents/critic.md --
---
description: Criticises a plan.
---
-- commands/review.md --
`

var nameUnresolved = &lint.Rule{
	Name:     "name-unresolved",
	Severity: lint.Warning,
	Summary:  "a skill, command or agent names an agent, a skill or an MCP server that does not go by that name",
	Effect:   "the call fails as it is written",
	Detail: "Judged are `subagent_type: NAME`, `Skill(NAME)`, `/PREFIX:NAME` and `mcp__SERVER__tool`, also in " +
		"`allowed-tools` and `tools`. What a plugin brings carries its prefix, even within that plugin: " +
		"`PLUGIN:NAME`, and `mcp__plugin_PLUGIN_SERVER__tool`. A name that is nowhere in sight may be a personal " +
		"one, so it is reported only under a prefix that is in sight, or as a near miss, and not where the text " +
		"warns of it or calls it gone. There is one finding for each kind in a file. A project's command that is like no other " +
		"is `info`, being often one of a set that was installed in part.",
	Evidence: lint.Observed,
	Fix: "Writes the names that are meant (unsafe: another program may go by the short ones, and a grant begins " +
		"to work).",
	Bad:  panelPlugin + "Use `subagent_type: critic`.\n",
	Good: panelPlugin + "Use `subagent_type: panel:critic`.\n",
}

// miss is a reference that does not resolve. meant is "" if nothing in sight is like it.
type miss struct {
	claude.Reference
	meant string
}

func checkReferences(p *lint.Pass) {
	names := &resolver{project: p.Project}
	for file := range p.Project.Own.Loaded(kinds | discover.Agent) {
		var misses [claude.ServerReference + 1][]miss
		for _, reference := range file.References {
			if meant, isMiss := names.resolve(file, reference); isMiss && !isOwnTitle(file, reference, meant) {
				misses[reference.Kind] = append(misses[reference.Kind], miss{reference, meant})
			}
		}
		for _, ofKind := range misses {
			if len(ofKind) > 0 {
				reportMisses(p.In(file), ofKind)
			}
		}
	}
}

// isOwnTitle reports whether a command only calls itself by another name, which nobody follows.
func isOwnTitle(file *claude.File, reference claude.Reference, meant string) bool {
	return reference.Kind == claude.CommandReference && file.Skill != nil &&
		(meant == file.Skill.Name || reference.Text == file.Name)
}

func reportMisses(p *lint.Pass, misses []miss) {
	first := misses[0]
	noun, prefix, suffix := "skill", "", ""
	effect := "the Skill tool answers that it is unknown"
	switch first.Kind {
	case claude.AgentReference:
		noun, effect = "agent", "the Agent tool answers that it is not found"
	case claude.CommandReference:
		noun, prefix, effect = "command", "/", "whoever follows this text finds no such command"
	case claude.ServerReference:
		noun, prefix, suffix, effect = "tool", schema.MCPPrefix, schema.MCPSeparator+"*",
			"the model has no tool of that name"
	default:
	}
	if first.InFields && first.Kind != claude.AgentReference {
		effect = "the entry matches nothing"
	}
	finding := p.Report(nameUnresolved, first.Span, "no %s is called %s", noun, doc.Quote(prefix+first.Text+suffix)).
		Costs("%s", effect).SharesCause(noun)
	if first.meant != "" {
		finding.Message += "; the name is " + doc.Quote(prefix+first.meant+suffix)
	}
	var edits []source.Edit
	distinct := map[string]bool{}
	for _, other := range misses {
		distinct[other.Text] = true
		if other.meant != "" {
			edits = append(edits, source.Edit{Span: other.Span, Text: other.meant})
		}
	}
	if len(distinct) > 1 {
		finding.Effect += ", and the same goes for " + phrase.Counted(len(distinct)-1, "other name") + " in this file"
	}
	// A project often has only a part of someone else's set of commands.
	if first.Kind == claude.CommandReference && edits == nil && p.File.Scope != schema.Plugin {
		finding.As(lint.Info)
	}
	if len(edits) == len(misses) {
		finding.UnsafeFix("write "+prefix+first.meant+suffix, edits...)
	}
}

// resolver looks names up. It is generous: what does not load has a finding of its own.
type resolver struct {
	project        *claude.Project
	agents, skills *localNames
	servers        map[string]*claude.Server
}

// localNames holds the names that need no plugin's prefix.
type localNames struct {
	near.Candidates
	// folded has the names by near.Fold, and prefixes the folders of commands.
	folded, prefixes map[string]bool
}

func (r *resolver) collect(kinds discover.Kind, builtin ...[]string) *localNames {
	set := &localNames{folded: map[string]bool{}, prefixes: map[string]bool{}}
	set.Names = slices.Concat(builtin...)
	folders := []*claude.Folder{r.project.User, r.project.Managed}
	if r.project.Own.Scope != schema.Plugin { // its users do not have the repository's
		folders = slices.Concat(folders, []*claude.Folder{r.project.Own}, r.project.Ancestors, r.project.Nested)
	}
	for _, folder := range folders {
		for file := range folder.All(kinds) {
			names := file.Names()
			set.Names = append(set.Names, names[0])
			for _, name := range names {
				set.folded[near.Fold(name)] = true
			}
			if prefix, _, found := strings.Cut(names[0], ":"); found {
				set.prefixes[prefix] = true
			}
		}
	}
	for _, name := range slices.Concat(builtin...) {
		set.folded[near.Fold(name)] = true
	}
	return set
}

func (r *resolver) resolve(file *claude.File, reference claude.Reference) (meant string, isMiss bool) {
	switch reference.Kind {
	case claude.ServerReference:
		return r.resolveServer(file, reference)
	case claude.AgentReference:
		if r.agents == nil {
			r.agents = r.collect(discover.Agent, schema.BuiltinAgents)
		}
		return r.resolveComponent(file, reference, r.agents, r.project.PluginAgent)
	default:
		if r.skills == nil {
			r.skills = r.collect(kinds, schema.BuiltinCommands, schema.BundledSkills)
		}
		return r.resolveComponent(file, reference, r.skills, r.project.PluginSkill)
	}
}

// pluginLookup finds a plugin's component by any of its names.
type pluginLookup func(name string) *claude.File

func (r *resolver) resolveComponent(
	file *claude.File, reference claude.Reference, own *localNames, inPlugins pluginLookup,
) (meant string, isMiss bool) {
	name := reference.Text
	prefix, rest, qualified := strings.Cut(name, ":")
	// Early releases had these prefixes for custom commands.
	hasOldPrefix := (prefix == "project" || prefix == "user") && file.Scope != schema.Plugin &&
		!slices.Contains(schema.BuiltinCommands, rest)
	switch {
	case own.folded[near.Fold(name)], qualified && inPlugins(name) != nil:
		return "", false
	case qualified && r.project.HasPlugin(prefix):
		return resolveInPlugin(r.project.PluginNamed(prefix), reference, inPlugins)
	case hasOldPrefix && own.folded[near.Fold(rest)]:
		return rest, true
	case qualified:
		return own.Search(name, near.Miss), own.prefixes[prefix]
	case file.Scope != schema.Plugin:
		meant = own.Search(name, near.Miss)
		return meant, meant != "" && reference.Quoted
	}
	other := cmp.Or(inPlugins(file.Entry.Plugin+":"+name), inPlugins(name))
	if other == nil || other.Root != file.Root || !other.Loads() || servesProjectToo(file) {
		return "", false
	}
	return other.Names()[0], true
}

// resolveInPlugin judges a name that has the plugin's prefix, and that none of its components has.
func resolveInPlugin(
	plugin *claude.Folder, reference claude.Reference, inPlugins pluginLookup,
) (meant string, isMiss bool) {
	if reference.Kind != claude.AgentReference && hasWorkflows(plugin) {
		return "", false
	}
	other := inPlugins(claude.ShortName(reference.Text))
	if other == nil || other.Root != plugin.Root {
		return "", true
	}
	// Where marketplace entries share a folder, only one of them is known to have it.
	meant = other.Names()[0]
	return meant, strings.HasPrefix(reference.Text, other.Entry.Plugin+":") && !near.Same(meant, reference.Text)
}

// hasWorkflows reports whether a plugin has commands whose names only their scripts tell.
func hasWorkflows(plugin *claude.Folder) bool {
	const workflows = "workflows"
	manifest := plugin.Manifest()
	return manifest != nil && manifest.Tree.Get(workflows) != nil ||
		source.IsDir(plugin.FS, filepath.Join(plugin.Dir, workflows))
}

// servesProjectToo reports whether a plugin's file lies where a project loads it as well, under the short names.
func servesProjectToo(file *claude.File) bool {
	return strings.HasPrefix(source.Rel(file.Root.Dir, file.Path), schema.ClaudeFolder+"/")
}

// resolveServer judges only what is meant for a server of the file's own plugin or project.
func (r *resolver) resolveServer(file *claude.File, reference claude.Reference) (meant string, isMiss bool) {
	if r.servers == nil {
		r.servers = r.project.Own.ServersByShortName()
	}
	for short, server := range r.servers {
		full := schema.MCPName(server.FullName())
		// A file that has both forms allows for a server that the user has set up too.
		hasFull := func(other claude.Reference) bool { return other.Text == full }
		if reference.Text == full {
			return "", false
		}
		isShort := near.Same(reference.Text, short) && !servesProjectToo(file)
		isMisspelt := near.Same(reference.Text, full) || near.Same(reference.Text, "plugin"+short) ||
			near.Same(reference.Text, file.Entry.Plugin+short)
		if (isShort || isMisspelt) && !slices.ContainsFunc(file.References, hasFull) {
			meant = max(meant, full)
		}
	}
	return meant, meant != ""
}
