package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

// version is set when a release is built.
var version = "0.1.0-dev"

var subcommands = [...]struct {
	name  string
	build func(*app) *cobra.Command
}{
	{"doctor", (*app).doctorCommand},
	{"explain", (*app).explainCommand},
	{"hook", (*app).hookCommand},
	{"lsp", (*app).lspCommand},
	{"probe", (*app).probeCommand},
	{"review", (*app).reviewCommand},
	{"rules", (*app).rulesCommand},
	{"schema", (*app).schemaCommand},
	{"test", (*app).testCommand},
}

// commandHint ends the message about a missing path that is a slip for a command, or is "".
func commandHint(path string) string {
	names := []string{"doctor", "explain", "probe", "review", "rules", "schema", "test"}
	if meant := near.Nearest(path, names); meant != "" && meant != path {
		return "; did you mean `mcplint " + meant + "`?"
	}
	return ""
}

// isAboutCommands recognises the arguments that ask for help or for completions.
func isAboutCommands(arg string) bool {
	return anyof.Prefix(arg, "help", "-h", "--help", "completion", cobra.ShellCompRequestCmd)
}

// rootCommand has the subcommands that the arguments may need.
func (a *app) rootCommand(args []string) *cobra.Command {
	root := a.lintCommand()
	// Setting a template instead would link text/template, and with it every method of every library.
	root.Version = fmt.Sprintf("%s (tables follow Claude Code %s)", version, schema.Latest)
	root.Flags().Bool("version", false, "print the version, and the Claude Code release that the tables follow")
	root.SilenceUsage, root.SilenceErrors = true, true
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w (see `%s --help`)", err, command.CommandPath())
	})
	// Setting up every command's flags would take a twentieth of a typical lint.
	listsAll := slices.ContainsFunc(args, isAboutCommands)
	for _, sub := range subcommands {
		if listsAll || slices.Contains(args, sub.name) {
			root.AddCommand(sub.build(a))
		}
	}
	return root
}

// completeFlag offers fixed values for a flag in the shell.
func completeFlag(command *cobra.Command, name string, values ...string) {
	// It fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
