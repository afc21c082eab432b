package plugins

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/source"
	"mcplint/schema"
)

func checkMarketplace(p *lint.Pass) {
	marketplace, name := p.File.Marketplace, p.File.Tree.Get("name")
	isMisspelt := func(problem *claude.Problem) bool { return problem.Code == claude.MisspeltKey }
	isBare := p.File.Tree.Get("owner") == nil && p.File.Tree.Get("plugins") == nil &&
		!slices.ContainsFunc(marketplace.Problems, isMisspelt)
	if isBare && name != nil && isSwapped(p) {
		p.Report(marketplaceInvalid, source.Span{}, "this file and %s have each other's content",
			schema.ManifestFileName)
		return
	}
	if isBare && name == nil {
		p.Report(marketplaceInvalid, source.Span{}, `the file has none of "name", "owner" and "plugins"`)
		return
	}
	for _, problem := range marketplace.Problems {
		switch finding := reportProblem(p, marketplaceInvalid, problem); {
		case problem.Node == name:
			renameMarketplace(finding, name, kebab(name.Str()))
		case problem.Node == p.File.Tree.Get("owner"):
			mendPerson(finding, problem.Node)
		}
	}
	if marketplace.Reserved && (!schema.IsAnthropicMarketplace(name.Text) ||
		!isAnthropics(p, p.File.Tree.Get("owner"))) {
		finding := p.Report(marketplaceReserved, name.Span, "the name %s is reserved", doc.Quote(name.Text))
		owner := p.File.Tree.Get("owner", "name").Str()
		renameMarketplace(finding, name, kebab(owner+" "+name.Text), kebab(owner+" plugins"))
	}
	taken := make(map[string]bool, len(marketplace.Entries))
	for _, entry := range marketplace.Entries {
		taken[entry.Name] = true
	}
	for i, entry := range marketplace.Entries {
		if entry.First != nil {
			reportDuplicate(p, entry, i, taken)
			continue
		}
		listed := declaration{p, &entry.Plugin, entry.Node, checkSourceDir(p, entry), taken}
		listed.check()
		listed.checkHooksForm()
	}
}

// isSwapped reports whether the plugin.json beside a marketplace's file lists the plugins.
func isSwapped(p *lint.Pass) bool {
	_, manifest, err := p.ReadJSON(filepath.Join(filepath.Dir(p.File.Path), schema.ManifestFileName))
	return err == nil && manifest.Root.Get("plugins").Is(schema.Array)
}

// isAnthropics reports whether the owner, the checkout's folder or git's remotes point at Anthropic's organisation.
func isAnthropics(p *lint.Pass, owner *doc.Node) bool {
	const organisation = "anthropics"
	if strings.HasPrefix(owner.Get("name").Str(), "Anthropic") ||
		strings.HasSuffix(owner.Get("email").Str(), "@anthropic.com") ||
		strings.Contains(filepath.ToSlash(p.Root.Repo), "/"+organisation) {
		return true
	}
	return slices.ContainsFunc(remoteNames(p), func(name string) bool { return path.Dir(name) == organisation })
}

// renameMarketplace offers the first of the names that Claude accepts.
func renameMarketplace(finding *lint.Finding, node *doc.Node, names ...string) {
	for _, name := range names {
		if claude.IsPluginID(name) && !schema.IsReservedMarketplace(name) {
			finding.UnsafeFix("write "+doc.Quote(name), doc.SetString(node, name))
			return
		}
	}
}

func reportDuplicate(p *lint.Pass, entry *claude.Listing, index int, taken map[string]bool) {
	node := entry.Node.Get("name")
	finding := p.Report(duplicateName, node.Span, "an earlier entry is also named %s", doc.Quote(entry.Name)).
		See(p.File, entry.First.Node.Get("name").Span, "this one is installed")
	if doc.Equal(entry.Node, entry.First.Node) {
		finding.SafeFix("remove the copy", doc.Remove(p.File.Source, entry.Node))
		return
	}
	candidates := []string{kebab(filepath.Base(entry.Dir)), entry.Name + "-2", entry.Name + "-" + strconv.Itoa(index+1)}
	for _, name := range candidates {
		if name != "" && !taken[name] {
			taken[name] = true
			finding.UnsafeFix("write "+doc.Quote(name), doc.SetString(node, name))
			return
		}
	}
}

