package rival

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"mcplint/cmd/conform/blackbox"
	"mcplint/cmd/conform/input"
	"mcplint/cmd/conform/suite"
)

// Mcplint is the project's own linter.
var Mcplint = Checker{"mcplint", func(_ context.Context, verdict *suite.Verdict) (Level, error) {
	return levelOf(verdict.Errors, len(verdict.Findings)), nil
}}

// BuiltIn is `claude doctor`, with `claude plugin validate` on each folder that it can judge.
func BuiltIn(claude []string) Checker {
	return Checker{"claude doctor + plugin validate", func(ctx context.Context, verdict *suite.Verdict) (Level, error) {
		commands := [][]string{{"doctor"}}
		for _, dir := range validatedFolders(verdict) {
			commands = append(commands, []string{"plugin", "validate", dir})
		}
		outputs, err := blackbox.Run(ctx, claude, verdict.Input, commands...)
		level := Silent
		for _, output := range outputs {
			switch {
			case output.Failed, strings.Contains(output.Text, "\n- project/"):
				level = Fails
			case strings.Contains(output.Text, "passed with warnings"):
				level = max(level, Warns)
			}
		}
		return level, err
	}}
}

func validatedFolders(verdict *suite.Verdict) []string {
	has := func(prefixes ...string) bool {
		return slices.ContainsFunc(verdict.Input.Files, func(file txtar.File) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(file.Name, "project/"+prefix) })
		})
	}
	folders := verdict.Input.All(input.Plugin)
	if has(".claude/skills/", ".claude/agents/", ".claude/commands/") {
		folders = append(folders, ".claude")
	}
	if has(".claude-plugin/") {
		folders = append(folders, ".")
	}
	return folders
}

// The npm linter.
const (
	LinterPackage = "claude-code-lint"
	LinterVersion = "0.5.0"
)

// Linter is the npm linter that is installed in dir, with its default rules, run in the plugin or else in the project.
func Linter(dir string) Checker {
	program := []string{"node", filepath.Join(dir, "bin", "claudelint")}
	return Checker{LinterPackage + " " + LinterVersion, func(ctx context.Context, verdict *suite.Verdict) (Level, error) {
		args := []string{"check-all", "--format", "json", "--no-cache", "--cwd", "./" + verdict.Input.Get(input.Plugin)}
		outputs, err := blackbox.Run(ctx, program, verdict.Input, args)
		if err != nil {
			return Silent, err
		}
		var report struct{ ErrorCount, WarningCount int }
		_, text, _ := strings.Cut(outputs[0].Text, "{")
		if err := json.NewDecoder(strings.NewReader("{" + text)).Decode(&report); err != nil {
			return Silent, fmt.Errorf("%w in %s", err, outputs[0].Text)
		}
		return levelOf(report.ErrorCount, report.WarningCount), nil
	}}
}
