package permissions

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
)

var allowAnyCommand = &lint.Rule{
	Name:     "permission-allow-any-command",
	Severity: lint.Warning,
	Summary:  "an allow rule lets any code run",
	Effect:   anyCodeRuns + forEveryone,
	Detail: "Reported are the whole of `Bash`, a leading `*`, and a wildcard right after a shell or an interpreter " +
		"(also with `-c` or `-e`), a wrapper such as `timeout`, `env` or `sudo`, or a runner of any package such as " +
		"`npx` and `uv run`. So is `eval`, which no rule approves. Tools with a job of their own, such as `npm` and " +
		"`make`, are not. It is `info` where the list is open by choice: outside the project's " +
		"shared file, in dotfiles, with the sandbox or `bypassPermissions`, and for the language of the project or of " +
		"its hooks.",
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
		return l.anyCodeFault(r, l.isWrittenIn(language) || l.hasHooksIn(language),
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

// anyCodeFault is the fault of a rule that lets any code run. It is advice where that is plainly the author's choice.
func (l *list) anyCodeFault(r *permission.Rule, isChosen bool, what string) *fault {
	f := faultIn(r, allowAnyCommand, "%s", what)
	asksNothing := l.File.Setting("sandbox", "enabled").IsTrue() || l.writtenMode() == "bypassPermissions"
	switch {
	case !l.File.Scope.Shared(), relocate.IsUserCopy(l.Pass):
		f.as(lint.Info).costs(anyCodeRuns)
	case isChosen, asksNothing:
		f.as(lint.Info)
	}
	return f
}

// manifests mark a project in a language.
var manifests = [...]struct{ language, name string }{
	{shell.JavaScript, "package.json"}, {shell.Python, "pyproject.toml"}, {shell.Python, "requirements.txt"},
	{"ruby", "Gemfile"}, {"php", "composer.json"},
}

// isWrittenIn reports whether a shared project, or a package directly below it, has a manifest of the language.
func (l *list) isWrittenIn(language string) bool {
	if l.packages == nil && l.File.Scope.Shared() {
		l.packages = []string{l.Root.Dir}
		entries, _ := l.FS.ReadDir(l.Root.Dir)
		for _, entry := range entries {
			if entry.Type.IsDir() && entry.Name[0] != '.' {
				l.packages = append(l.packages, filepath.Join(l.Root.Dir, entry.Name))
			}
		}
	}
	for _, manifest := range manifests {
		isIn := func(dir string) bool { return source.Exists(l.FS, filepath.Join(dir, manifest.name)) }
		if manifest.language == language && slices.ContainsFunc(l.packages, isIn) {
			return true
		}
	}
	return false
}

// hasHooksIn reports whether the file itself runs Python or JavaScript, in a hook.
func (l *list) hasHooksIn(language string) bool {
	isInLanguage := func(command *shell.Command) bool { return shell.LanguageOf(command.Program()) == language }
	return (language == shell.Python || language == shell.JavaScript) &&
		slices.ContainsFunc(l.File.Hooks.Handlers(), func(handler *claude.Handler) bool {
			line, _ := handler.Command()
			return line != nil && slices.ContainsFunc(line.Commands, isInLanguage)
		})
}

// gradeAnyCodeFindings leaves no warning beside a rule that is open by choice: closing the others would gain nothing.
func (l *list) gradeAnyCodeFindings() {
	isOpenByChoice := slices.ContainsFunc(l.anyCodeFindings, func(f *lint.Finding) bool { return f.Severity == lint.Info })
	for _, finding := range l.anyCodeFindings {
		finding.SharesCause(l.File.Path)
		if isOpenByChoice {
			finding.As(lint.Info)
		}
	}
}
