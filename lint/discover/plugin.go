package discover

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

// declaration is a manifest or a marketplace entry.
type declaration = *doc.Node

// marketplace is one that the walk has passed, with its entries by their local folders.
type marketplace struct {
	dir     string
	entries map[string][]declaration
}

func manifestKind(name string) Kind {
	if name == schema.ManifestFileName {
		return Manifest
	}
	return Marketplace
}

func (p *task) readManifest(name string) *doc.Node {
	return doc.ParseJSON(source.TextOf(p.context.fs, filepath.Join(p.path, schema.PluginFolder, name))).Root
}

// enterPlugin reads the folder's marketplace, if it has one. If the folder is a plugin, it queues its components and
// returns its root.
func (w *walker) enterPlugin(p *task, entries []source.DirEntry) *Root {
	var declarations []declaration
	var manifest declaration
	hasFolder := has(entries, schema.PluginFolder)
	if hasFolder {
		w.readMarketplace(p)
		if hasManifest(w.FS, p.path) {
			manifest = p.readManifest(schema.ManifestFileName)
			declarations = append(declarations, manifest)
		}
	}
	for _, marketplace := range p.context.marketplaces {
		declarations = append(declarations, marketplace.entries[p.path]...)
	}
	if len(declarations) == 0 && slices.Contains(w.PluginDirs, p.path) {
		declarations = append(declarations, manifest)
	}
	var root *Root
	if len(declarations) > 0 {
		name := cmp.Or(declarations[0].Get("name").Str(), filepath.Base(p.path))
		root = w.addRoot(&Root{
			Dir: p.path, Scope: schema.Plugin, Parent: p.context.project, Repo: p.context.repo,
			Config: p.context.config, Name: name, Listed: p.context.lists(p.path),
			marketplace: p.context.listerOf(p.path),
		})
		root.isBuildSource = !root.Listed && !root.targets.has(p.path) && p.context.listsPluginNamed(name)
		w.addPluginLookalikes(p, root, entries)
		w.claimComponents(p, &pluginParts{root: root, manifest: manifest, declarations: declarations, entries: entries})
	}
	if hasFolder {
		folder := p.child(schema.PluginFolder, (*walker).visitManifestFolder)
		folder.entry = Entry{Root: cmp.Or(root, p.context.project), Scope: schema.Plugin, Kind: Manifest}
		w.follow(folder, entries[indexOf(entries, schema.PluginFolder)])
	}
	return root
}

func (w *walker) readMarketplace(p *task) {
	tree, entries := p.readManifest(schema.MarketplaceFileName), map[string][]declaration{}
	for _, entry := range tree.Get("plugins").Items() {
		if dir := SourceDir(p.path, tree, entry); dir != "" {
			entries[dir] = append(entries[dir], entry)
		}
	}
	if len(entries) > 0 {
		p.context.marketplaces = append(slices.Clip(p.context.marketplaces), marketplace{p.path, entries})
		w.record(func() {
			for dir := range entries {
				w.plugins[dir] = p.context
			}
		})
	}
}

// visitManifestFolder classifies .claude-plugin, where nothing but the two manifests is read.
func (w *walker) visitManifestFolder(p *task, entries []source.DirEntry) {
	p.entry.Plugin = p.entry.Root.Name
	isPlugin := p.context.lists(p.path) // the walk then returns for its components
	for _, item := range entries {
		if item.Name == schema.ManifestFileName || item.Name == schema.MarketplaceFileName {
			w.add(p, p.file(item, manifestKind(item.Name)))
		}
		for _, component := range Components {
			name := filepath.Base(component.Default)
			if isPlugin || item.Name != component.topName() && item.Name != name && "."+item.Name != name {
				continue
			}
			part := p.child(item.Name, nil)
			expected := filepath.Join(filepath.Dir(p.path), component.Default)
			part.entry = p.file(item, component.Kind).stray(InManifestFolder, expected)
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
				w.add(p, part.entry)
			}
		}
	}
}
