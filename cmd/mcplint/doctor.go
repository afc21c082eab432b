package main

import (
	"cmp"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"mcplint/lint"
	"mcplint/lint/explain"
	"mcplint/lint/machine"
	"mcplint/lint/report"
)

func (a *app) doctorCommand() *cobra.Command {
	var analysis analysisFlags
	var output outputFlags
	command := &cobra.Command{
		Use:   "doctor [PATH...]",
		Short: "Find out why something does not work on this machine",
		Long: `doctor lints the project with your own files and plugins, and adds what only this machine can tell: programs
that are not on PATH, unset variables, servers that wait for approval, variables that override a setting,
and what went wrong in the last session here and in Claude Desktop's last run. It judges for the installed
release, and ends with what is sound but held back in a session that starts here. It starts and changes nothing.`,
		RunE: func(command *cobra.Command, args []string) error {
			options, err := a.options(&analysis, args)
			if err != nil {
				return err
			}
			r := &report.Report{Command: rerunCommand(command, args, "--user")}
			options.StartHere = slices.Equal(options.Paths, []string{a.dir})
			host := hostOf(options)
			session, result := host.Doctor(command.Context(), options)
			failure := a.printResult(&output, result, r)
			if result.Err != nil || output.format.value != "text" || !options.StartHere {
				return failure
			}
			project, installed := session.StartedIn(a.dir), host.InstalledPlugins(a.dir)
			return cmp.Or(explain.HeldBack(project, installed, a.view(output.format)), failure)
		},
	}
	registerMachineFlags(command, &analysis, &output)
	command.Flag("claude-version").Usage = "judge for this `release` of Claude Code (default the installed one)"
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
