package plugins

import (
	"path/filepath"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

var defaultReplaced = &lint.Rule{
	Name:     "plugin-default-replaced",
	Severity: lint.Warning,
	Summary:  "a manifest's list leaves out files of the default folder that it replaces",
	Effect:   "Claude Code does not load them",
	Detail: "In `plugin.json`, `commands`, `agents` and `outputStyles` stand in for their folders, whereas " +
		"`skills` adds to its own. A README does not count, nor does an agent's file without front matter or an " +
		"undescribed command in a sub-folder. An empty list is taken to be deliberate.",
	Evidence: lint.Observed,
	Fix:      "Adds the files to the list. That is unsafe, as they may be left out on purpose.",
	Bad:      manifestFile + `{"name": "acme", "commands": ["./extras/deploy.md"]}` + "\n" + exampleCommands,
	Good: manifestFile + `{"name": "acme", "commands": ["./extras/deploy.md", "./commands"]}` + "\n" +
		exampleCommands,
}

func checkReplaced(p *lint.Pass) {
	manifest := p.Project.Own.Manifest()
	if manifest == nil || !manifest.Loads() {
		return
	}
	for _, component := range discover.Components {
		if list := manifest.Tree.Get(component.Key); component.Replaces && list != nil &&
			allPathsExist(p, manifest, component.Key) {
			reportReplaced(p.In(manifest), list, component)
		}
	}
}

// allPathsExist reports whether a key names at least one path, and all of them exist. If not, that is the finding.
func allPathsExist(p *lint.Pass, manifest *claude.File, key string) bool {
	list := manifest.Tree.Get(key)
	for _, named := range discover.ComponentPaths(manifest.Tree, key) {
		if !source.Exists(p.FS, filepath.Join(p.Root.Dir, named.Text)) || filepath.Clean(named.Text) == "." {
			return false
		}
	}
	return list.Is(schema.String) || len(list.Children) > 0
}

func reportReplaced(p *lint.Pass, list *doc.Node, component discover.Component) {
	var lost []*claude.File
	var paths []string
	for file := range p.Project.Own.All(component.Kind) {
		if file.Stray == discover.Replaced && !isSupportText(file) {
			lost = append(lost, file)
			paths = append(paths, doc.String("./"+p.Rel(file.Path)))
		}
	}
	if len(lost) == 0 {
		return
	}
	what := p.Rel(lost[0].Path)
	if len(lost) > 1 {
		what += " and " + phrase.Counted(len(lost)-1, "other file")
	}
	finding := p.Report(defaultReplaced, list.KeySpan, "%s replaces the folder %s/ and leaves out %s",
		list.Key, component.Default, what).
		See(lost[0], source.Span{}, "left out")
	var edits []source.Edit
	if list.Is(schema.String) {
		edits = doc.Wrap(list, "[", ", "+strings.Join(paths, ", ")+"]")
	} else if list.Is(schema.Array) {
		for _, item := range paths {
			edits = append(edits, doc.Append(p.File.Source, list, "", item))
		}
	}
	finding.UnsafeFix("list them", edits...)
}

// isSupportText reports whether a file among components is there to be read, not to be loaded.
func isSupportText(file *claude.File) bool {
	if file.Skill != nil && strings.Contains(file.Name, ":") && file.Skill.Description.Span.IsZero() {
		return true
	}
	return file.IsDocumentation() || file.Kind == discover.Agent && file.Tree == nil
}
