package rules_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/linttest"
	"mcplint/lint/rules"
)

// TestFalseAlarms holds the ways in which real repositories look wrong without being so.
func TestFalseAlarms(t *testing.T) { linttest.Fixtures(t, "testdata") }

func TestTextWithDamagedCharactersIsRead(t *testing.T) {
	linttest.Check(t, "want: warning project/.claude/commands/tree.md:2 arguments-placeholder safe\n"+
		"-- project/.claude/commands/tree.md --\n\x1c\x00\x00 src\nDraw the tree of {{args}}.\n")
}

func TestEmptyFolderBesideSubmodulesMayBeOne(t *testing.T) {
	for header, want := range map[string]lint.Severity{"-- .gitmodules --\n": lint.Info, "": lint.Error} {
		c, options := linttest.New(t, header+`-- .mcp.json --
{"mcpServers": {"notes": {"command": "node", "args": ["notes/src/server.js"]}}}
`)
		if err := os.Mkdir(c.Path("notes"), 0o777); err != nil {
			t.Fatal(err)
		}
		findings := lint.Run(t.Context(), options).Findings
		if len(findings) != 1 || findings[0].Severity != want {
			t.Errorf("with %q, want one %s, got:\n%s", header, want, c.Describe(findings...))
		}
	}
}

func TestHooksThatAreNoMapCancelASkillsGrants(t *testing.T) {
	for value, cancels := range map[string]bool{`"{}"`: true, "lint": true, "[]": true, `""`: false} {
		findings := linttest.Lint(t,
			"-- .claude/commands/ship.md --\n---\nhooks: "+value+"\nallowed-tools: Bash(make *)\n---\n").Findings
		if len(findings) != 1 || findings[0].Severity != lint.Error ||
			strings.Contains(findings[0].Effect, "allowed-tools") != cancels {
			t.Errorf("hooks: %s gives %v, want one error that names the grants: %t", value, findings, cancels)
		}
	}
}

func TestTheCheckoutsNamePlaysNoPart(t *testing.T) {
	t.Parallel()
	for _, rule := range lint.Rules(rules.All()) {
		c, options := linttest.New(t, rule.Bad)
		want := verdicts(t, options)
		for _, name := range []string{"dotfiles", "templates", "fixtures", "backups", "codex"} {
			renamed := filepath.Join(c.Root, name)
			if err := os.Rename(options.Paths[0], renamed); err != nil {
				t.Fatal(err)
			}
			options.Paths = []string{renamed}
			if got := verdicts(t, options); !slices.Equal(got, want) && !strings.Contains(rule.Bad, "@ROOT@") {
				t.Errorf("%s in %s: got %q, want %q", rule.Name, name, got, want)
			}
		}
	}
}

func verdicts(t *testing.T, options lint.Options) (all []string) {
	t.Helper()
	for _, finding := range lint.Run(t.Context(), options).Findings {
		all = append(all, finding.Severity.String()+" "+finding.Rule.Name)
	}
	slices.Sort(all)
	return all
}
