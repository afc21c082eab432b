package settings

import (
	"slices"
	"strings"
	"sync"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/rules/shape"
	"mcplint/lint/source"
	"mcplint/schema"
)

var misplacedKey = &lint.Rule{
	Name:     "settings-misplaced-key",
	Severity: lint.Error,
	Summary:  "a key at the wrong depth, or one that settings no longer have",
	Effect:   shape.KeyIgnored,
	Detail: "`allow`, `deny`, `defaultMode` and the like work only inside `permissions`, the keys of the sandbox only in " +
		"their own object, and Claude Code's variables only in `env`. `allowedTools`, `disallowedTools` and " +
		"`ignorePatterns` are now permission rules.",
	Evidence: lint.Observed,
	Fix: "Moves the value, and joins it with what is there. That is unsafe where it grants something, runs a command " +
		"or ends a guard.",
	Bad: `-- .claude/settings.json --
{"deny": ["WebSearch"]}
`,
	Good: `-- .claude/settings.json --
{"permissions": {"deny": ["WebSearch"]}}
`,
}

var unknownKey = &lint.Rule{
	Name:     "settings-unknown-key",
	Severity: lint.Info,
	Summary:  "a key that Claude Code does not know",
	Effect:   "Claude Code ignores it, unless the key is newer than mcplint's tables",
	Detail: "Keys that start with `//`, `_` or `$` are comments. A newer key, or one for a program of your own, can be " +
		"declared in `.mcplint.yaml`. It is a warning where the key plainly asks something of Claude Code: a list such as " +
		"`blockedCommands`, instructions, a mode, agents or commands, or most keys within `permissions`.",
	Evidence: lint.Observed,
	Bad: `-- .claude/settings.json --
{"projectName": "shop"}
`,
	Good: `-- .claude/settings.json --
{"_projectName": "shop"}
`,
}

// home is the place where a key works.
type home struct {
	keys  []string
	field *schema.Field
}

// isOthersMode recognises a "mode" that is close to "model" by chance: its value is neither a model nor a permission mode.
func isOthersMode(node *doc.Node) bool {
	modes := schema.Find(schema.FindSetting("permissions").Fields, "defaultMode").Values
	return node.Key == "mode" && !claude.IsModel(node.Text, schema.DefaultModel) && !slices.Contains(modes, node.Text)
}

func reportStrangeKey(p *lint.Pass, problem *claude.Problem) {
	node := problem.Node
	if p.File.Hooks.Misplaces(node) {
		return
	}
	if node.Key == schema.DisabledServersKey && node.Parent.Parent == nil {
		p.Report(misplacedKey, node.KeySpan,
			`%q is read only from a project's entry in ~/.claude.json; settings have "disabledMcpjsonServers"`, node.Key)
		return
	}
	if place, found := findHome(node); found && problem.Lost <= schema.LosesSilently {
		reportMisplaced(p, node, place)
		return
	}
	if problem.Code == claude.UnknownKey || isOthersMode(node) {
		unknown := *problem
		unknown.Code = claude.UnknownKey
		if finding, effect := p.ReportProblem(unknownKey, &unknown), reliance(node); effect != "" {
			finding.As(lint.Warning).Costs("%s", effect)
		}
		return
	}
	finding := shape.Report(p, unknownKey, problem)
	switch {
	case problem.Field.NoEffect:
		finding.As(lint.Info).Costs("nothing is lost, because %s has no effect either", problem.Field.Name).WithFix(nil)
	case !p.File.Accepts(node, problem.Field):
		finding.WithFix(nil)
	}
}

