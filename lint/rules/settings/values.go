package settings

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/rules/shape"
	"mcplint/schema"
)

var invalidValue = &lint.Rule{
	Name:     "settings-invalid-value",
	Severity: lint.Error,
	Summary:  "one bad value makes Claude Code drop a whole settings file",
	Effect:   "Claude Code drops the whole file, deny rules and hooks included",
	Detail: "For most keys a wrong type, a value outside the allowed ones or a missing required field fails the whole " +
		"file. So does `null`, but in a few switches. `claude -p` then runs without the file and prints nothing. " +
		"A managed file loses only the top-level key.",
	Evidence: lint.Observed + "; documented for managed files",
	Fix: "Unquotes a number or a boolean, puts a string in a list, wraps a command in its object, adds the missing " +
		"`type`, writes `\"disable\"` for `true`, or removes a `null`.",
	Bad: `-- .claude/settings.json --
{"cleanupPeriodDays": "30", "permissions": {"deny": ["Read(./.env)"]}}
`,
	Good: `-- .claude/settings.json --
{"cleanupPeriodDays": 30, "permissions": {"deny": ["Read(./.env)"]}}
`,
}

var ignoredValue = &lint.Rule{
	Name:     "settings-ignored-value",
	Severity: lint.Error,
	Summary:  "a bad value that costs only its own key or entry",
	Effect:   "Claude Code ignores the value and uses the default",
	Detail:   "The rest of the file loads. For most of these keys not even `claude doctor` says anything.",
	Evidence: lint.Observed,
	Fix:      "Writes the nearest allowed value, or the same value in the right type.",
	Bad: `-- .claude/settings.json --
{"effortLevel": "max"}
`,
	Good: `-- .claude/settings.json --
{"effortLevel": "xhigh"}
`,
}

var needsNewerVersion = &lint.Rule{
	Name:     "settings-needs-newer-version",
	Severity: lint.Error,
	Summary:  "a key or value that the target release does not know yet",
	Effect:   "that release ignores the key",
	Detail: "It is reported only for a release chosen with `--claude-version` or in `.mcplint.yaml`. A key that is too " +
		"new is ignored. A newer form of a value, such as a boolean `attribution`, the mode `manual` or a " +
		"`$schema` other than the published one, drops the whole file.",
	Evidence: "observed on 2.1.150 and 2.1.240; first releases of keys are documented",
	Fix:      "Writes the form that every release takes.",
	Bad: `flags: --claude-version 2.1.150
-- .claude/settings.json --
{"attribution": false}
`,
	Good: `flags: --claude-version 2.1.150
-- .claude/settings.json --
{"attribution": {"commit": "", "pr": ""}}
`,
}

func checkValues(p *lint.Pass) {
	view := p.File.Settings
	for _, fault := range view.Faults {
		switch fault.Kind {
		case claude.UnknownKey, claude.MisspeltKey:
			reportStrangeKey(p, fault)
		case claude.WrongScope:
			reportWrongScope(p, fault)
		case claude.DeprecatedKey:
			reportDeprecated(p, fault)
		case claude.TooNew:
			shape.Report(p, needsNewerVersion, fault)
		default:
			finding := shape.Report(p, ruleOf(fault.Loss), fault)
			sayLoss(finding, fault.Node, fault.Loss)
			mend(finding, fault)
			if revives(p.File, fault) {
				finding.Unsafe()
			}
		}
	}
	for _, refusal := range view.Refusals {
		reportRefusal(p, refusal)
	}
	for _, node := range view.Barred {
		reportBarred(p, node)
	}
}

// revives reports whether mending a value of a file that loads brings back a key with power.
func revives(file *claude.File, fault claude.Fault) bool {
	top := claude.TopLevel(fault.Node)
	switch {
	case fault.Loss == schema.LosesFile && file.Scope != schema.Managed:
		return false
	case fault.Loss == schema.LosesFile:
		return claude.Widens(top, file.FieldOf(top))
	}
	for node := fault.Node; node.Parent != nil; node = node.Parent {
		if file.FieldOf(node).Powers().Widens(node.Text) {
			return true
		}
	}
	return false
}

func ruleOf(loss schema.Loss) *lint.Rule {
	if loss == schema.LosesFile {
		return invalidValue
	}
	return ignoredValue
}

func sayLoss(finding *lint.Finding, node *doc.Node, loss schema.Loss) {
	switch {
	case loss == schema.LosesFile && finding.File.Scope == schema.Managed:
		finding.Costs("Claude Code ignores all of %s in this managed file", claude.TopLevel(node).Key)
	case loss == schema.LosesFile:
		finding.DropsFile()
	case loss == schema.LosesKey && node.Parent.Parent != nil:
		finding.Costs("Claude Code ignores this entry of %s", claude.TopLevel(node).Key)
	}
}

func reportRefusal(p *lint.Pass, refusal claude.Refusal) {
	node, rule := refusal.Node, ruleOf(refusal.Loss)
	if refusal.Newer != nil {
		rule = needsNewerVersion
	}
	span := node.Span
	if node.Is(schema.Object | schema.Array) {
		span = node.Head()
	}
	finding := p.Report(rule, span, "%s %s", shape.Name(node), refusal.Problem)
	sayLoss(finding, node, refusal.Loss)
	if refusal.Newer != nil {
		older := refusal.Newer.Older(node.Text)
		finding.EditFix("write "+older, !schema.IsCommentKey(node.Key), doc.Replace(p.File.Source, node, older))
	}
}

// mend adds the fixes that only settings have.
func mend(finding *lint.Finding, fault claude.Fault) {
	node, field, file := fault.Node, fault.Field, finding.File.Source
	disables := slices.Equal(field.Values, []string{"disable"})
	switch {
	case fault.Kind == claude.MissingKey:
	case node.Str() != "" && schema.Find(field.Fields, "type") != nil && schema.Find(field.Fields, "command") != nil:
		finding.SafeFix("wrap it in a command object", doc.Wrap(node, `{"type": "command", "command": `, "}")...)
	case disables && node.IsFalse():
		shape.OfferRemoval(finding, node)
	case disables && node.Str() == "true":
		finding.SafeFix(`write "disable"`, doc.SetString(node, "disable"))
	case node.Str() == "max" && slices.Contains(field.Values, "xhigh"):
		finding.UnsafeFix(`write "xhigh", the highest level that can be saved`, doc.SetString(node, "xhigh"))
	case field.Name == "enabledPlugins" && node.Is(schema.Array) && len(node.Strings()) == len(node.Children):
		members := make([]string, len(node.Children))
		for i, plugin := range node.Children {
			members[i] = doc.String(plugin.Text) + ": true"
		}
		finding.SafeFix("turn the list into an object", doc.Replace(file, node, "{"+strings.Join(slices.Compact(members), ", ")+"}"))
	}
}
