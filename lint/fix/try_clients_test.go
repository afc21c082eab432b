package fix_test

import (
	"testing"

	"mcplint/lint"
	"mcplint/lint/fix"
	"mcplint/lint/linttest"
)

func TestNoFixForOneClientBreaksAnother(t *testing.T) {
	const (
		forClaude = `{"mcpServers": {"a": {"command": "a", "env": {"A_B": "${A_B}"}}}}` + "\n"
		forCursor = `{"mcpServers": {"a": {"command": "a", "env": {"A_B": "${env:A_B}"}}}}` + "\n"
		linked    = "link: .cursor/mcp.json ../.mcp.json\n-- .mcp.json --\n"
	)
	for _, test := range []struct{ archive, want string }{
		{linked + forClaude, "declined: Claude Code reads the same file as .mcp.json"},
		{linked + forCursor, "declined: Cursor reads the same file as .cursor/mcp.json"},
		{"link: .github/mcp.json ../.mcp.json\n-- .mcp.json --\n" + forCursor, "unsafe: "},
		{
			"-- .github/mcp.json --\n" + forClaude + "-- .claude/settings.json --\n" + forClaude,
			"declined: Copilot CLI would no longer read .github/mcp.json",
		},
	} {
		_, options := linttest.New(t, test.archive)
		session := lint.Open(t.Context(), options)
		fixes := fix.Try(t.Context(), session, session.Result().Findings)
		if len(fixes) != 1 || verdictOf(fixes[0]) != test.want {
			t.Errorf("%s\ngot %+v, want one fix that is %s", test.archive, fixes, test.want)
		}
	}
}
