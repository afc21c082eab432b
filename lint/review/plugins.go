package review

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// comparePlugin reports a plugin that is added, removed or fails to load, and changes to the other programs that it
// starts.
func (p pair) comparePlugin() {
	root := p.now.Own.Root
	if root.Scope != schema.Plugin {
		return
	}
	at, title := topOf(root.Dir), "the plugin "+asName(root.Name)
	if manifest := cmp.Or(p.now.Own.Manifest(), p.old.Own.Manifest()); manifest != nil {
		at.path = manifest.Path
	}
	was, is := p.before.ProjectOf(root) != nil, p.after.ProjectOf(root) != nil
	switch wasOff, off := p.old.PluginStates()[0].Off, p.now.PluginStates()[0].Off; {
	case !is:
		p.add(Changed, Plugins, at, asName(root.Name), title+" is gone")
	case off != nil && (wasOff == nil || !was):
		p.add(Changed, Plugins, at, asName(root.Name), title+" does not load: "+asName(off.String()))
	case !was:
		p.add(Changed, Plugins, at, asName(root.Name), title+" is new")
	case wasOff != nil && off == nil:
		p.add(Changed, Plugins, at, asName(root.Name), title+" loads again")
	}
	before, after := effect.Of(p.old, effect.Plugin), effect.Of(p.now, effect.Plugin)
	// Components that the manifest names by path are compared elsewhere.
	isCommandOrDependency := func(d effect.Difference) bool {
		return d.Fact().Node.Get("command") != nil || d.Fact().Name == "dependencies" && !d.Fact().IsList()
	}
	p.reportValues(Plugins, "in "+title+", ", sliceutil.Filter(effect.Compare(before, after), isCommandOrDependency))
	p.compareScripts(Plugins, before, after)
	p.compareOtherParts(title)
}

// compareOtherParts compares the parts of a plugin that the model does not read: monitors, bin and settings.json.
func (p pair) compareOtherParts(title string) {
	dir := p.now.Own.Dir
	monitors := filepath.Join(dir, "monitors", "monitors.json")
	if now := p.after.text(monitors); now != "" && !sameContent(monitors, p.before.text(monitors), now) {
		p.add(Wider, Plugins, topOf(monitors), p.asPath(monitors), title+" starts other monitors")
	}
	for _, program := range slices.Sorted(maps.Keys(p.listing(filepath.Join(dir, "bin")))) {
		path := filepath.Join(dir, "bin", program)
		switch was, is := source.IsFile(p.before.confined, path), source.IsFile(p.after.confined, path); {
		case is && !was && program[0] != '.':
			p.add(Wider, Plugins, topOf(path), asName(program), title+" puts "+asName(program)+" on the PATH of Bash")
		case is:
			p.compareFile(caller{topic: Plugins}, path, title+" puts it on the PATH of Bash")
		}
	}
	settings := filepath.Join(dir, schema.SettingsFileName)
	old, now := doc.ParseJSON(p.before.text(settings)).Root, doc.ParseJSON(p.after.text(settings)).Root
	for _, key := range [...]string{"agent", "subagentStatusLine"} { // Claude Code takes no other from this file
		if !doc.Equal(old.Get(key), now.Get(key)) {
			p.add(directionOf(now.Get(key) != nil), Plugins, topOf(settings), asName(key),
				"the settings of "+title+" now have "+describeKeys(now, []string{key}))
		}
	}
}
