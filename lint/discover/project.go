package discover

import (
	"io/fs"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

const workflowsFolder = separator + ".github" + separator + "workflows"

// visitPlainFolder classifies a folder that means nothing to Claude by its name alone.
func (w *walker) visitPlainFolder(p *task, entries []source.DirEntry) {
	w.enterFolder(p, entries)
	plugin := w.enterPlugin(p, entries)
	p.entry = Entry{Root: p.context.project, Scope: schema.Project}
	if w.Targets.isAtOrAbove(p.path) {
		w.record(func() { w.visited[p.path] = p.context })
	}
	w.keepStandaloneSkill(p, entries)
	w.addManagedCopy(p, entries)
	if plugin == nil {
		w.addUserCopy(p, entries)
	}
	if p.context.project.Dir == p.path {
		w.addProjectLookalikes(p, entries)
	}
	for _, item := range entries {
		w.addClientFiles(p, item)
		switch {
		case item.Name == schema.ClaudeFolder:
			// What is queued last is visited first, and the slowest files are there.
			defer w.queueClaudeFolder(p, item)
		case item.Name == schema.ManagedDropInFolder:
		case item.Type.IsDir(), w.isNamedLink(p, item):
			w.maybeDescend(p.child(item.Name, (*walker).visitPlainFolder), item.Name)
		case strings.HasSuffix(item.Name, ".json"):
			w.addPlainJSON(p, item, entries, plugin)
		case len(item.Name) > len(".md") && equalFold(item.Name[len(item.Name)-len(".md"):], ".md"):
			w.addPlainMarkdown(p, item, entries)
		case strings.HasSuffix(p.path, workflowsFolder) && anyof.Suffix(item.Name, ".yml", ".yaml"):
			w.add(p, p.file(item, Workflow))
		}
	}
}

// isNamedLink reports whether item is a link to a folder of the repository, on the way to a target.
func (w *walker) isNamedLink(p *task, item source.DirEntry) bool {
	if item.Type&fs.ModeSymlink == 0 || !w.Targets.isAtOrAbove(join(p.path, item.Name)) {
		return false
	}
	return source.IsDir(p.context.fs, join(p.path, item.Name))
}

func (w *walker) addPlainJSON(p *task, item source.DirEntry, entries []source.DirEntry, plugin *Root) {
	isProject := p.context.project.Dir == p.path
	misplaced := func(kind Kind, expected ...string) {
		entry := p.file(item, kind).stray(Misplaced, join(p.path, strings.Join(expected, separator)))
		if plugin != nil && kind != Settings {
			entry.Root, entry.Scope, entry.Plugin = plugin, schema.Plugin, plugin.Name
		}
		w.add(p, entry)
	}
	switch name := item.Name; {
	case join(p.path, name) == w.Locations.State:
		w.queueState()
	case plugin == nil && (name == schema.ServersFileName || name == schema.ManifestFileName) &&
		w.skipIfOtherAgents(p, entries):
	case name == schema.ServersFileName && plugin == nil && isOthersServersFile(p.context.config):
	case name == schema.ServersFileName:
		w.add(p, p.file(item, MCP))
	case name == "mcp.json" && (isProject || plugin != nil):
		misplaced(MCP, schema.ServersFileName)
	case (name == schema.SettingsFileName && plugin == nil || name == schema.StateFileName) && isProject:
		misplaced(Settings, schema.ClaudeFolder, schema.SettingsFileName)
	case name == schema.HooksFileName && plugin != nil:
		misplaced(Hooks, schema.HooksFolder, name)
	case name == schema.ManifestFileName, name == schema.MarketplaceFileName:
		rootLike := isProject || plugin != nil || slices.ContainsFunc(entries, isComponentFolder)
		if rootLike && !source.Exists(w.FS, join(join(p.path, schema.PluginFolder), name)) {
			misplaced(manifestKind(name), schema.PluginFolder, name)
		}
	default:
		w.addKnownByName(p, item)
	}
}

// addKnownByName finds the files that are known by their name, wherever they are.
func (w *walker) addKnownByName(p *task, item source.DirEntry) {
	var kind Kind
	switch {
	case item.Name == schema.DesktopFileName:
		w.addClientServers(p, p.file(item, ClientServers).stray(0, ""), &schema.Desktop)
		return
	case item.Name == "manifest.json":
		kind = Bundle
	case strings.HasSuffix(item.Name, ToolListSuffix):
		kind = ToolList
	default:
		return
	}
	w.add(p, p.file(item, kind).stray(0, ""))
}

func (w *walker) addPlainMarkdown(p *task, item source.DirEntry, entries []source.DirEntry) {
	inClaudeFolder := p.base != ""
	for _, name := range [...]string{schema.MemoryFileName, schema.LocalMemoryFileName} {
		if !equalFold(strings.TrimPrefix(item.Name, "."), name) {
			continue
		}
		entry := p.file(item, Memory)
		if name == schema.LocalMemoryFileName && entry.Scope == schema.Project {
			entry.Scope = schema.Local
		}
		switch {
		case name == schema.LocalMemoryFileName && entry.Scope == schema.User:
			w.add(p, entry.stray(Misplaced, ""))
		case name == schema.LocalMemoryFileName && inClaudeFolder:
			w.add(p, entry.stray(Misplaced, join(entry.Root.Dir, name)))
		case p.context.isSameName(item.Name, name):
			w.add(p, entry)
		case item.Name[0] == '.', !has(entries, name) && p.mayHoldMemory(entries):
			w.add(p, entry.stray(WrongName, join(p.path, name)))
		}
	}
	if item.Name == schema.AgentsMDFileName && p.entry.Scope == schema.Project {
		w.add(p, p.file(item, AgentsMD))
	}
}

// mayHoldMemory is false where a claude.md is a page about Claude.
func (p *task) mayHoldMemory(entries []source.DirEntry) bool {
	return p.base != "" || p.path == p.entry.Root.Dir || isPackage(entries)
}

var packageFiles = []string{"package.json", "pyproject.toml", "requirements.txt", "go.mod", "Cargo.toml", "pom.xml"}

func isPackage(entries []source.DirEntry) bool {
	return slices.ContainsFunc(entries, func(item source.DirEntry) bool {
		return slices.Contains(packageFiles, item.Name)
	})
}
