package discover

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Component is a kind of a plugin's part.
type Component struct {
	// Key names further paths in a manifest; Default is the place that needs no key.
	Key, Default string
	Kind         Kind
	// Replaces means that the key of a manifest, though not of a marketplace entry, stands in for Default.
	Replaces bool
}

// Components are the parts of a plugin that mcplint reads.
var Components = []Component{
	{"skills", schema.SkillsFolder, Skill, false},
	{"commands", schema.CommandsFolder, Command, true},
	{"agents", schema.AgentsFolder, Agent, true},
	{"outputStyles", schema.StylesFolder, OutputStyle, true},
	{"hooks", schema.DefaultHooksFile, Hooks, false},
	{"mcpServers", schema.ServersFileName, MCP, false},
	{"lspServers", schema.LSPFileName, LSP, false},
}

// HoldsPlugin reports whether Claude Code would load anything from a folder as a plugin.
func HoldsPlugin(fsys source.FS, dir string) bool {
	return source.Exists(fsys, filepath.Join(dir, schema.PluginFolder, schema.ManifestFileName)) ||
		source.Exists(fsys, filepath.Join(dir, schema.SkillFileName)) ||
		slices.ContainsFunc(Components, func(part Component) bool { return source.Exists(fsys, filepath.Join(dir, part.Default)) })
}

// ComponentPaths returns the strings that name paths under one key of a manifest or marketplace entry.
func ComponentPaths(manifest *doc.Node, key string) []*doc.Node {
	value := manifest.Get(key)
	paths := value.Strings()
	if key == "commands" {
		for command := range value.Members() {
			paths = append(paths, command.Get("source").Strings()...)
		}
	}
	return paths
}

// SourceDir is the folder of an entry of the marketplace whose .claude-plugin lies in dir.
// It is "" for a source that is remote or that Claude refuses.
func SourceDir(dir string, marketplace, entry *doc.Node) string {
	path := entry.Get("source").Str()
	if root := marketplace.Get("metadata", "pluginRoot").Str(); path != "." && !strings.HasPrefix(path, "./") {
		if root == "" || path == "" || strings.ContainsAny(path, `/\:`) {
			return ""
		}
		path = root + "/" + path
	}
	if slices.Contains(strings.Split(path, "/"), "..") {
		return ""
	}
	return filepath.Join(dir, path)
}

// SameLayout reports whether an edit of a file of that kind leaves the walk's outcome as it was.
func SameLayout(kind Kind, before, after *doc.Node) bool {
	same := func(key string) bool { return doc.Equal(before.Get(key), after.Get(key)) }
	switch kind {
	case Manifest:
		return same("name") && !slices.ContainsFunc(Components, func(part Component) bool { return !same(part.Key) })
	case Marketplace:
		return same("metadata") && slices.EqualFunc(before.Get("plugins").Items(), after.Get("plugins").Items(), func(a, b *doc.Node) bool {
			return doc.Equal(a.Get("source"), b.Get("source")) && SameLayout(Manifest, a, b)
		})
	default:
		return true
	}
}

// listing is a manifest or a marketplace entry.
type listing = *doc.Node

func manifestKind(name string) Kind {
	if name == schema.ManifestFileName {
		return Manifest
	}
	return Marketplace
}

func (w *walker) isPlugin(p *pending) bool {
	return source.Exists(w.FS, filepath.Join(p.path, schema.PluginFolder, schema.ManifestFileName))
}

func (p *pending) readManifest(folder, name string) *doc.Node {
	file, err := p.area.fs.Read(filepath.Join(p.path, folder, name), source.MaxSize)
	if err != nil {
		return nil
	}
	return doc.ParseJSON(file.Text).Root
}

