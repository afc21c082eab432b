package plugins

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

const listedNotes = entriesStart + goodEntry + entriesEnd + "-- notes/.claude-plugin/plugin.json --\n"

var breaksOnInstall = &lint.Rule{
	Name:     "plugin-breaks-on-install",
	Severity: lint.Warning,
	Summary:  "a listed plugin is sound in its checkout, but not for all who install it",
	Effect:   "the plugin installs, and does not load",
	Detail: "A dependency is sought in the plugin's own marketplace unless it names another. Git for Windows cannot " +
		"check out a component with a colon in its name. These are `info`: a dependency from another marketplace, a " +
		"link that leaves the plugin, a submodule, and an entry whose name is not the manifest's.",
	Evidence: lint.Observed + " for dependencies and links; the rest is reported",
	Bad:      listedNotes + `{"name": "notes", "dependencies": ["search"]}`,
	Good:     listedNotes + `{"name": "notes"}`,
}

// checkInstalledFiles looks at an entry whose plugin lies in the marketplace's own repository.
func checkInstalledFiles(p *lint.Pass, entry *claude.Listing, plugin *claude.Folder) {
	at := entry.Node.Get("source").Span
	for file := range plugin.Loaded(discover.Skill | discover.Command | discover.Agent) {
		if name := source.Rel(entry.Dir, file.Path); strings.Contains(name, ":") {
			p.Report(breaksOnInstall, at, "%s has a colon in its name", doc.Quote(name)).SharesCause("colon").
				Costs(`on Windows, adding the marketplace fails with "invalid path"`)
			return
		}
	}
	if link := linkOutOf(p.FS, entry.Dir); link != "" {
		p.Report(breaksOnInstall, at, "%s is a link that leaves the plugin", doc.Quote(p.Rel(link))).As(lint.Info).
			Costs("it is lost where another marketplace installs only this folder, and in a clone on Windows")
	}
}

// linkOutOf finds such a link in a plugin's folder or among its skills, or returns "".
func linkOutOf(fsys source.FS, plugin string) string {
	for _, dir := range [...]string{plugin, filepath.Join(plugin, schema.SkillsFolder)} {
		entries, _ := fsys.ReadDir(dir) // a folder that cannot be listed shows no link
		var links []string
		for _, entry := range entries {
			if path := filepath.Join(dir, entry.Name); entry.Type&fs.ModeSymlink != 0 &&
				!source.Within(source.ResolveLinks(fsys, plugin), source.ResolveLinks(fsys, path)) {
				links = append(links, path)
			}
		}
		if links != nil {
			return slices.Min(links)
		}
	}
	return ""
}

func checkInstalledManifest(p *lint.Pass, entry *claude.Listing, manifest *claude.File) {
	if name := manifest.Tree.Get("name").Str(); name != "" && entry.Skipped == nil && name != entry.Name {
		p.Report(breaksOnInstall, entry.Node.Get("name").Span, "the plugin.json calls the plugin %s", doc.Quote(name)).
			As(lint.Info).Costs("that name starts its commands, and in /plugin an update may not find the plugin")
	}
	for _, needed := range manifest.Tree.Get("dependencies").Items() {
		name, from := claude.SplitPluginID(needed.Str())
		if needed.Get("name") != nil {
			name, from = needed.Get("name").Str(), needed.Get("marketplace").Str()
		}
		switch in := p.In(manifest); {
		case !claude.IsPluginID(name):
		case from != "" && from != entry.Marketplace:
			in.Report(breaksOnInstall, needed.Head(), "%s comes from another marketplace", doc.Quote(name)).
				As(lint.Info).Costs("the whole plugin stays off until that one is installed too")
		case !p.File.Marketplace.Offers(name):
			in.Report(breaksOnInstall, needed.Head(), "the marketplace %s has no plugin %s",
				doc.Quote(entry.Marketplace), doc.Quote(name))
		}
	}
}

func checkSubmodules(p *lint.Pass) {
	if strings.Contains(source.TextOf(p.FS, filepath.Join(p.File.Marketplace.Dir, ".gitmodules")), "[submodule") {
		p.Report(breaksOnInstall, source.Span{}, "adding the marketplace also clones the submodules of .gitmodules").
			As(lint.Info).Costs("it fails for a user who cannot fetch one of them, as with a private or an SSH address")
	}
}

// checkClonedOverSSH reports the first entry that only a user with a key for GitHub can install.
func checkClonedOverSSH(p *lint.Pass) {
	for _, entry := range p.File.Marketplace.Entries {
		from := entry.Node.Get("source")
		if entry.Skipped == nil && (from.Get("source").Str() == "github" || strings.HasPrefix(from.Get("url").Str(), "git@")) {
			p.Report(installFails, from.Head(), "this source is cloned over SSH").As(lint.Info).SharesCause("ssh").
				Costs(`without a key the install may end in "Permission denied (publickey)"; a url source with https does not`)
			return
		}
	}
}
