package main

import (
	"github.com/spf13/cobra"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/explain"
	"mcplint/schema"
)

func (a *app) explainCallCommand() *cobra.Command {
	return a.question(&cobra.Command{
		Use:   "call TOOL INPUT",
		Short: "Show which permission rule decides a tool call, and which hooks run",
		Long: "Show which permission rule decides a tool call, and which hooks run. Nothing is run.\n" +
			"INPUT is the tool's JSON input, or just its command, path or URL.",
		Example: `  mcplint explain call Bash 'git status && rm -rf build'
  mcplint explain call Read .env
  mcplint explain call mcp__github__get_issue '{"owner": "me"}'`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeToolName,
	}, func(project *claude.Project, view explain.View, args []string) error {
		question := explain.Question{Tool: args[0], Home: discover.Locate(a.getenv, schema.HostOS()).Home}
		if len(args) > 1 {
			question.Input = args[1]
		}
		return explain.Call(project, view, question)
	})
}

func completeToolName(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return schema.ToolNames(), cobra.ShellCompDirectiveNoFileComp
}