// enterPlugin takes in a marketplace in this folder and, if the folder is a plugin, queues its components.
func (w *walker) enterPlugin(p *pending, entries []source.DirEntry) *Root {
	var listings []listing
	var manifest listing
	hasFolder := has(entries, schema.PluginFolder)
	if hasFolder {
		w.readMarketplace(p)
		if w.isPlugin(p) {
			manifest = p.readManifest(schema.PluginFolder, schema.ManifestFileName)
			listings = append(listings, manifest)
		}
	}
	for _, bySource := range p.area.listings {
		listings = append(listings, bySource[p.path]...)
	}
	if len(listings) == 0 && slices.Contains(w.PluginDirs, p.path) {
		listings = append(listings, manifest)
	}
	var root *Root
	if len(listings) > 0 {
		name := cmp.Or(listings[0].Get("name").Str(), filepath.Base(p.path))
		root = w.addRoot(&Root{
			Dir: p.path, Scope: schema.Plugin, Parent: p.area.project, Repo: p.area.repo, Name: name, Config: p.area.config,
			Listed: p.area.lists(p.path),
		})
		if !root.Listed && strings.HasSuffix(filepath.Dir(p.path), separator+schema.ClaudeFolder+separator+"plugins") {
			w.foundLookalike(p, p.path, LikePlugin)
		}
		w.claimComponents(p, root, manifest, listings, entries)
	}
	if hasFolder {
		folder := p.child(schema.PluginFolder, (*walker).manifestFolder)
		folder.entry = Entry{Root: cmp.Or(root, p.area.project), Scope: schema.Plugin, Kind: Manifest}
		w.follow(folder, entries[slices.IndexFunc(entries, func(item source.DirEntry) bool { return item.Name == schema.PluginFolder })])
	}
	return root
}

func (w *walker) readMarketplace(p *pending) {
	marketplace := p.readManifest(schema.PluginFolder, schema.MarketplaceFileName)
	bySource := map[string][]listing{}
	for _, entry := range marketplace.Get("plugins").Items() {
		if dir := SourceDir(p.path, marketplace, entry); dir != "" {
			bySource[dir] = append(bySource[dir], entry)
		}
	}
	if len(bySource) > 0 {
		p.area.listings = append(slices.Clip(p.area.listings), bySource)
		w.record(func() {
			for dir := range bySource {
				w.plugins[dir] = p.area
			}
		})
	}
}

// claimComponents queues each component once, and keeps the rest of the walk away from it.
func (w *walker) claimComponents(p *pending, root *Root, manifest listing, listings []listing, entries []source.DirEntry) {
	a := *p.area
	claimed := map[string]bool{}
	a.claimed, p.area = append(slices.Clip(a.claimed), claimed), &a
	var parts []*pending
	claim := func(path string, kind Kind, plugin string) *pending {
		part := &pending{path: path, area: &a, links: p.links, entry: Entry{Root: root, Scope: schema.Plugin, Kind: kind, Plugin: plugin}}
		if !claimed[path] && source.Within(root.Dir, path) {
			claimed[path], parts = true, append(parts, part)
		}
		return part
	}
	for _, component := range Components {
		replaced := component.Replaces && manifest.Get(component.Key) != nil
		for _, listing := range listings {
			for _, path := range ComponentPaths(listing, component.Key) {
				named := filepath.Join(p.path,
					strings.TrimSuffix(strings.TrimPrefix(path.Text, "${"+schema.PluginRootVariable+"}"), schema.SkillFileName))
				claim(named, component.Kind, cmp.Or(listing.Get("name").Str(), root.Name)).base = named
			}
		}
		if first, _, _ := strings.Cut(component.Default, "/"); has(entries, first) {
			if part := claim(filepath.Join(p.path, component.Default), component.Kind, root.Name); replaced {
				part.entry.Stray = Replaced
			}
		} else if component.Kind == Skill && has(entries, schema.SkillFileName) {
			claim(p.path, Skill, root.Name).base = p.path
		} else if name := misnamedFolder(component, listings, entries); name != "" {
			part := claim(join(p.path, name), component.Kind, root.Name)
			part.entry = part.entry.stray(MisnamedFolder, join(p.path, component.Default))
		}
	}
	if claimed[p.path] {
		// The root stays the plain walk's, but for those of its folders that are skills.
		delete(claimed, p.path)
		for _, item := range entries {
			if path := join(p.path, item.Name); !has(entries, schema.SkillFileName) &&
				source.Exists(w.FS, join(path, schema.SkillFileName)) {
				claim(path, Skill, root.Name).base = path
			}
		}
	}
	if has(entries, schema.RulesFolder) && p.path != a.repo && !slices.ContainsFunc(entries, IsOthersManifest) {
		rules := &pending{path: p.path, area: &a, entry: Entry{Root: root, Scope: schema.Plugin}}
		w.foundLookalike(rules, join(p.path, schema.RulesFolder), LikePluginRules)
	}
	a.selectedGroups = selectedGroups(root, parts)
	if manifest == nil && has(entries, schema.ManifestFileName) && has(entries, schema.SkillsFolder) {
		a.strayManifestSkills = p.skillsOfStrayManifest()
	}
	for _, part := range parts {
		w.queueComponent(part, entries)
	}
}

