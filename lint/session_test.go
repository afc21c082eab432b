package lint_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

const faulty = `-- .claude/settings.json --
{"effortLevel": "max", "permissions": {"deny": ["bash(a)", "bash(b)"]}}
`

func TestConfiguration(t *testing.T) {
	const effort, rules = "want: error .claude/settings.json settings-ignored-value\n", "want: error .claude/settings.json permission-unknown-tool safe\n"
	for name, c := range map[string]struct{ wants, config string }{
		"off": {effort, "rules:\n  permission-unknown-tool: off"},
		"severity": {effort + "want: warning .claude/settings.json permission-unknown-tool safe\n",
			"rules: {permission-unknown-tool: warning}"},
		"exclude":  {"want: clean\n", "exclude: [.claude/]"},
		"override": {rules, "overrides:\n  - paths: ['.claude\\*.json']\n    rules: {settings-ignored-value: off}"},
		"other":    {effort + rules, "overrides:\n  - paths: [docs/]\n    rules: {settings-ignored-value: off}"},
		"pointer":  {effort, "ignore:\n  - {rule: permission-unknown-tool, path: .claude/settings.json, pointer: /permissions}"},
		"one item": {effort + rules,
			"ignore:\n  - {rule: permission-unknown-tool, path: .claude/settings.json, pointer: /permissions/deny/0}"},
		"stale": {effort + rules + "want: warning .mcplint.yaml:2 suppression-unused\n",
			"ignore:\n  - {rule: permission-unknown-tool, path: .claude/settings.json, pointer: /permission}"},
	} {
		t.Run(name, func(t *testing.T) { linttest.Check(t, c.wants+faulty+"-- .mcplint.yaml --\n"+c.config) })
	}
}

func TestNearestConfigurationSetsTheTarget(t *testing.T) {
	linttest.Check(t, `want: error old/.claude/settings.json settings-needs-newer-version safe
-- .mcplint.yaml --
known: {keys: [modl]}
-- .claude/settings.json --
{"attribution": false, "modl": 1}
-- old/.mcplint.yaml --
claude-version: 2.1.150
-- old/.claude/settings.json --
{"attribution": false}
`)
}

func TestBadConfiguration(t *testing.T) {
	for text, want := range map[string]string{
		"rules:\n  json-sintax: off": `2:3: unknown rule "json-sintax"; the nearest is "json-syntax"`,
		"exlude: [a]":                `1:1: unknown key "exlude"; the nearest is "exclude"`,
		"rules: {json-syntax: loud}": "a severity is",
		"version: 2\nnew: 1":         "needs a newer mcplint",
		"os: plan9":                  "1:5:",
		"ignore:\n  - path: a":       `no "rule"`,
		"exclude: [a":                ".mcplint.yaml:",
		"- a":                        "expected an object",
	} {
		_, options := linttest.New(t, "-- .mcplint.yaml --\n"+text)
		err := lint.Run(t.Context(), options).Err
		if !errors.As(err, new(*config.Fault)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestComments(t *testing.T) {
	linttest.Check(t, "want: error CLAUDE.md:4 import-missing\nwant: warning CLAUDE.md:6 suppression-unused\n"+
		`-- CLAUDE.md --
<!-- mcplint-disable-next-line import-missing -- made by the build -->
@docs/a.md

@docs/b.md

<!-- mcplint-disable import-too-deep -->
Write `+"`<!-- mcplint-disable import-missing -->`"+` to silence it.
`)
}

func TestAPanicHidesNoOtherFinding(t *testing.T) {
	_, options := linttest.New(t, faulty)
	broken := lint.Check{Kinds: discover.Settings, File: func(*lint.Pass) { panic("boom") }}
	options.Subjects = append([]lint.Subject{{Checks: []lint.Check{broken}}}, options.Subjects...)
	result := lint.Run(t.Context(), options)
	if !errors.As(result.Err, new(*lint.InternalError)) || len(result.Findings) != 3 {
		t.Errorf("got %d findings and %v", len(result.Findings), result.Err != nil)
	}
}

func TestMessagesHideTheSecretsOfTheirFile(t *testing.T) {
	value := strings.Repeat("h7Kq2", 30)
	_, options := linttest.New(t, "-- .claude/settings.json --\n"+`{"env": {"API_TOKEN": "`+value+`"}}`)
	rule := &lint.Rule{Name: "quote", Severity: lint.Error}
	options.Subjects = []lint.Subject{{Checks: []lint.Check{{Kinds: discover.Settings, File: func(p *lint.Pass) {
		node := p.File.Tree.Get("env", "API_TOKEN")
		p.Report(rule, node.Span, "it is %s", node.Describe()).Costs("%s is sent", node.Text)
	}}}}}
	finding := lint.Run(t.Context(), options).Findings[0]
	if strings.Contains(finding.Message+finding.Effect, "h7Kq2") {
		t.Errorf("got %q and %q", finding.Message, finding.Effect)
	}
}

func TestUpdateFollowsOtherFiles(t *testing.T) {
	c, options := linttest.New(t, `-- .claude/settings.json --
{"model": "opus"}
-- .claude/settings.local.json --
{}
`)
	overlay := source.NewOverlay(options.FS)
	options.FS = overlay
	session := lint.Open(t.Context(), options)
	shared, local := c.Path(".claude/settings.json"), c.Path(".claude/settings.local.json")
	for _, edit := range []struct {
		text string
		want int
	}{{`{"model": "haiku"}`, 1}, {`{"model": `, 0}} {
		overlay.Put(&source.File{Path: local, Text: edit.text})
		changed := session.Update(t.Context(), local)
		if !slices.Contains(changed, shared) || len(session.Findings(shared)) != edit.want {
			t.Errorf("after %s: changed %v, findings:\n%s", edit.text, changed, c.Describe(session.Findings(shared)...))
		}
	}
}

func TestUpdateFollowsAnInstallersLock(t *testing.T) {
	c, options := linttest.New(t, `-- skills-lock.json --
{"skills": {"ship": {}}}
-- .claude/skills/ship/SKILL.md --
Ship it.
`)
	overlay := source.NewOverlay(options.FS)
	options.FS = overlay
	session := lint.Open(t.Context(), options)
	lock, skill := c.Path("skills-lock.json"), c.Path(".claude/skills/ship/SKILL.md")
	before := session.Findings(skill)[0].Severity
	overlay.Put(&source.File{Path: lock, Text: `{"skills": {}}`})
	session.Update(t.Context(), lock)
	if after := session.Findings(skill)[0].Severity; before != lint.Info || after != lint.Warning {
		t.Errorf("the finding went from %s to %s", before, after)
	}
}
