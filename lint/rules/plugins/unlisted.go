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
	Detail: "A marketplace does not search its folders. A plugin whose name marks it as an example, a template " +
		"or a draft is left alone, and one that the README does not name either is `info`. Where entries with the " +
		"source `./` list their `skills`, a skill that none of them lists is `info` too.",
	Evidence: lint.Observed,
	Bad: entriesStart + goodEntry + entriesEnd + "-- tasks/.claude-plugin/plugin.json --\n" +
		`{"name": "tasks"}` + "\n",
	Good: entriesStart + goodEntry + entriesEnd,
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

// checkEmptySource reports an entry whose folder holds nothing that loads, but a plugin or a skill further down.
func checkEmptySource(p *lint.Pass, entry *claude.Listing) {
	plugin := p.Project.PluginAt(entry.Dir)
	if plugin == nil || !onlyDescribes(entry.Node) || !isEmpty(p, plugin) {
		return
	}
	const effect = "it installs, and its users get nothing"
	at := entry.Node.Get("source").Span
	for _, inner := range p.Project.Plugins {
		if inner != plugin && !inner.Listed && filepath.Dir(inner.Dir) == entry.Dir {
			p.Report(misplacedComponent, at, "the plugin lies in %s, not in this folder", p.Rel(inner.Dir)).
				As(lint.Warning).Costs(effect)
			return
		}
	}
	if skill := skillBelow(p, entry.Dir, 2); skill != "" {
		p.Report(misplacedComponent, at, "this folder has no skills/, and nothing names %s", p.Rel(skill)).
			As(lint.Info).Costs(effect)
	}
}

// skillBelow gives the folder of a skill that is at most so many levels below dir, or "".
func skillBelow(p *lint.Pass, dir string, levels int) string {
	entries, _ := p.FS.ReadDir(dir) // a file has none
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name)
		switch {
		case anyof.Prefix(entry.Name, ".", "node_modules"):
		case source.IsFile(p.FS, filepath.Join(path, schema.SkillFileName)):
			return path
		case levels > 1:
			if skill := skillBelow(p, path, levels-1); skill != "" {
				return skill
			}
		}
	}
	return ""
}

// checkSelection reports the skills that no entry picks. In an entry for the marketplace's own folder, a list of
// skills replaces the default folder.
func checkSelection(p *lint.Pass) {
	marketplace := p.File.Marketplace
	plugin := p.Project.PluginAt(marketplace.Dir)
	if plugin == nil || plugin.Manifest() != nil {
		return
	}
	var picked []string
	for _, entry := range marketplace.Entries {
		paths := discover.ComponentPaths(entry.Node, "skills")
		if paths == nil && entry.Dir != "" {
			picked = append(picked, entry.Dir)
		}
		for _, path := range paths {
			picked = append(picked, filepath.Join(entry.Dir, path.Text))
		}
	}
	for skill := range plugin.Loaded(discover.Skill) {
		if !slices.ContainsFunc(picked, func(dir string) bool { return source.Within(dir, skill.Path) }) {
			p.In(skill).Report(unlisted, source.Span{}, "no marketplace entry has this skill among its skills").
				As(lint.Info).Costs("it is downloaded with the plugin, and does not load").SharesCause(p.File.Path)
		}
	}
}

// checkListed reports the plugins that no marketplace lists, although it lists others in the same folder.
func checkListed(p *lint.Pass) {
	folders, names := map[string]*claude.File{}, map[string]bool{}
	for file := range p.Project.Own.Loaded(discover.Marketplace) {
		checkSelection(p.In(file))
		for _, entry := range file.Marketplace.Entries {
			names[entry.Name] = true
			checkEmptySource(p.In(file), entry)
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
		if marketplace == nil || plugin.Listed || names[plugin.Name] || names[name] || isInactiveName(name) {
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

func isInactiveName(name string) bool {
	return discover.RoleOf(name) != 0 || anyof.Prefix(name, "_", ".", "example", "sample", "test")
}