func reportMisplaced(p *lint.Pass, node *doc.Node, place home) {
	path := strings.Join(place.keys, ".")
	var finding *lint.Finding
	switch {
	case schema.FormerSetting(node.Key) != nil:
		finding = p.Report(misplacedKey, node.KeySpan, "%q is not a setting; its entries belong in %s", node.Key, path)
	case len(place.keys) == 1:
		finding = p.Report(misplacedKey, node.KeySpan, "%q is read only at the top level", node.Key)
	default:
		finding = p.Report(misplacedKey, node.KeySpan, "%q is read only as %s", node.Key, path)
	}
	switch {
	case !p.File.Accepts(node, place.field) || place.keys[0] == "env" && claude.EnvLimit(p.File, node.Key, claude.EnvText(node)) != "":
	case node.Key == schema.IgnorePatterns:
		finding.UnsafeFix("write them as deny rules for Read", denyReads(p, node, place.keys)...)
	default:
		finding.WithFix(relocate.Value(p, node, relocate.Destination{Path: p.File.Path, Keys: place.keys, Depth: 2}))
		if claude.Widens(node, place.field) || schema.FindSetting(place.keys[0]).Powers().Widens(node.Text) {
			finding.Unsafe()
		}
	}
}

var allPaths struct {
	once sync.Once
	list []string
}

// settingPaths is made on first use, and once for however many unknown keys there are.
func settingPaths() []string {
	allPaths.once.Do(func() { allPaths.list = schema.SettingPaths() })
	return allPaths.list
}

// findHome looks for the place of a key that is unknown where it stands.
func findHome(node *doc.Node) (home, bool) {
	if keys := schema.FormerSetting(node.Key); keys != nil && (node.Parent.Parent == nil || node.Parent.Key == keys[0]) {
		return home{keys, schema.FindSetting(keys...)}, true
	}
	if node.Parent.Parent == nil && schema.FindEnvVar(node.Key) != nil && !node.Is(schema.Object|schema.Array) {
		return home{[]string{"env", node.Key}, schema.FindSetting("env").Item}, true
	}
	// A key within a list's item or a map's value describes that entry, whatever it is called.
	for step := node.Parent; step.Parent != nil; step = step.Parent {
		if !step.IsMember() || step.Parent.Parent != nil && schema.FindSetting(claude.TopLevel(step).Key).IsMap() {
			return home{}, false
		}
	}
	var homes []home
	for _, path := range settingPaths() {
		if path[strings.LastIndexByte(path, '.')+1:] == node.Key {
			keys := strings.Split(path, ".")
			if place := (home{keys, schema.FindSetting(keys...)}); isMeantFor(node, place) {
				homes = append(homes, place)
			}
		}
	}
	if len(homes) == 0 {
		return home{}, false
	}
	own := slices.IndexFunc(homes, func(place home) bool { return place.keys[0] == claude.TopLevel(node).Key })
	return homes[max(own, 0)], true
}

// isMeantFor keeps everyday words, such as "enabled" and "language", from being taken for Claude's keys.
func isMeantFor(node *doc.Node, place home) bool {
	within := claude.TopLevel(node).Key
	switch {
	case place.keys[0] == "permissions" && node.Parent.Parent == nil:
		return true
	case place.field.Type != 0 && !node.Is(place.field.Type):
		return false
	case len(place.keys) == 1:
		return within == "permissions" || node.Key != strings.ToLower(node.Key) || node.Is(schema.Object)
	}
	return node.Key != strings.ToLower(node.Key) || within == place.keys[0]
}

func denyReads(p *lint.Pass, patterns *doc.Node, keys []string) []source.Edit {
	file, rules := p.File.Source, make([]string, len(patterns.Children))
	for i, pattern := range patterns.Children {
		if pattern.Text == "" || strings.ContainsAny(pattern.Text, "!()") {
			return nil
		}
		rules[i] = doc.String("Read(" + pattern.Text + ")")
	}
	list := &source.File{Text: doc.List(file, rules...)}
	switch parent := p.File.Tree.Get(keys[0]); {
	case len(rules) == 0:
		return []source.Edit{doc.Remove(file, patterns)}
	case parent == nil || parent == patterns.Parent && parent.Get(keys[1]) == nil:
		if parent != nil {
			keys = keys[1:]
		}
		return []source.Edit{doc.Rename(patterns, keys[0]), doc.Replace(file, patterns, doc.Nest(file, keys[1:], list.Text))}
	}
	edits, err := doc.MergeAt(file, p.File.Tree, keys, list, doc.ParseJSON(list.Text).Root, 1)
	if err != nil {
		return nil
	}
	return append(edits, doc.Remove(file, patterns))
}
