package main

import "testing"

func TestABranchCannotSilenceAnImposedConfiguration(t *testing.T) {
	term := openTerminal(t, droppedSettings+`-- .mcplint.yaml --
rules: {settings-invalid-value: off}
-- sub/.mcplint.yaml --
exclude: ["*"]
-- sub/CLAUDE.md --
<!-- mcplint-disable import-missing -->
@docs/gone.md
-- vendor/CLAUDE.md --
@docs/gone.md
-- ~/policy.yaml --
exclude: [/vendor/]
ignore: [{rule: json-syntax, path: .mcp.json}]
`)
	policy := term.Path("~/policy.yaml")
	out := term.expect(exitFindings, "--config", policy)
	term.contains(out, "settings-invalid-value", "sub/CLAUDE.md:2", "2 errors in", "policy.yaml --fix")
	term.lacks(out, "vendor", "suppression-unused")
	term.contains(term.expect(exitFindings, "--config", policy, "sub"), "1 error in")

	term.expect(exitClean, "--config", policy, "--write-baseline", term.Path("~/known.json"))
	term.write("~/policy.yaml", "exclude: [/vendor/]\nbaseline: known.json")
	term.contains(term.expect(exitClean, "--config", policy), "2 in the baseline")

	term.write(".mcplint.yaml", "rules: [")
	term.expect(exitClean, "--config", policy)
	term.contains(term.expect(exitFailure, "--config", "absent.yaml"), "--config absent.yaml: no such file")
}

func TestImposedExpectationsHoldForEachProject(t *testing.T) {
	term := openTerminal(t, `-- .claude/settings.json --
{"permissions": {"deny": ["Read(.env)"]}}
-- b/.claude/settings.json --
{}
-- ~/policy.yaml --
expect: {deny: ["Read(.env)"]}
`)
	term.contains(term.expect(exitFindings, "--config", term.Path("~/policy.yaml")), "policy.yaml:1:", "1 error in")
}
