package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"mcplint/lint"
	"mcplint/lint/config"
	"mcplint/lint/report"
	"mcplint/lint/syntax/sliceutil"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) register(command *cobra.Command, name, usage string, allowed ...string) {
	c.value, c.allowed = allowed[0], allowed
	command.Flags().Var(c, name, usage+": "+strings.Join(allowed, ", "))
	completeFlag(command, name, allowed...)
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("use one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// outputFlags say how findings are shown, and which of them fail the run.
type outputFlags struct {
	format, failOn choice
	info           bool
}

func (f *outputFlags) register(command *cobra.Command) {
	f.registerFormats(command, sliceutil.Map(report.Formats, func(format report.Format) string { return format.Name }))
}

func (f *outputFlags) registerFormats(command *cobra.Command, formats []string) {
	f.format.register(command, "format", "the output's `format`", formats...)
	f.failOn.register(command, "fail-on", "exit with 1 from this `severity` up", "error", "warning", "info", "never")
	command.Flags().BoolVar(&f.info, "info", false, "list the info findings too (json, sarif and gitlab always do)")
}

func (f *outputFlags) chosenFormat() report.Format {
	return report.Formats[slices.Index(f.format.allowed, f.format.value)]
}

func (f *outputFlags) showsInfo() bool { return f.info || f.failOn.value == lint.Info.String() }

// checkFailOn returns errFindings if a finding reaches --fail-on.
func (f *outputFlags) checkFailOn(findings []*lint.Finding) error {
	threshold := config.ParseSeverity(f.failOn.value)
	fails := func(finding *lint.Finding) bool { return finding.Severity >= threshold }
	if threshold != 0 && slices.ContainsFunc(findings, fails) {
		return errFindings
	}
	return nil
}

// printResult writes the report, and returns errFindings if it reaches --fail-on. With an invalid .mcplint.yaml no
// finding can be trusted, so it prints none. After an internal error it prints the findings and returns that error.
func (a *app) printResult(f *outputFlags, result *lint.Result, r *report.Report) error {
	if errors.As(result.Err, new(*config.Fault)) {
		return result.Err
	}
	r.Files, r.Findings, r.Baselined, r.Omissions = result.Files, result.Findings, result.Baselined, result.Omissions
	r.Dir, r.Version, r.Color, r.ShowInfo = a.dir, version, a.colored(), f.showsInfo()
	format := f.chosenFormat()
	if err := format.Write(a.stdout, r); err != nil {
		return cmp.Or(result.Err, err)
	}
	if format.Name != "text" && format.Name != "json" { // the other formats have no place for it
		fmt.Fprint(a.stderr, r.OmissionSummary())
	}
	return cmp.Or(result.Err, f.checkFailOn(r.Findings))
}

func (a *app) colored() bool {
	return isTerminal(a.stdout) && a.getenv("NO_COLOR") == "" && a.getenv("TERM") != "dumb"
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && isatty.IsTerminal(file.Fd())
}
