package settings

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/source"
	"mcplint/schema"
)

var fileNotRead = &lint.Rule{
	Name:     "settings-file-not-read",
	Severity: lint.Error,
	Summary:  "settings in a file that Claude Code never reads",
	Effect:   "none of it applies",
	Detail: "A project has `.claude/settings.json` and `.claude/settings.local.json`, and nothing else. A root " +
		"`settings.json` or a `.claude/config.json` is reported only if its content is plainly Claude Code's, and is " +
		"`info` in a repository that is laid out as a copy of `~/.claude`. `~/.claude/settings.local.json` is a " +
		"warning, as it counts for sessions that start in the home folder.",
	Evidence: lint.Observed,
	Fix:      "Renames the file, or merges it into the one that is read (unsafe).",
	Bad: `-- .claude/setting.json --
{"permissions": {"deny": ["WebSearch"]}}
`,
	Good: `-- .claude/settings.json --
{"permissions": {"deny": ["WebSearch"]}}
`,
}

func checkStray(p *lint.Pass) {
	file := p.File
	if file.Source == nil || file.Belongs == "" {
		return
	}
	name, tree := filepath.Base(file.Path), file.Tree
	if extension := filepath.Ext(name); extension == ".yaml" || extension == ".yml" {
		tree, _ = doc.ParseYAML(file.Source.Text)
	}
	atRoot := filepath.Dir(file.Path) != filepath.Dir(file.Belongs)
	namedAsSettings := !atRoot && name != "config.json"
	if !holdsSettings(p, tree, namedAsSettings) {
		return
	}
	finding := p.Report(fileNotRead, source.Span{}, "Claude Code reads settings from %s, not from %s",
		p.Rel(file.Belongs), p.Rel(file.Path))
	finding.Costs("none of it applies%s", file.GuardsLost(": "))
	switch {
	case atRoot && name == schema.SettingsFileName && (p.Root.Role&discover.UserFolderCopy != 0 || relocate.NamesOwnFileAtHome(p)):
		finding.As(lint.Info).Costs("it applies only if this repository is installed as ~/.claude")
		return
	case file.Scope == schema.User && strings.EqualFold(name, schema.LocalSettingsFileName):
		finding.As(lint.Warning).Costs("it applies only to sessions that start in the home folder")
	}
	finding.WithFix(moveStray(p))
}

func moveStray(p *lint.Pass) *lint.Fix {
	file := p.File
	fix := relocate.Path(p, file.Path, file.Belongs)
	switch {
	case file.Dropped != nil:
		return &lint.Fix{Title: fix.Title, Declined: "Claude Code would drop the file, because " + file.Dropped.String()}
	case fix.Declined != "":
		return relocate.Value(p, file.Tree, relocate.Destination{Path: file.Belongs, Depth: 2})
	}
	return fix
}

// holdsSettings tells Claude's settings from another program's. In a file that is named as Claude's,
// any known key will do.
func holdsSettings(p *lint.Pass, tree *doc.Node, namedAsSettings bool) bool {
	foreign, suggestive := false, false
	for member := range tree.Members() {
		field := schema.FindSetting(member.Key)
		switch {
		case isPlainlyClaudes(member):
			return true
		case schema.IsCommentKey(member.Key):
		case field == nil || claude.FirstLosing(p.File.Validate(member, field), schema.LosesSilently) != nil && !namedAsSettings:
			foreign = true
		case namedAsSettings:
			return true
		default:
			suggestive = suggestive || isSuggestive(member, field)
		}
	}
	return suggestive && !foreign
}

func isPlainlyClaudes(member *doc.Node) bool {
	switch member.Key {
	case "$schema":
		return member.Str() == schema.SchemaURL
	case "permissions":
		return member.Get("defaultMode") != nil || slices.ContainsFunc([]string{"allow", "ask", "deny"}, func(list string) bool {
			return slices.ContainsFunc(member.Get(list).Items(), namesTool)
		})
	case "allowedTools", "disallowedTools":
		return slices.ContainsFunc(member.Items(), namesTool)
	case "hooks":
		return slices.ContainsFunc(member.Children, func(event *doc.Node) bool {
			return schema.FindEvent(event.Key) != nil && event.Is(schema.Array)
		})
	}
	return false
}

func namesTool(rule *doc.Node) bool {
	name, _, _ := strings.Cut(rule.Str(), "(")
	return schema.FindTool(name) != nil || strings.HasPrefix(name, "mcp__")
}

// isSuggestive reports whether a valid setting is one that few other programs would have.
func isSuggestive(member *doc.Node, field *schema.Field) bool {
	switch member.Key {
	case "env":
		return slices.ContainsFunc(member.Children, func(variable *doc.Node) bool {
			return schema.FindEnvVar(variable.Key) != nil && strings.Contains(variable.Key, "_") && !isProxy(variable.Key)
		})
	case "model":
		return isModel(member.Text, schema.DefaultModel)
	}
	words := len(strings.FieldsFunc(member.Key, unicode.IsUpper))
	return words > 2 || words == 2 && field.Type == schema.Object
}
