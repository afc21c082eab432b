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
		switch {
		case member.Key == "env":
			if finding := reportInState(p, member, settings, member.Key); finding != nil {
				finding.As(lint.Info).Costs("Claude Code still applies it, but documents only %s", userSettings)
			}
		case member.Key == "allowedTools":
			reportInState(p, member, settings, schema.FormerSetting(member.Key)...)
		case schema.IsDeadInState(member.Key):
			reportInState(p, member, settings, member.Key)
		}
	}
	for project := range p.File.Tree.Get("projects").Members() {
		for member := range project.Members() {
			keys := []string{member.Key}
			if member.Key == "allowedTools" {
				keys = schema.FormerSetting(member.Key)
			} else if !schema.IsDeadInState(member.Key) {
				continue
			}
			finding := reportInState(p, member, relocate.LocalSettings(project.Key).Path, keys...)
			if finding != nil && (!filepath.IsAbs(project.Key) || !source.IsDir(p.FS, project.Key)) {
				finding.WithFix(nil)
			}
		}
	}
}

// reportInState returns nil for an empty value, which Claude Code itself leaves there.
func reportInState(p *lint.Pass, node *doc.Node, path string, keys ...string) *lint.Finding {
	if len(node.Children) == 0 && node.Str() == "" {
		return nil
	}
	finding := p.Report(inStateFile, node.KeySpan, "%q belongs in a settings file, not in ~/.claude.json", node.Key)
	if p.File.Accepts(node, schema.FindSetting(keys...)) {
		finding.WithFix(relocate.Value(p, node, relocate.Destination{Path: path, Keys: keys, Depth: 2}))
	}
	return finding
}
