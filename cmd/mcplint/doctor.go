package main

import (
	"os"

	"github.com/spf13/cobra"

	"mcplint/lint"
	"mcplint/lint/machine"
	"mcplint/lint/report"
)

func (a *app) doctorCommand() *cobra.Command {
	var analysis analysisFlags
	var output outputFlags
	command := &cobra.Command{
		Use:   "doctor [PATH...]",
		Short: "Lint with --user, and check this machine and Claude Desktop's logs",
		Long: `doctor lints the project with your own files, and adds what only this machine can tell: programs that
are not on PATH, unset variables, servers that wait for approval, variables that override a setting,
the installed release, and what went wrong in Claude Desktop's last run. It starts and changes nothing.`,
		RunE: func(command *cobra.Command, args []string) error {
			options, err := a.options(&analysis, args)
			if err != nil {
				return err
			}
			r := &report.Report{Command: rerunCommand(command, args, "--user")}
			return a.printResult(&output, hostOf(options).Doctor(command.Context(), options), r)
		},
	}
	registerMachineFlags(command, &analysis, &output)
	return command
}

// registerMachineFlags suits the commands that always read the user's files, and whose advice is part of the answer.
func registerMachineFlags(command *cobra.Command, analysis *analysisFlags, output *outputFlags) {
	analysis.register(command)
	output.register(command)
	analysis.user, output.info = true, true
	command.Flag("user").Hidden = true
	command.Flag("info").DefValue = "true"
}

func hostOf(options lint.Options) *machine.Host {
	return &machine.Host{Env: machine.NewEnvironment(os.Environ()), Locations: options.Locations}
}
