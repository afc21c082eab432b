package settings

import (
	"path/filepath"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/source"
	"mcplint/schema"
)

var inStateFile = &lint.Rule{
	Name:     "settings-in-state-file",
	Severity: lint.Error,
	Summary:  "settings in ~/.claude.json, which holds only state and servers",
	Effect:   "Claude Code ignores it there",
	Detail: "`permissions`, `hooks`, `model` and `allowedTools` do nothing in `~/.claude.json`. `env` is still " +
		"applied, though the documentation says that it is not, so it is only `info`.",
	Evidence: lint.Observed,
	Fix: "Moves the value to `~/.claude/settings.json`, or a project's `allowedTools` to its " +
		"`settings.local.json`.",
	Tag: lint.Unneeded,
	Bad: `-- ~/.claude.json --
{"permissions": {"deny": ["WebSearch"]}}
`,
	Good: `-- ~/.claude/settings.json --
{"permissions": {"deny": ["WebSearch"]}}
`,
}

func checkState(p *lint.Pass) {
	settings := filepath.Join(p.Root.Dir, schema.SettingsFileName)
	for member := range p.File.Tree.Members() {
		if member.Key != "env" {
			reportInState(p, member, settings, deadInState(member.Key))
		} else if finding := reportInState(p, member, settings, []string{member.Key}); finding != nil {
			finding.As(lint.Info).Costs("Claude Code still applies it, but documents only %s", userSettings)
		}
	}
	for project := range p.File.Tree.Get("projects").Members() {
		local := relocate.LocalSettings(project.Key).Path
		for member := range project.Members() {
			finding := reportInState(p, member, local, deadInState(member.Key))
			if finding != nil && (!filepath.IsAbs(project.Key) || !source.IsDir(p.FS, project.Key)) {
				finding.WithFix(nil)
			}
		}
	}
}

// deadInState gives the keys in settings of one that does nothing in ~/.claude.json, and nil for any other.
func deadInState(key string) []string {
	switch {
	case key == "allowedTools":
		return schema.FormerSetting(key)
	case schema.IsDeadInState(key):
		return []string{key}
	}
	return nil
}

// reportInState returns nil without keys, and for an empty value, which Claude Code itself leaves there.
func reportInState(p *lint.Pass, node *doc.Node, path string, keys []string) *lint.Finding {
	if keys == nil || len(node.Children) == 0 && node.Str() == "" {
		return nil
	}
	finding := p.Report(inStateFile, node.KeySpan, "%q belongs in a settings file, not in ~/.claude.json", node.Key)
	if p.File.Accepts(node, schema.FindSetting(keys...)) {
		finding.WithFix(relocate.Value(p, node, relocate.Destination{Path: path, Keys: keys, Depth: 2}))
	}
	return finding
}
