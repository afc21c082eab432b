package hooks

import (
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/doc"
	"mcplint/lint/rules/script"
	"mcplint/lint/rules/shape"
	"mcplint/schema"
)

const (
	runsShell  = withCommand + `"bash \"$CLAUDE_PROJECT_DIR\"/guard.sh"` + endCommand + "-- guard.sh --\n"
	runsPython = withCommand + `"python3 \"$CLAUDE_PROJECT_DIR\"/guard.py"` + endCommand + "-- guard.py --\nimport json, sys\n"
)

var scriptInvalid = &lint.Rule{
	Name:     "hook-script-invalid",
	Severity: lint.Error,
	Summary:  "a hook's script cannot run as it is written",
	Effect:   "the hook fails",
	Detail: "It covers syntax errors, the markers of a merge conflict, `require` in an ES module and `import` in a CommonJS " +
		"one, and a few names that are never defined, such as `true` in Python. A shell variable that is set only in " +
		"another case is a warning.",
	Evidence: lint.Observed,
	Fix:      "Writes a variable in its right case.",
	Bad:      runsPython + "print(json.dumps({'continue': true}))\n",
	Good:     runsPython + "print(json.dumps({'continue': True}))\n",
}

var streamDevice = &lint.Rule{
	Name:     "hook-stream-device",
	Severity: lint.Warning,
	Summary:  "a hook opens one of its own streams by a path such as /dev/stdin",
	Effect:   "Claude Code gives a hook sockets, which Linux cannot open by these paths, so that step fails",
	Detail:   "Read descriptor 0, as `cat` and `readFileSync(0)` do, and write with `>&2`. It is reported when the target system is Linux.",
	Evidence: lint.Observed,
	Bad:      runsShell + "event=$(cat /dev/stdin)\n",
	Good:     runsShell + "event=$(cat)\n",
}

// checkCode reports what keeps a script from running, and returns false if it then does nothing that could be judged.
func (h *followedHook) checkCode() (runs bool) {
	onLinux := h.pass.Target.OS == schema.Linux
	if note := h.facts.Note(hookscript.Crash, hookscript.ShellCrash); note != nil {
		status := "1"
		if note.Kind == hookscript.ShellCrash {
			status = "2"
		}
		h.report(scriptInvalid, note.Place, "%s", note.Text).Costs("%s", h.hook.Site.HookCost(status))
		return false
	}
	if note := h.facts.Note(hookscript.WrongCase); note != nil {
		name := variableName(written(note.Place))
		finding := h.report(scriptInvalid, note.Place, "uses %s, but the variable is %s", doc.Quote(name), doc.Quote(note.Text))
		h.fix(finding.As(lint.Warning).Costs("names are case-sensitive, so it is always empty"),
			"write "+note.Text, replacement(note.Place, name, note.Text))
	}
	if note := h.facts.Note(hookscript.Bashism); note != nil && onLinux {
		h.report(script.Bashism, note.Place, "uses bash's own %s, but is run by /bin/sh", doc.Quote(note.Text)).
			Costs("where /bin/sh is dash, as on Debian and Ubuntu, that part of the script fails")
	}
	if note := h.facts.Note(hookscript.Device); note != nil && onLinux {
		h.report(streamDevice, note.Place, "opens %s", note.Text)
	}
	if note := h.facts.Note(hookscript.Unread); note != nil {
		h.report(shape.LimitExceeded, note.Place, "%s", note.Text).As(lint.Info).
			Costs("mcplint checks that it can be started, but not what it does")
	}
	return true
}

func variableName(written string) string { return strings.Trim(written, `${}"'`) }
