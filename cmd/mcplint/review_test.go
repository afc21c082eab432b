package main

import "testing"

func TestReviewFailsOnAWiderChangeOrANewFinding(t *testing.T) {
	const old = `{"permissions": {"deny": ["WebSearch"]}, "effortLevel": "extreme"}`
	term := openTerminal(t, "-- .claude/settings.json --\n"+old+"\n-- ~/old/.claude/settings.json --\n"+old+"\n")
	review := func(status int, flags ...string) string {
		return term.expect(status, append([]string{"review", term.Path("~/old")}, flags...)...)
	}
	term.contains(review(exitClean, "--format", "json"), `"changes": []`, `"findings": []`)
	term.write(".claude/settings.json", `{"permissions": {"deny": ["WebSearch", "WebFetch"]}}`)
	term.contains(review(exitClean), "0 wider", "1 narrower")
	term.write(".claude/settings.json", `{"permissions": {"deny": ["WebSearch"]}, "cleanupPeriodDayz": 1}`)
	term.contains(review(exitFindings), "key-misspelt", "1 new finding")
	term.write(".claude/settings.json", "{}")
	term.contains(review(exitFindings, "--format", "markdown"), "### Wider: permissions")
	review(exitClean, "--fail-on", "never")
	term.contains(term.expect(exitFailure, "review", "./nowhere"), "is no folder")
}
