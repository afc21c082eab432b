package hooks

import (
	"mcplint/lint"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/rules/script"
	"mcplint/schema"
)

const (
	runsShell  = withCommand + `"bash \"$CLAUDE_PROJECT_DIR\"/guard.sh"` + endCommand + "-- guard.sh --\n"
	runsPython = withCommand + `"python3 \"$CLAUDE_PROJECT_DIR\"/guard.py"` + endCommand +
		"-- guard.py --\nimport json, sys\n"
)

var streamDevice = &lint.Rule{
	Name:     "hook-stream-device",
	Severity: lint.Warning,
	Summary:  "a hook opens one of its own streams by a path such as /dev/stdin",
	Effect:   "Claude Code gives a hook sockets, which Linux cannot open by these paths, so that step fails",
	Detail: "Read descriptor 0, as `cat` and `readFileSync(0)` do, and write with `>&2`. It is " +
		"reported when the target system is Linux.",
	Evidence: lint.Observed,
	Bad:      runsShell + "event=$(cat /dev/stdin)\n",
	Good:     runsShell + "event=$(cat)\n",
}

// checkCode reports what keeps a script from running. It returns false if there is then nothing more to check.
func (h *analyzedHook) checkCode() (runs bool) {
	if !h.CheckCode(h.facts) {
		return false
	}
	if note := h.facts.Note(hookscript.Device); note != nil && h.pass.Target.OS == schema.Linux {
		h.Report(streamDevice, note.Location, "opens %s", note.Text)
	}
	if note := h.facts.Note(hookscript.EndsOnNoMatch); note != nil {
		h.Report(script.Invalid, note.Location,
			`tests whether $%s is empty, but "set -e" ends it when grep finds nothing`,
			note.Text).As(lint.Warning).Costs("the hook then fails with the status 1, and skips all that follows")
	}
	return true
}
