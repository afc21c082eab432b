package review

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/source"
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
	p.reportValues(Plugins, "in "+title+", ", slices.DeleteFunc(effect.Compare(before, after),
		func(d effect.Difference) bool {
			// What a path names is compared by itself.
			return d.Fact().Node.Get("command") == nil && (d.Fact().Name != "dependencies" || d.Fact().IsList())
		}))
	p.compareScripts(Plugins, before, after)
	p.compareOtherParts(title)
}

// compareOtherParts compares what a plugin starts by files that the model does not read.
func (p pair) compareOtherParts(title string) {
	dir := p.now.Own.Dir
	monitors := filepath.Join(dir, "monitors", "monitors.json")
	if now := p.after.text(monitors); now != "" && !sameContent(monitors, p.before.text(monitors), now) {
		p.add(Wider, Plugins, place{monitors, 1}, p.name(monitors), title+" starts other monitors")
	}
	for _, program := range slices.Sorted(maps.Keys(p.listing(filepath.Join(dir, "bin")))) {
		path := filepath.Join(dir, "bin", program)
		switch was, is := source.IsFile(p.before.confined, path), source.IsFile(p.after.confined, path); {
		case is && !was && program[0] != '.':
			p.add(Wider, Plugins, place{path, 1}, name(program), title+" puts "+name(program)+" on the PATH of Bash")
		case is:
			p.compareFile(caller{topic: Plugins}, path, title+" puts it on the PATH of Bash")
		}
	}
	settings := filepath.Join(dir, schema.SettingsFileName)
	old, now := doc.ParseJSON(p.before.text(settings)).Root, doc.ParseJSON(p.after.text(settings)).Root
	for _, key := range [...]string{"agent", "subagentStatusLine"} { // Claude Code takes no other from this file
		if !doc.Equal(old.Get(key), now.Get(key)) {
			p.add(directionOf(now.Get(key) != nil), Plugins, place{settings, 1}, name(key),
				"the settings of "+title+" now have "+describeKeys(now, []string{key}))
		}
	}
}

// compareMarketplaces reports where the entries of a catalogue get their plugins. One of this repository speaks for
// itself.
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
			p.add(Wider, Plugins, placeOf(after), name(id),
				name(id)+" now comes from "+code(secret.JSON(after.Node.Get("source"))))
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
				listings[entry.Name+"@"+file.Marketplace.Name] = &effect.Fact{Value: entry.Dir, Path: file.Path,
					File: file, Node: entry.Node}
			}
		}
	}
	return listings
}
