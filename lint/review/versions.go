package review

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

// version is the "version" key that decides whether a plugin's users get an update.
type version struct {
	file *claude.File
	*doc.Node
}

// versions maps each plugin's folder to its manifest's version, or else its marketplace entry's. A plugin with neither
// is left out: its users get every commit.
func (s *side) versions() map[string]version {
	versions := map[string]version{}
	note := func(dir string, file *claude.File, node *doc.Node) {
		if node.Is(schema.String) {
			versions[dir] = version{file, node}
		}
	}
	projects := s.AllProjects()
	for _, project := range projects {
		for _, listing := range listingsOf(project.Own) {
			note(listing.Value, listing.File, listing.Node.Get("version"))
		}
	}
	for _, project := range projects {
		// A plugin under .claude is read in place and never installed, so its version does not matter.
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
		if dir != "" && old[dir].Node != nil && old[dir].Text == version.Text {
			changed[dir] = r.appendChangedFiles(nil, dir, dir)
			all = append(all, changed[dir]...)
		}
	}
	ignored := discover.NewTargets(r.base.ignored(ctx, all))
	for _, dir := range slices.Sorted(maps.Keys(changed)) {
		plugin := r.after.ProjectOf(&discover.Root{Dir: dir, Scope: schema.Plugin})
		files := slices.DeleteFunc(changed[dir], ignored.Covers)
		if len(files) == 0 || plugin == nil {
			continue
		}
		which := asName(source.Rel(dir, files[0])) + " has"
		if len(files) > 1 {
			which = phrase.Counted(len(files), "file") + " have"
		}
		r.add(Changed, Plugins, placeIn(now[dir].file.Source, now[dir].Head()), asName(plugin.Own.Name),
			"in the plugin "+asName(plugin.Own.Name)+", "+which+
				" changed but the version is still "+asName(now[dir].Text)+", so users get no update")
	}
}

// appendChangedFiles adds the changed files below dir that matter to a plugin's users.
func (r *reviewer) appendChangedFiles(changed []string, plugin, dir string) []string {
	isDir := r.listing(dir)
	for _, entry := range slices.Sorted(maps.Keys(isDir)) {
		switch path := filepath.Join(dir, entry); {
		case dir == plugin && isForDevelopers(entry), entry == schema.MarketplaceFileName:
		case discover.RoleOf(entry)&discover.Installed != 0:
		case isDir[entry]:
			// Another plugin has a version of its own.
			if !source.Exists(r.after.fsys, filepath.Join(path, schema.PluginFolder)) {
				changed = r.appendChangedFiles(changed, plugin, path)
			}
		case r.isUnchanged(path):
		case !sameContent(path, r.before.text(path), r.after.text(path)):
			changed = append(changed, path)
		}
	}
	return changed
}

// isForDevelopers recognises top-level entries of a plugin that only its developers use, such as docs and tests.
func isForDevelopers(entry string) bool {
	isHidden := entry[0] == '.' && !slices.Contains([]string{schema.PluginFolder, schema.ServersFileName, ".lsp.json"},
		entry)
	isProse := filepath.Ext(entry) == ".md" && entry != schema.SkillFileName
	isAside := slices.Contains([]string{"doc", "docs", "test", "tests"}, entry)
	return isHidden || isProse || isAside || strings.HasPrefix(strings.ToLower(entry), "license")
}

func sameContent(path, old, now string) bool {
	if old == now || filepath.Ext(path) != ".json" {
		return old == now
	}
	before, after := doc.ParseJSON(old), doc.ParseJSON(now)
	return len(before.Faults)+len(after.Faults) == 0 && doc.Equal(before.Root, after.Root)
}
