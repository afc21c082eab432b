package main

import (
	"github.com/spf13/cobra"

	"mcplint/lint/claude"
	"mcplint/lint/explain"
	"mcplint/schema"
)

func (a *app) explainSettingCommand() *cobra.Command {
	return a.question(&cobra.Command{
		Use:   "setting KEY",
		Short: "Show the value that wins, and each value that it beats",
		Example: "  mcplint explain setting model\n" +
			"  mcplint explain setting permissions.deny --user\n" +
			"  mcplint explain setting env.MCP_TIMEOUT",
		Args: cobra.ExactArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return schema.SettingPaths(), cobra.ShellCompDirectiveNoFileComp
		},
	}, func(project *claude.Project, view explain.View, args []string) error {
		return explain.Setting(project, view, args[0])
	})
}
