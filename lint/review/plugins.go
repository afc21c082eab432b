package review

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/phrase"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// comparePlugin reports that a plugin comes, goes or fails, and what its manifest starts beside hooks and servers.
func (p pair) comparePlugin() {
	root := p.now.Own.Root
	if root.Scope != schema.Plugin {
		return
	}
	at, title := place{root.Dir, 1}, "the plugin "+name(root.Name)
	if manifest := cmp.Or(p.now.Own.Manifest(), p.old.Own.Manifest()); manifest != nil {
		at.path = manifest.Path
	}
	was, is := p.before.ProjectOf(root) != nil, p.after.ProjectOf(root) != nil
	switch wasOff, off := p.old.PluginStates()[0].Off, p.now.PluginStates()[0].Off; {
	case !is:
		p.add(Changed, Plugins, at, name(root.Name), title+" is gone")
	case off != nil && (wasOff == nil || !was):
		p.add(Changed, Plugins, at, name(root.Name), title+" does not load: "+name(off.String()))
	case !was:
		p.add(Changed, Plugins, at, name(root.Name), title+" is new")
	case wasOff != nil && off == nil:
		p.add(Changed, Plugins, at, name(root.Name), title+" loads again")
	}
	before, after := effect.Of(p.old, effect.Plugin), effect.Of(p.now, effect.Plugin)
	p.reportValues(Plugins, "in "+title+", ", slices.DeleteFunc(effect.Compare(before, after), func(d effect.Difference) bool {
		// What a path names is compared by itself.
		return d.Fact().Node.Get("command") == nil && (d.Fact().Name != "dependencies" || d.Fact().IsList())
	}))
	p.compareScripts(Plugins, before, after)
}

// compareMarketplaces reports where the entries of a catalogue get their plugins. One of this repository speaks for itself.
func (p pair) compareMarketplaces() {
	old, now := listingsOf(p.old.Own), listingsOf(p.now.Own)
	for _, id := range eitherKey(old, now) {
		before, after := old[id], now[id]
		switch {
		case after == nil:
			at, because := p.locate(effect.Difference{Before: before})
			p.add(Narrower, Plugins, at, name(id), name(id)+" is no longer offered"+because)
		case before != nil && doc.Equal(before.Node.Get("source"), after.Node.Get("source")):
		case after.Value == "":
			p.add(Wider, Plugins, placeOf(after), name(id), name(id)+" now comes from "+code(secret.JSON(after.Node.Get("source"))))
		case before == nil && p.before.ProjectOf(&discover.Root{Dir: after.Value, Scope: schema.Plugin}) == nil:
		case before == nil || before.Value != after.Value:
			p.add(Changed, Plugins, placeOf(after), name(id), name(id)+" now comes from "+p.name(after.Value))
		}
	}
}

// listingsOf maps NAME@MARKETPLACE to the entries that can be installed. The Value of a local one is its folder.
func listingsOf(folder *claude.Folder) map[string]*effect.Fact {
	listings := map[string]*effect.Fact{}
	for file := range folder.Loaded(discover.Marketplace) {
		for _, entry := range file.Marketplace.Entries {
			if entry.Skipped == nil {
				listings[entry.Name+"@"+file.Marketplace.Name] = &effect.Fact{Value: entry.Dir, Path: file.Path, File: file, Node: entry.Node}
			}
		}
	}
	return listings
}

// versions maps each plugin's folder to the version that decides whether users get an update: its manifest's, or else
// its entry's. Without either, each commit is a version.
func (s *side) versions() map[string]*effect.Fact {
	versions := map[string]*effect.Fact{}
	note := func(dir string, file *claude.File, node *doc.Node) {
		if node.Is(schema.String) {
			versions[dir] = &effect.Fact{Value: node.Text, File: file, Node: node}
		}
	}
	projects := s.AllProjects()
	for _, project := range projects {
		for _, listing := range listingsOf(project.Own) {
			note(listing.Value, listing.File, listing.Node.Get("version"))
		}
	}
	for _, project := range projects {
		// One in a skills folder is not installed, but read where it lies.
		isInstalled := filepath.Base(filepath.Dir(filepath.Dir(project.Own.Dir))) != schema.ClaudeFolder
		if manifest := project.Own.Manifest(); manifest != nil && isInstalled {
			note(project.Own.Dir, manifest, manifest.Tree.Get("version"))
		}
	}
	return versions
}

// compareVersions reports the plugins whose files have changed under the same version.
func (r *reviewer) compareVersions(ctx context.Context) {
	old, now := r.before.versions(), r.after.versions()
	changed := map[string][]string{}
	var all []string
	for dir, version := range now {
		if dir != "" && old[dir] != nil && old[dir].Value == version.Value {
			changed[dir] = r.appendChangedFiles(nil, dir, dir)
			all = append(all, changed[dir]...)
		}
	}
	ignored := discover.NewTargets(r.base.ignored(ctx, all))
	for _, dir := range eitherKey(changed, nil) {
		plugin := r.after.ProjectOf(&discover.Root{Dir: dir, Scope: schema.Plugin})
		files := slices.DeleteFunc(changed[dir], ignored.Covers)
		if len(files) == 0 || plugin == nil {
			continue
		}
		which := name(source.Rel(dir, files[0])) + " has"
		if len(files) > 1 {
			which = phrase.Counted(len(files), "file") + " have"
		}
		r.add(Changed, Plugins, placeOf(now[dir]), name(plugin.Own.Name), "in the plugin "+name(plugin.Own.Name)+", "+which+
			" changed but the version is still "+name(now[dir].Value)+", so users get no update")
	}
}

// appendChangedFiles adds the files below dir that differ, of those that a plugin's users could miss.
func (r *reviewer) appendChangedFiles(changed []string, plugin, dir string) []string {
	listing := func(s *side) map[string]bool {
		isDir := map[string]bool{}
		entries, _ := s.fsys.ReadDir(dir) // one side may lack the folder
		for _, entry := range entries {
			isDir[entry.Name] = entry.Type.IsDir()
		}
		return isDir
	}
	old, now := listing(r.before), listing(r.after)
	for _, entry := range eitherKey(old, now) {
		switch path := filepath.Join(dir, entry); {
		case dir == plugin && isForAuthors(entry), entry == schema.MarketplaceFileName, discover.RoleOf(entry)&discover.Installed != 0:
		case old[entry] || now[entry]:
			// Another plugin has a version of its own.
			if !source.Exists(r.after.fsys, filepath.Join(path, schema.PluginFolder)) {
				changed = r.appendChangedFiles(changed, plugin, path)
			}
		case r.isUnchanged(path):
		case !sameContent(path, r.before.text(r.base.top, path), r.after.text(r.base.top, path)):
			changed = append(changed, path)
		}
	}
	return changed
}

// isForAuthors recognises what lies at the top of a plugin for the people who work on it.
func isForAuthors(entry string) bool {
	isHidden := entry[0] == '.' && !slices.Contains([]string{schema.PluginFolder, schema.ServersFileName, ".lsp.json"}, entry)
	return isHidden || filepath.Ext(entry) == ".md" && entry != schema.SkillFileName ||
		anyof.Prefix(strings.ToLower(entry), "license", "doc", "test")
}

func sameContent(path, old, now string) bool {
	if old == now || filepath.Ext(path) != ".json" {
		return old == now
	}
	before, after := doc.ParseJSON(old), doc.ParseJSON(now)
	return len(before.Faults)+len(after.Faults) == 0 && doc.Equal(before.Root, after.Root)
}
