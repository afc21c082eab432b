package permissions

import (
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/rules/relocate"
)

var allowAnyCommand = &lint.Rule{
	Name:     "permission-allow-any-command",
	Severity: lint.Warning,
	Summary:  "an allow rule lets any code run",
	Effect:   anyCodeRuns + forEveryone,
	Detail: "Reported are the whole of `Bash`, a leading `*`, and a wildcard right after a shell or an interpreter " +
		"(also with `-c` or `-e`), a wrapper such as `timeout`, `env` or `sudo`, or a runner of any package such as " +
		"`npx` and `uv run`. So is `eval`, which no rule approves. Tools with a job of their own, such as `npm` and " +
		"`make`, are not. Outside the project's shared file, and in a repository of dotfiles, it is a personal " +
		"choice, and `info`.",
	Evidence: lint.Observed,
	Bad: `-- .claude/settings.json --
{"permissions": {"allow": ["Bash(python *)"]}}
`,
	Good: `-- .claude/settings.json --
{"permissions": {"allow": ["Bash(python -m pytest *)"]}}
`,
}

const anyCodeRuns = "Claude runs any code without a prompt"

func coversEveryCommand(r *permission.Rule) bool {
	return strings.Trim(strings.TrimSpace(r.Content), "* ") == ""
}

func (l *list) anyCommandFault(r *permission.Rule) *fault {
	content := strings.TrimSpace(r.Content)
	var f *fault
	effect := anyCodeRuns
	switch launcher := r.OpenLauncher(); {
	case coversEveryCommand(r):
		f = found(allowAnyCommand, "%s allows every command", doc.Quote(r.Text))
	case content[0] == '*':
		f = found(allowAnyCommand, "%s starts with *, so it allows any program", doc.Quote(r.Text))
	case strings.TrimRight(content, " :*") == "eval" && content != "eval":
		effect = "Claude Code asks about eval all the same"
		f = found(allowAnyCommand, "%s tries to allow whatever eval is given to run", doc.Quote(r.Text)).costs(effect)
	case launcher != "":
		f = found(allowAnyCommand, "%s allows whatever %s is given to run", doc.Quote(r.Text), launcher)
	default:
		return nil
	}
	if !l.File.Scope.Shared() || relocate.IsUserCopy(l.Pass) {
		f.as(lint.Info).costs(effect)
	}
	return f
}
