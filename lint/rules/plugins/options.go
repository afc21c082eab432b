package plugins

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

const optionUserKinds = discover.Manifest | discover.MCP | discover.Hooks

// checkOptionNames finds a ${user_config.KEY} that the manifest does not declare, so that nobody is asked for it.
func checkOptionNames(p *lint.Pass) {
	manifest := p.Project.Own.Manifest()
	if manifest == nil || !manifest.Loads() {
		return
	}
	var declared []string
	for _, owner := range append([]*doc.Node{manifest.Tree}, manifest.Tree.Get("channels").Items()...) {
		for option := range owner.Get("userConfig").Members() {
			declared = append(declared, option.Key)
		}
	}
	for file := range p.Project.Own.Loaded(optionUserKinds) {
		if file.Scope != schema.Plugin || !strings.Contains(file.Source.Text, schema.UserConfigPrefix) {
			continue
		}
		for _, server := range file.Servers.All() {
			reportUndeclared(p.In(file), server.Texts(), declared, "Claude Code silently leaves the server out")
		}
		for _, handler := range file.Hooks.Handlers() {
			reportUndeclared(p.In(file), handler.Field("args").Items(), declared, "Claude Code refuses to run the hook")
		}
	}
}

func reportUndeclared(p *lint.Pass, texts []*doc.Node, declared []string, effect string) {
	for _, node := range texts {
		for _, use := range variable.Scan(node.Text) {
			key := strings.TrimPrefix(use.Name, schema.UserConfigPrefix)
			if use.Form == variable.Option && !slices.Contains(declared, key) {
				p.Report(userConfig, doc.Inside(p.File.Source, node, use.Span),
					"the manifest's userConfig has no option %s", doc.Quote(key)).Costs("%s", effect)
				return
			}
		}
	}
}
