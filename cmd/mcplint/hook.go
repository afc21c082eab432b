package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/report"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// maxHookFindings keeps a badly broken file from flooding the model's context.
const maxHookFindings = 20

// hookEvent is the part of a PostToolUse event that names the edited file.
type hookEvent struct {
	Name  string `json:"hook_event_name"`
	Input struct {
		Path string `json:"file_path"`
	} `json:"tool_input"`
}

type hookAnswer struct {
	Output struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	} `json:"hookSpecificOutput"`
}

func (a *app) hookCommand() *cobra.Command {
	var analysis analysisFlags
	command := &cobra.Command{
		Use:   "hook",
		Short: "Lint the file that Claude has just edited, as a PostToolUse hook",
		Long: `Reads a PostToolUse event on standard input. If the edited file is one of Claude's own and has errors
or warnings, it prints them as context for the model. Otherwise it prints nothing.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			// Claude Code shows exit status 2 to the model as an objection to its edit, so failures exit with 1.
			if a.exitStatus(a.hook(command.Context(), &analysis)) != exitClean {
				return errFindings
			}
			return nil
		},
	}
	analysis.register(command)
	return command
}

func (a *app) hook(ctx context.Context, analysis *analysisFlags) error {
	var event hookEvent
	if err := json.UnmarshalRead(a.stdin, &event, jsontext.AllowInvalidUTF8(true)); err != nil {
		return fmt.Errorf("standard input holds no hook event: %w", err)
	}
	if !mayBeClaudeConfig(event.Input.Path) {
		return nil
	}
	options, err := a.options(analysis, nil)
	if err != nil {
		return err
	}
	path := a.absolute(event.Input.Path)
	options.Paths = []string{path}
	findings := sliceutil.Filter(lint.Open(ctx, options).Findings(path), func(finding *lint.Finding) bool {
		return finding.Severity >= lint.Warning
	})
	if len(findings) == 0 {
		return nil
	}
	var answer hookAnswer
	answer.Output.Event, answer.Output.Context = event.Name, a.hookContext(findings)
	return report.JSON(a.stdout, answer)
}

// mayBeClaudeConfig is a quick filter, so that edits to source code cost no walk.
func mayBeClaudeConfig(path string) bool {
	return discover.MayBeConfiguration(strings.ToLower(path)) ||
		strings.Contains(filepath.ToSlash(path), "/"+schema.ClaudeFolder+"/")
}

func (a *app) hookContext(findings []*lint.Finding) string {
	lines := []string{"mcplint checked the file that you just edited, and found:"}
	slices.SortStableFunc(findings, func(a, b *lint.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	for _, finding := range findings[:min(len(findings), maxHookFindings)] {
		line := fmt.Sprintf("%s: %s: %s [%s]",
			report.Location(a.dir, finding.Place), finding.Severity, report.Sentence(finding), finding.Rule.Name)
		if finding.Fix.CanApply() {
			line += " (fix: " + finding.Fix.Title + ")"
		}
		lines = append(lines, report.Escape(line))
	}
	if more := len(findings) - maxHookFindings; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more, which `mcplint` lists", more))
	}
	return strings.Join(lines, "\n")
}
