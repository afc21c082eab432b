package permissions

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
)

var allowAnyCommand = &lint.Rule{
	Name:     "permission-allow-any-command",
	Severity: lint.Warning,
	Habit:    true,
	Summary:  "an allow rule lets any code run",
	Effect:   anyCodeRuns + forEveryone,
	Detail: "Reported are the whole of `Bash`, a leading `*`, and a wildcard right after a shell or an interpreter " +
		"(also with `-c` or `-e`), a wrapper such as `timeout`, `env` or `sudo`, or a runner of any package such as " +
		"`npx` and `uv run`. So is `eval`, which no rule approves. Tools with a job of their own, such as `npm` and " +
		"`make`, are not. It is `info` where the list is open by choice: outside the project's " +
		"shared file, in dotfiles, with the sandbox or `bypassPermissions`, beside all of `Edit` and `Write`, and for " +
		"an interpreter in a list of ten rules or more.",
	Evidence: lint.Observed,
	Bad: `-- .claude/settings.json --
{"permissions": {"allow": ["Bash(python *)"]}}
`,
	Good: `-- .claude/settings.json --
{"permissions": {"allow": ["Bash(python -m pytest *)"]}}
`,
}

const anyCodeRuns = "Claude runs any code without a prompt"

func (l *list) anyCommandFault(r *permission.Rule) *fault {
	content := strings.TrimSpace(r.Content)
	switch launcher, language := r.OpenLauncher(); {
	case launcher != "":
		return l.anyCodeFault(r, language != "" && len(l.entries) >= minToolbox,
			"allows whatever "+launcher+" is given to run")
	case content == "" || content[0] == '*' && strings.Trim(content, "* ") == "":
		return l.anyCodeFault(r, false, "allows every command")
	case content[0] == '*':
		return l.anyCodeFault(r, false, "starts with *, so it allows any program")
	case content == "eval *", content == "eval:*", content == "eval*":
		return l.anyCodeFault(r, false, "tries to allow whatever eval is given to run").
			costs("Claude Code asks about eval all the same")
	}
	return nil
}

// anyCodeFault is the fault of a rule that lets any code run. It is info where that is clearly the author's choice.
func (l *list) anyCodeFault(r *permission.Rule, isChosen bool, what string) *fault {
	f := faultIn(r, allowAnyCommand, "%s", what)
	asksNothing := l.File.Setting("sandbox", "enabled").IsTrue() || l.writtenMode() == "bypassPermissions"
	switch {
	case !l.File.Scope.Shared(), l.File.IsInDotfiles(l.FS):
		f.as(lint.Info).costs(anyCodeRuns)
	case isChosen, asksNothing, l.allowsAll("Edit") && l.allowsAll("Write"):
		f.as(lint.Info)
	}
	return f
}

// minToolbox is the length from which a list names all that its team runs, its interpreters too.
const minToolbox = 10

// allowsAll reports whether the list is written to allow every call of a tool.
func (l *list) allowsAll(tool string) bool {
	return slices.ContainsFunc(l.entries, func(entry claude.PermissionRule) bool {
		return entry.Name == tool && strings.Trim(entry.Content, "*/") == ""
	})
}

// gradeAnyCodeFindings lowers all these findings to info if one rule allows any code on purpose: narrowing the others
// would gain nothing.
func (l *list) gradeAnyCodeFindings() {
	isInfo := func(finding *lint.Finding) bool { return finding.Severity == lint.Info }
	if !slices.ContainsFunc(l.anyCodeFindings, isInfo) {
		return
	}
	for _, finding := range l.anyCodeFindings {
		finding.As(lint.Info)
	}
}