// misnamedFolder finds the folder that is meant as a component's default one, unless the manifest names others.
func misnamedFolder(component Component, listings []listing, entries []source.DirEntry) string {
	namesOthers := slices.ContainsFunc(listings, func(one listing) bool { return one.Get(component.Key) != nil })
	if namesOthers || slices.ContainsFunc(entries, IsOthersManifest) {
		return ""
	}
	found := ""
	for _, item := range entries {
		if kind, _ := componentFolder(item.Name); kind == component.Kind && item.Type.IsDir() {
			found = max(found, item.Name)
		}
	}
	return found
}

// queueComponent queues a claimed path. Its base is set if a manifest names it.
func (w *walker) queueComponent(part *pending, rootEntries []source.DirEntry) {
	kind, named := part.entry.Kind, part.base != ""
	part.entry.Listed = part.base
	info, err := part.area.fs.Stat(part.path)
	switch {
	case part.path == part.entry.Root.Dir:
		if at := slices.IndexFunc(rootEntries, isSkillFile); at >= 0 && kind == Skill {
			entry := part.component(rootEntries[at], filepath.Base(part.path))
			entry.Siblings = rootEntries
			w.found(part, entry)
		}
	case err != nil:
	case info.Mode.IsDir() && kind&JSONKinds == 0:
		part.asComponents(kind)
		if named && kind == Skill {
			part.list = (*walker).namedSkills
		}
		w.queue.push(part)
	case kind&JSONKinds != 0 && filepath.Ext(part.path) == ".json":
		w.found(part, part.entry.at(part.path, ""))
	case kind&JSONKinds == 0 && kind != Skill && filepath.Ext(part.path) == ".md":
		w.found(part, part.entry.at(part.path, strings.TrimSuffix(filepath.Base(part.path), ".md")))
	}
}

// namedSkills sorts out a folder that a manifest names, which is one skill or holds several.
func (w *walker) namedSkills(p *pending, entries []source.DirEntry) {
	if item, _ := p.mainFile(entries); item.Name != "" {
		w.skillFolder(p, entries)
	} else {
		w.skillsFolder(p, entries)
	}
}

// manifestFolder sorts out .claude-plugin, where nothing but the two manifests is read.
func (w *walker) manifestFolder(p *pending, entries []source.DirEntry) {
	p.entry.Plugin = p.entry.Root.Name
	for _, item := range entries {
		if item.Name == schema.ManifestFileName || item.Name == schema.MarketplaceFileName {
			w.found(p, p.file(item, manifestKind(item.Name)))
		}
		for _, component := range Components {
			if first, _, _ := strings.Cut(component.Default, "/"); item.Name != first &&
				item.Name != filepath.Base(component.Default) {
				continue
			}
			part := p.child(item.Name, nil)
			part.entry = p.file(item, component.Kind).stray(InManifestFolder, filepath.Join(filepath.Dir(p.path), component.Default))
			switch {
			case item.Type&fs.ModeSymlink != 0:
			case component.Kind&JSONKinds == 0 && item.Type.IsDir():
				part.asComponents(component.Kind)
				w.descend(part)
			case component.Kind&JSONKinds != 0:
				part.entry.Linked = true
				if item.Type.IsDir() {
					part.entry.Path = filepath.Join(p.path, component.Default)
				}
				w.found(p, part.entry)
			}
		}
	}
}
