package script

// The parts that the rules' examples share.
const (
	withCommand = "-- .claude/settings.json --\n" + `{"hooks": {"PreToolUse": [{"hooks": [` + "\n  " +
		`{"type": "command", "command": `
	endCommand = "}\n]}]}}\n"

	guardMode  = "exec: .claude/hooks/guard.sh\n"
	guardFile  = "-- .claude/hooks/guard.sh --\n#!/bin/sh\nmake lint\n"
	runsGuard  = withCommand + `"\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh"` + endCommand + guardFile
	goodScript = guardMode + runsGuard
)
