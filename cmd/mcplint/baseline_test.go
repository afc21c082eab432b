package main

import "testing"

func TestOnlyABaselineIsWrittenOver(t *testing.T) {
	term := openTerminal(t, droppedSettings)
	for _, text := range []string{
		`{"version": 1, "skills": {}}`, `{"version": 1}`, `{"version": 1, "findings": [{"id": 7}]}`,
		`{"version": 1, "findings": [], "notes": "mine"}`, `{"version": 1, "findings": [{"rule": "a", "path": "b"}]}`,
	} {
		term.write("other.json", text)
		term.contains(term.expect(exitFailure, "--write-baseline", "other.json"), "no baseline")
	}
	term.write("other.json", `{"version": 1, "findings": []}`)
	term.expect(exitClean, "--write-baseline", "other.json")
	term.expect(exitClean, "--write-baseline", "other.json")
}

func TestABaselineHidesNothingGraver(t *testing.T) {
	const mild, grave = `{"mcpServers": {}}`, `{"mcpServers": {"db": {"command": "x"}}}`
	term := openTerminal(t, settingsFile+mild)
	term.expect(exitClean, "--write-baseline", "known.json")
	term.write(".claude/settings.json", grave)
	term.expect(exitFindings, "--baseline", "known.json")

	term.expect(exitClean, "--write-baseline", "known.json")
	term.write(".claude/settings.json", mild)
	term.expect(exitClean, "--baseline", "known.json", "--fail-on", "info")
}

func TestTheConfigurationNamesTheBaseline(t *testing.T) {
	term := openTerminal(t, droppedSettings+"-- .mcplint.yaml --\nbaseline: ci/known.json\n-- ci/empty.json --\n"+
		`{"version": 1, "findings": []}`)
	term.contains(term.expect(exitFailure), ".mcplint.yaml:1:11", "write it with --write-baseline")
	term.expect(exitClean, "--write-baseline", "ci/known.json")
	term.contains(term.expect(exitClean), "1 in the baseline")
	term.lacks(term.expect(exitClean, "--fix"), "Fixed")
	term.expect(exitClean, ".claude/settings.json")
	term.expect(exitFindings, "--baseline", "ci/empty.json")
	term.contains(term.expect(exitFindings, "--no-baseline"), "(mcplint --no-baseline --fix)")

	term.write("ci/known.json", "{\n<<<<<<< HEAD\n")
	term.contains(term.expect(exitFailure), "not JSON at line 2")

	term.expect(exitClean, "--write-baseline", term.Path("~/known.json"))
	term.write(".mcplint.yaml", "baseline: ../home/known.json")
	term.contains(term.expect(exitFailure), "outside the repository")
}

func TestAPartialRunKeepsTheRestOfTheBaseline(t *testing.T) {
	term := openTerminal(t, droppedSettings+"-- sub/.mcp.json --\n{\n")
	term.expect(exitClean, "--write-baseline", "known.json")
	for _, part := range [][]string{{"sub"}, {"--only", "memory-long"}, {"--disable", "json-syntax"}} {
		term.expect(exitClean, append(part, "--write-baseline", "known.json")...)
		term.contains(term.expect(exitClean, "--baseline", "known.json"), "2 in the baseline")
	}
	term.write("sub/.mcp.json", `{"mcpServers": {}}`)
	term.expect(exitClean, "sub", "--write-baseline", "known.json")
	term.write("sub/.mcp.json", "{\n")
	term.contains(term.expect(exitFindings, "--baseline", "known.json"), "json-syntax", "1 in the baseline")
}
