package fix_test

import (
	"strings"
	"testing"

	"mcplint/lint/fix"
	"mcplint/lint/linttest"
)

func TestAnIgnoreEntryStaysWithItsValue(t *testing.T) {
	const settings, skill = "-- .claude/settings.json --\n", "-- .claude/skills/a/SKILL.md --\n---\ndescription: Ships.\n"
	hooks := func(handlers string) string { return settings + `{"hooks": {"Stop": [{"hooks": [` + handlers + `]}]}}` }
	for name, c := range map[string]struct{ before, after, stands string }{
		"an item": {settings + `{"permissions": {"deny": ["bash(a)"]}}`,
			settings + `{"permissions": {"deny": ["bash(b)", "bash(a)"]}}`, "bash(b)"},
		"within an item": {hooks(`{"type": "command", "command": "./a.sh"}`),
			hooks(`{"type": "command", "command": "./b.sh"}, {"type": "command", "command": "./a.sh"}`), "b.sh"},
		"an object":    {hooks(`{"command": "a"}`), hooks(`{"command": "b"}, {"command": "a"}`), `"b"`},
		"front matter": {skill + "effort: most\n---\n", skill + "context: spoon\neffort: most\n---\n", "spoon"},
		"a secret": {settings + `{"env": {"A_TOKEN": "n0t-4-r34l-0ne"}}`,
			settings + `{"env": {"B_TOKEN": "n0t-4-r34l-tw0", "A_TOKEN": "n0t-4-r34l-0ne"}}`, "tw0"},
	} {
		t.Run(name, func(t *testing.T) {
			entry := fix.Ignore(linttest.Lint(t, c.before).Findings[0]).Changes[0].Text
			findings := linttest.Lint(t, "-- .mcplint.yaml --\n"+entry+c.after).Findings
			if len(findings) != 1 || !strings.Contains(findings[0].Span.In(findings[0].Source.Text), c.stands) {
				t.Errorf("%d findings stand beside %s", len(findings), entry)
			}
			if strings.Contains(entry, "r34l") {
				t.Errorf("a secret is in %s", entry)
			}
		})
	}
}
