package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"mcplint/schema"
)

// version is set when a release is built.
var version = "0.1.0-dev"

func (a *app) rootCommand() *cobra.Command {
	root := a.lintCommand()
	// Setting a template instead would link text/template, and with it every method of every library.
	root.Version = fmt.Sprintf("%s (tables follow Claude Code %s)", version, schema.Latest)
	root.Flags().Bool("version", false, "print the version, and the Claude Code release that the tables follow")
	root.SilenceUsage, root.SilenceErrors = true, true
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w (see `%s --help`)", err, command.CommandPath())
	})
	root.AddCommand(
		a.explainCommand(),
		a.reviewCommand(),
		a.hookCommand(),
		a.lspCommand(),
		a.rulesCommand(),
		a.schemaCommand(),
		a.doctorCommand(),
		a.probeCommand(),
		a.testCommand(),
	)
	return root
}

// completeFlag offers fixed values for a flag in the shell.
func completeFlag(command *cobra.Command, name string, values ...string) {
	// It fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
