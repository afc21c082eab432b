package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"mcplint/lint/linttest"
)

func TestWhatIsPastALimitIsNamed(t *testing.T) {
	hook := func(matcher, command string) string {
		return "want: warning .claude/settings.json:1 limit-exceeded\n-- .claude/settings.json --\n" +
			fmt.Sprintf(`{"hooks": {"PreToolUse": [{"matcher": %q, "hooks": [{"type": "command", "command": %q}]}]}}`, matcher, command) + "\n"
	}
	for name, archive := range map[string]string{
		"a long command":            hook("Bash", "./absent.sh"+strings.Repeat(" a", 40_000)),
		"a late script":             hook("Bash", strings.Repeat("/opt/a.sh; ", 100)+"./absent.sh"),
		"a long pattern":            hook("^(Bash"+strings.Repeat("|Edit", 1000)+")$", "date"),
		"a pattern that backtracks": hook(`Edit|Q?(((\w*)*)*)*\d`, "date"),
		"many mentions": "want: info CLAUDE.md:1 memory-long\nwant: warning CLAUDE.md:2 limit-exceeded\n-- CLAUDE.md --\n" +
			strings.Repeat("@me ", 20_000) + "\n@docs/absent.md\n",
	} {
		t.Run(name, func(t *testing.T) { linttest.Check(t, archive) })
	}
}