func (d *declaration) checkHooksForm() {
	if !d.isDeadHooks("hooks") {
		return
	}
	p, hooks := d.pass, d.node.Get("hooks")
	finding := p.Report(hooksPath, hooks.Span, "hooks in a marketplace entry must be an inline object, not %s",
		hooks.Describe())
	manifest := filepath.Join(d.dir, schema.PluginFolder, schema.ManifestFileName)
	if paths := hooks.Strings(); len(paths) == 1 && len(hooks.Children) <= 1 &&
		path.Clean(paths[0].Text) == schema.DefaultHooksFile {
		finding.SafeFix("remove it, as "+schema.DefaultHooksFile+" loads by itself", doc.Remove(p.File.Source, hooks))
	} else if d.dir != "" && source.Exists(p.FS, manifest) {
		finding.WithFix(relocate.Value(p, hooks,
			relocate.Destination{Path: manifest, Keys: []string{hooks.Key}, Depth: 1}))
	}
}

func checkEntriesAgainstManifests(p *lint.Pass) {
	for file := range p.Project.Own.All(discover.Marketplace) {
		if !isParsed(file) {
			continue
		}
		for _, entry := range file.Marketplace.Entries {
			if plugin := p.Project.PluginAt(entry.Dir); isParsed(plugin.Manifest()) && entry.First == nil {
				checkAgainstManifest(p.In(file), entry, plugin)
			}
		}
	}
}

// isParsed leaves out a file whose place or syntax is its one finding. It accepts nil.
func isParsed(file *claude.File) bool {
	return file != nil && file.Stray == 0 && file.Tree != nil && len(file.JSON.Faults) == 0
}

func checkAgainstManifest(p *lint.Pass, entry *claude.Listing, plugin *claude.Folder) {
	manifest := plugin.Manifest()
	if components := entry.Conflict(plugin); components != nil {
		strict := entry.Node.Get("strict")
		p.Report(strictConflict, strict.Whole(),
			`"strict": false conflicts with the plugin's plugin.json, because the entry lists %s`,
			components.Key).
			See(manifest, source.Span{}, "the manifest").
			UnsafeFix(`remove "strict"`, doc.Remove(p.File.Source, strict))
	}
	listed, actual := entry.Node.Get("version"), manifest.Tree.Get("version")
	if listed.Str() != "" && actual.Str() != "" && listed.Text != actual.Text {
		finding := p.Report(versionMismatch, listed.Span, "the entry has version %s, but its plugin.json has %s",
			doc.Quote(listed.Text), doc.Quote(actual.Text)).
			See(manifest, actual.Span, "this version wins")
		finding.WithFix(raiseVersion(p, listed, manifest))
	}
}

// raiseVersion gives both files the later version, since users get no update from an earlier one.
// It is nil where the two cannot be ordered.
func raiseVersion(p *lint.Pass, listed *doc.Node, manifest *claude.File) *lint.Fix {
	actual := manifest.Tree.Get("version")
	inEntry, inManifest := "v"+strings.TrimPrefix(listed.Text, "v"), "v"+strings.TrimPrefix(actual.Text, "v")
	if !semver.IsValid(inEntry) || !semver.IsValid(inManifest) {
		return nil
	}
	file, behind, version := p.File, listed, actual.Text
	if semver.Compare(inEntry, inManifest) > 0 {
		file, behind, version = manifest, actual, listed.Text
	}
	edits := []source.Edit{doc.SetString(behind, version)}
	return &lint.Fix{
		Title:   "write " + doc.Quote(version) + " in " + filepath.Base(file.Path),
		Changes: []lint.Change{{Op: lint.Edit, Path: file.Path, Base: file.Source, Edits: edits}},
	}
}
