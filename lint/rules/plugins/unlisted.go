package plugins

import (
	"path/filepath"
	"slices"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

var unlisted = &lint.Rule{
	Name:     "plugin-unlisted",
	Severity: lint.Warning,
	Habit:    true,
	Summary:  "a marketplace lists the plugins of a folder, but not this one",
	Effect:   "nobody can install it from the marketplace",
	Detail: "A marketplace does not search its folders. A plugin that is called as an example, a template or a " +
		"draft is left alone, and one that the README does not name either is `info`.",
	Evidence: lint.Observed,
	Bad: entriesStart + soundEntry + entriesEnd + "-- tasks/.claude-plugin/plugin.json --\n" +
		`{"name": "tasks"}` + "\n",
	Good: entriesStart + soundEntry + entriesEnd,
}

// isEmpty reports whether a plugin's folder and manifest give its users nothing.
func isEmpty(p *lint.Pass, plugin *claude.Folder) bool {
	if manifest := plugin.Manifest(); manifest != nil && (!manifest.Loads() || !onlyDescribes(manifest.Tree)) {
		return false
	}
	for range plugin.All(componentKinds) {
		return false
	}
	has := func(path string) bool { return source.Exists(p.FS, filepath.Join(plugin.Dir, path)) }
	hasDefault := func(component discover.Component) bool { return has(component.Default) }
	return !slices.ContainsFunc(schema.OtherPluginParts, has) && !slices.ContainsFunc(discover.Components, hasDefault)
}

// checkSourceDepth reports an entry whose folder holds nothing itself, but a plugin further down.
func checkSourceDepth(p *lint.Pass, entry *claude.Listing) {
	plugin := p.Project.PluginAt(entry.Dir)
	if plugin == nil || !onlyDescribes(entry.Node) || !isEmpty(p, plugin) {
		return
	}
	for _, inner := range p.Project.Plugins {
		if inner != plugin && !inner.Listed && filepath.Dir(inner.Dir) == entry.Dir {
			p.Report(misplacedComponent, entry.Node.Get("source").Span, "the plugin lies in %s, not in this folder",
				p.Rel(inner.Dir)).As(lint.Warning).Costs("it installs, and its users get nothing")
			return
		}
	}
}

// checkListed reports the plugins that lie among those which a marketplace lists, but that no marketplace does.
func checkListed(p *lint.Pass) {
	folders, names := map[string]*claude.File{}, map[string]bool{}
	for file := range p.Project.Own.Loaded(discover.Marketplace) {
		for _, entry := range file.Marketplace.Entries {
			names[entry.Name] = true
			checkSourceDepth(p.In(file), entry)
			if entry.Dir != "" && entry.Dir != file.Marketplace.Dir {
				folders[filepath.Dir(entry.Dir)] = file
			}
		}
	}
	if len(folders) == 0 {
		return
	}
	for _, plugin := range p.Project.Plugins {
		marketplace, name := folders[filepath.Dir(plugin.Dir)], filepath.Base(plugin.Dir)
		// An entry of its name may fetch it from elsewhere, or have a fault that is reported.
		if marketplace == nil || plugin.Listed || names[plugin.Name] || names[name] || isSetAside(name) {
			continue
		}
		if manifest := plugin.Manifest(); manifest != nil {
			finding := p.In(manifest).Report(unlisted, source.Span{}, "no marketplace entry has the source %s",
				doc.Quote("./"+p.Rel(plugin.Dir))).
				See(marketplace, source.Span{}, "it lists the plugins beside this one")
			if readme := readReadme(p); readme != nil && !anyof.Substring(readme.Text, name, plugin.Name) {
				finding.As(lint.Info)
			}
		}
	}
}

func isSetAside(name string) bool {
	return discover.RoleOf(name) != 0 || anyof.Prefix(name, "_", ".", "example", "sample", "test")
}
