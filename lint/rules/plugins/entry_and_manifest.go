package plugins

import (
	"path/filepath"
	"strings"

	"golang.org/x/mod/semver"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
)

var strictConflict = &lint.Rule{
	Name:     "marketplace-strict-conflict",
	Severity: lint.Error,
	Summary:  `an entry with "strict": false lists components, although the plugin has a plugin.json`,
	Effect:   "the plugin installs and loads nothing",
	Detail: "Any `plugin.json` conflicts, even one with only a name. Servers and workflows in the entry do not " +
		"count.",
	Evidence: lint.Observed,
	Fix:      "Removes `strict`, so that the entry adds to the manifest (unsafe: the components of both then load).",
	Bad: entriesStart + `{"name": "notes", "source": "./notes", "strict": false, "commands": "./commands"}` +
		entriesEnd +
		exampleManifest,
	Good: entriesStart + `{"name": "notes", "source": "./notes", "commands": "./commands"}` + entriesEnd +
		exampleManifest,
}

var versionMismatch = &lint.Rule{
	Name:     "marketplace-version-mismatch",
	Severity: lint.Warning,
	Habit:    true,
	Summary:  "a marketplace entry and the plugin's manifest give different versions",
	Effect:   "the manifest's version wins, so changing the entry's brings users no update",
	Detail:   "An entry needs no `version` if the manifest has one.",
	Evidence: lint.Observed,
	Fix: "Raises the earlier version to the later one, in whichever file has it (unsafe: that may release an " +
		"update).",
	Bad:  entriesStart + `{"name": "notes", "source": "./notes", "version": "1.0.0"}` + entriesEnd + exampleManifest,
	Good: entriesStart + `{"name": "notes", "source": "./notes", "version": "1.1.0"}` + entriesEnd + exampleManifest,
}

func checkEntriesAgainstManifests(p *lint.Pass) {
	for file := range p.Project.Own.All(discover.Marketplace) {
		if !isParsed(file) {
			continue
		}
		for _, entry := range file.Marketplace.Entries {
			plugin := p.Project.PluginAt(entry.Dir)
			if plugin == nil || entry.First != nil {
				continue
			}
			checkEntryUpload(p.In(file), entry, plugin)
			checkInstalledFiles(p.In(file), entry, plugin)
			if isParsed(plugin.Manifest()) {
				checkInstalledManifest(p.In(file), entry, plugin.Manifest())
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
	return &lint.Fix{
		Title:   "write " + doc.Quote(version) + " in " + filepath.Base(file.Path),
		Changes: []lint.Change{lint.EditOf(file.Source, doc.SetString(behind, version))},
	}
}
