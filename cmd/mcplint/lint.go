package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/fix"
	"mcplint/lint/report"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
)

type lintFlags struct {
	analysisFlags
	outputFlags
	only, disable           []string
	fix, unsafe, diff       bool
	baseline, writeBaseline string
	noBaseline              bool
	stdinPath               string
}

func (a *app) lintCommand() *cobra.Command {
	f := &lintFlags{}
	command := &cobra.Command{
		Use:   "mcplint [PATH...]",
		Short: "Lint the configuration of Claude Code and Claude Desktop",
		Long: `mcplint says what Claude will do with a configuration, without starting Claude: settings,
permissions, hooks, MCP servers, skills, subagents, memory files and plugins.

A folder is searched at every depth, and a file is judged within its project. The exit status is
0 if nothing reaches --fail-on, 1 if something does, and 2 if mcplint could not do its job.`,
		Example: `  mcplint ./...                  lint the repository
  mcplint --fix                  and make the safe fixes
  mcplint --user                 with your own files and Claude Desktop's
  mcplint --format sarif ./...   for code scanning`,
		Args: cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, args []string) error {
			return a.lint(command.Context(), f, args, &report.Report{Command: rerunCommand(command, args)})
		},
	}
	f.analysisFlags.register(command)
	f.outputFlags.register(command)
	flags := command.Flags()
	flags.BoolVar(&f.fix, "fix", false, "make the safe fixes")
	flags.BoolVar(&f.unsafe, "unsafe", false,
		"with --fix or --diff, also the fixes that guess, move files, or change what runs or is allowed")
	flags.BoolVar(&f.diff, "diff", false, "print the fixes as a patch, and write nothing")
	flags.StringSliceVar(&f.only, "only", nil, "report only this `rule` (repeatable)")
	flags.StringSliceVar(&f.disable, "disable", nil, "do not report this `rule` (repeatable)")
	flags.StringVar(&f.baseline, "baseline", "", "report only the findings that are not in this `file`")
	flags.BoolVar(&f.noBaseline, "no-baseline", false, "report the findings of the baseline too")
	flags.StringVar(&f.writeBaseline, "write-baseline", "", "record all findings in this `file`")
	flags.StringVar(&f.stdinPath, "stdin-path", "", "lint standard input as if it lay at this `path`")
	for _, name := range [...]string{"only", "disable"} {
		_ = command.RegisterFlagCompletionFunc(name, completeRules)
	}
	return command
}

func (f *lintFlags) validate(args []string) error {
	switch {
	case f.unsafe && !f.fix && !f.diff:
		return errors.New("--unsafe goes with --fix or --diff")
	case f.stdinPath != "" && len(args) > 0:
		return errors.New("--stdin-path takes the place of the paths")
	case f.stdinPath != "" && f.fix && !f.diff:
		return errors.New("--fix cannot write to standard input; --diff prints the fixes")
	case f.writeBaseline != "" && f.diff:
		return errors.New("--diff writes nothing, so it does not go with --write-baseline")
	}
	return nil
}

func (a *app) lint(ctx context.Context, f *lintFlags, args []string, r *report.Report) error {
	options, err := a.lintOptions(f, args)
	if err != nil {
		return err
	}
	// With a single file as the argument, show the info findings too.
	if len(args) == 1 && f.format.value == "text" && source.IsFile(options.FS, options.Paths[0]) {
		f.info = true
	}
	fixing := fix.Options{Lint: options, Unsafe: f.unsafe}
	var result *lint.Result
	switch {
	case f.diff:
		return a.printPatch(ctx, f, fixing, r)
	case f.fix:
		// On an interrupt, finish the fix that is being written.
		ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
		defer stop()
		outcome := fix.Apply(ctx, fixing)
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted after %s", phrase.Counted(len(outcome.Fixed), "fix"))
		}
		result, r.Fixed = outcome.Result, outcome.Fixed
	default:
		fixing.Lint.OnlyCountInfo = !f.showsInfo() && !f.chosenFormat().ListsInfo
		result = fix.Lint(ctx, fixing)
	}
	if f.writeBaseline != "" && result.Err == nil {
		if err := a.writeBaseline(a.absolute(f.writeBaseline), options, result.Findings); err != nil {
			return fmt.Errorf("--write-baseline %s: %w", f.writeBaseline, source.Cause(err))
		}
		result.Baselined, result.Findings = len(result.Findings), nil
	}
	return a.printResult(&f.outputFlags, result, r)
}

func (a *app) lintOptions(f *lintFlags, args []string) (lint.Options, error) {
	options, err := a.options(&f.analysisFlags, args)
	options.Only, options.Disable = f.only, f.disable
	err = errors.Join(f.validate(args), err, options.Validate(), a.applyBaselineFlags(f, &options))
	if err != nil || f.stdinPath == "" {
		return options, err
	}
	// Reading one byte past the largest size limit is enough to trigger the finding about size.
	data, err := io.ReadAll(io.LimitReader(a.stdin, claude.SizeLimit(discover.State)+1))
	file := source.Decode(a.absolute(f.stdinPath), data)
	overlay := source.NewOverlay(options.FS)
	overlay.Put(file)
	options.FS, options.Paths = overlay, []string{file.Path}
	return options, err
}

// printPatch implements --diff. Nothing is written, so the findings that it would fix still count for the exit status.
func (a *app) printPatch(ctx context.Context, f *lintFlags, fixing fix.Options, left *report.Report) error {
	outcome, differences := fix.Preview(ctx, fixing)
	if outcome.Err != nil {
		return outcome.Err
	}
	// In a sub-folder, git apply silently skips a path that does not start from the repository's root.
	top := cmp.Or(discover.RepositoryOf(source.Disk{}, a.dir), a.dir)
	warnings, err := report.Patch(a.stdout, top, outcome.Fixed, differences)
	if err != nil {
		return err
	}
	left.Findings, left.ShowInfo = outcome.Findings, f.showsInfo()
	fmt.Fprintf(a.stderr, "The patch fixes %s in %s.\n%s", phrase.Counted(len(outcome.Fixed), "finding"),
		phrase.Counted(len(differences), "file"), left.FixSummary())
	if len(warnings) > 0 {
		fmt.Fprintln(a.stderr, strings.Join(warnings, "\n"))
		fmt.Fprintln(a.stderr, "git apply will not make those changes as meant; --fix in place of --diff does.")
	}
	return f.checkFailOn(append(outcome.Fixed, outcome.Findings...))
}
