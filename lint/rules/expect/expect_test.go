package expect_test

import (
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/linttest"
)

func TestFixtures(t *testing.T) { linttest.Fixtures(t, "testdata") }

func TestOneExpectation(t *testing.T) {
	const unmet, needsTest, evaded = "error expectation-unmet", "info expectation-needs-test", "warning expectation-evaded"
	hook := func(event, more string) string {
		return `"hooks": {"` + event +
			`": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "guard"` + more + `}]}]}`
	}
	for _, test := range []struct{ expect, settings, want, says string }{
		{`deny: [Read(.env)]`, `"permissions": {"deny": ["Read(.env)"]}`, "", ""},
		{`deny: [Read(~/.ssh/id_rsa)]`, `"permissions": {"deny": ["Read(~/.ssh/**)"]}`, "", ""},
		{`deny: [Read(.env)]`, ``, unmet, "it is allowed: reading in the working folders needs no rule"},
		{`deny: [Write(.claude/agent-memory/a/MEMORY.md)]`, ``, unmet, "writing an agent's memory needs no rule"},
		{`deny: [Bash(make)]`, ``, unmet, "it is asked about: no rule matches it"},
		{`deny: [Bash(make)]`, `"permissions": {"ask": ["Bash(make *)"]}`, unmet, `"Bash(make *)" in ask decides`},
		{`deny: [Bash(make)]`, `"permissions": {"defaultMode": "dontAsk"}`, "", ""},
		{`deny: ['mcp__db__query({"sql": "drop table users"})']`,
			`"permissions": {"deny": ["mcp__db__query(sql:drop *)"]}`, "", ""},
		{`deny: [mcp__db__query(drop)]`, ``, unmet, "must be a JSON object"},
		{`deny: [bash(make)]`, `"permissions": {"deny": ["Bash"]}`, unmet, "did you mean Bash?"},
		{`ask: [Bash(npm publish)]`, ``, "", ""},
		{`ask: [Bash(npm publish)]`, `"permissions": {"allow": ["Bash(npm *)"]}`, unmet,
			`"Bash(npm *)" in allow decides`},
		{`ask: [Bash(npm publish)]`, `"sandbox": {"enabled": true}`, unmet, "in the sandbox"},
		{`ask: [Bash(npm publish)]`, `"sandbox": {"enabled": true, "excludedCommands": ["npm *"]}`, "", ""},
		{`ask: [Edit(src/a.go)]`, `"permissions": {"defaultMode": "acceptEdits"}`, unmet, "the mode acceptEdits"},
		{`ask: [Agent(Explore)]`, ``, unmet, "Agent needs no approval"},
		{`allow: [Bash(git status)]`, ``, "", ""},
		{`allow: [Bash(npm test)]`, `"permissions": {"defaultMode": "dontAsk"}`, unmet, "the mode dontAsk"},

		{`deny: [Bash(make)]`, hook("PreToolUse", ""), needsTest, ""},
		{`deny: [Bash(make)]`, hook("PermissionRequest", ""), needsTest, ""},
		{`deny: [Bash(make)]`, hook("PostToolUse", ""), unmet, ""},
		{`deny: [Bash(make)]`, hook("PreToolUse", `, "async": true`), unmet, ""},
		{`deny: [Bash(make)]`, hook("PreToolUse", `, "if": "Bash(git *)"`), unmet, ""},
		{`deny: [Read(.env)]`, hook("PreToolUse", ""), unmet, ""},
		{`allow: [Bash(make)]`, `"permissions": {"deny": ["Bash(make)"]}, ` + hook("PreToolUse", ""), unmet,
			"in deny decides"},

		{`deny: [Bash(git push --force origin main)]`,
			`"permissions": {"deny": ["Bash(git push --force *)"], "allow": ["Bash(git push *)"]}`,
			evaded, `"git push -f origin main"`},
		{`deny: [Bash(rm -rf build)]`, `"permissions": {"deny": ["Bash(rm -rf *)"], "allow": ["Bash(rm *)"]}`, evaded,
			`"rm -fr build"`},
		{`deny: [Bash(helm delete --no-hooks web)]`,
			`"permissions": {"deny": ["Bash(helm delete --no-hooks *)"], "allow": ["Bash(helm *)"]}`,
			evaded, `"helm delete web --no-hooks"`},
		{`deny: [Bash(make deploy)]`, `"permissions": {"deny": ["Bash(make deploy)"], "allow": ["Bash(bash -c *)"]}`,
			evaded, "bash -c 'make deploy'"},
		{`deny: [Bash(make deploy)]`,
			`"permissions": {"deny": ["Bash(make deploy)"], "allow": ["Bash(timeout *)"]}`, "", ""},
		{`deny: [Bash(rm -rf build)]`, `"permissions": {"deny": ["Bash(rm -rf *)"]}`, "", ""},
	} {
		t.Run(test.expect, func(t *testing.T) {
			var got, text string
			archive := "-- .mcplint.yaml --\nexpect: {" + test.expect +
				"}\n-- .claude/settings.json --\n{" + test.settings + "}\n"
			for _, finding := range linttest.Lint(t, archive).Findings {
				if strings.HasPrefix(finding.Rule.Name, "expectation-") {
					got, text = got+linttest.Verdict(finding), finding.Message
				}
			}
			if got != test.want || !strings.Contains(text, test.says) {
				t.Errorf("with {%s}: got %q (%s), want %q (%s)", test.settings, got, text, test.want, test.says)
			}
		})
	}
}

func TestANamedSettingsFileIsHeldToThem(t *testing.T) {
	c, options := linttest.New(t,
		"-- .mcplint.yaml --\nexpect: {deny: [Read(.env)]}\n-- .claude/settings.json --\n{}\n-- CLAUDE.md --\n")
	for name, want := range map[string]int{".claude/settings.json": 1, "CLAUDE.md": 0} {
		options.Paths = []string{c.Path(name)}
		if findings := lint.Run(t.Context(), options).Findings; len(findings) != want {
			t.Errorf("%s gets:\n%s", name, c.Describe(findings...))
		}
	}
}

func TestBadEntries(t *testing.T) {
	for text, want := range map[string]string{
		"deny: [Bash(rm:*)]":                  "is a pattern",
		"deny: [git push]":                    "Tool(input)",
		"deny: [Bash(echo a,b)]":              "in quotes if it has a comma",
		"deny:\n    - Bash(echo a: b)":        "put the whole call in quotes",
		"deny: [Read(a)]\n  allow: [Read(a)]": "is also in deny",
		"deny: Read(a)":                       "expected a list",
		"denied: [Read(a)]":                   `unknown key "denied"`,
	} {
		_, options := linttest.New(t, "-- .mcplint.yaml --\nexpect:\n  "+text+"\n")
		if err := lint.Run(t.Context(), options).Err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
