package permissions

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/source"
	"mcplint/schema"
)

var allowAnyCommand = &lint.Rule{
	Name:     "permission-allow-any-command",
	Severity: lint.Warning,
	Summary:  "an allow rule lets any code run",
	Effect:   anyCodeRuns + forEveryone,
	Detail: "Reported are the whole of `Bash`, a leading `*`, and a wildcard right after a shell or an interpreter " +
		"(also with `-c` or `-e`), a wrapper such as `timeout`, `env` or `sudo`, or a runner of any package such as " +
		"`npx` and `uv run`. So is `eval`, which no rule approves. Tools with a job of their own, such as `npm` and " +
		"`make`, are not. A list gets one warning. It is `info` where the list is open by choice: outside the project's " +
		"shared file, in dotfiles, with the sandbox or `bypassPermissions`, for the interpreter of the project's own " +
		"language, and for the whole of `Bash` beside rules or hooks that stop some commands.",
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
	switch launcher, manifests := r.OpenLauncher(); {
	case launcher != "":
		isOwnLanguage := slices.ContainsFunc(manifests, func(name string) bool {
			return source.Exists(l.FS, filepath.Join(l.Root.Dir, name))
		})
		return l.opening(r, isOwnLanguage, "allows whatever "+launcher+" is given to run")
	case content == "" || content[0] == '*' && strings.Trim(content, "* ") == "":
		return l.opening(r, l.guardsCommands(), "allows every command")
	case content[0] == '*':
		return l.opening(r, false, "starts with *, so it allows any program")
	case content == "eval *", content == "eval:*", content == "eval*":
		return l.opening(r, false, "tries to allow whatever eval is given to run").
			costs("Claude Code asks about eval all the same")
	}
	return nil
}

// opening is the fault of a rule that lets any code run. It is advice where that is plainly the author's choice.
func (l *list) opening(r *permission.Rule, isChosen bool, what string) *fault {
	f := found(allowAnyCommand, "%s %s", doc.Quote(r.Text), what)
	isPersonal := !l.File.Scope.Shared() || relocate.IsUserCopy(l.Pass)
	asksNothing := l.File.Setting("sandbox", "enabled").IsTrue() || l.writtenMode() == "bypassPermissions"
	switch {
	case isPersonal:
		f.as(lint.Info).costs(anyCodeRuns)
	case isChosen, asksNothing:
		f.as(lint.Info)
	}
	return f
}

// guardsCommands reports whether the file stops some commands, by a rule or a hook, in place of listing the safe ones.
func (l *list) guardsCommands() bool {
	isForCommands := func(rule claude.PermissionRule) bool { return rule.Specifier() == schema.ByCommand }
	return slices.ContainsFunc(l.File.Permissions.In(permission.Deny), isForCommands) ||
		slices.ContainsFunc(l.File.Permissions.In(permission.Ask), isForCommands) ||
		len(l.File.Tree.Get("hooks", "PreToolUse").Items()) > 0
}

// gradeOpenings leaves one warning for a list, and none beside a rule that is open by choice: closing the others
// would gain nothing.
func (l *list) gradeOpenings() {
	isOpenByChoice := slices.ContainsFunc(l.openings, func(f *lint.Finding) bool { return f.Severity == lint.Info })
	first := lint.OneCause(l.openings, 1)
	switch {
	case isOpenByChoice:
		first.As(lint.Info)
	case len(l.openings) > 1:
		first.Message += fmt.Sprintf(", and the list has %d more like it", len(l.openings)-1)
	}
}
