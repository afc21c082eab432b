package plugins

import (
	"path/filepath"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// checkLaidOutAsProject reports a plugin that has nothing of its own, but a project's files.
func checkLaidOutAsProject(p *lint.Pass) {
	manifest := p.Project.Own.Manifest()
	if manifest == nil || !manifest.Loads() || !onlyDescribes(manifest.Tree) {
		return
	}
	for range p.Project.Own.All(componentKinds) {
		return
	}
	has := func(path string) bool { return source.Exists(p.FS, filepath.Join(p.Root.Dir, path)) }
	for _, other := range schema.OtherPluginParts {
		if has(other) {
			return
		}
	}
	for _, component := range discover.Components {
		if path := schema.ClaudeFolder + "/" + component.Default; component.Kind&discover.MarkdownKinds != 0 && has(path) {
			p.In(manifest).Report(misplacedComponent, source.Span{}, "the plugin has nothing in its root, and %s/ is a project's", path).
				As(lint.Warning).Costs("its users get nothing; move the folder up, or name it under %q", component.Key)
			return
		}
	}
}
