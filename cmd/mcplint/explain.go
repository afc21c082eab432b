package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/explain"
	"mcplint/lint/report"
	"mcplint/schema"
)

func (a *app) explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "explain",
		Short: "Say what loads, which value wins, or what happens to a tool call",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("explain takes one of loaded, setting KEY and call TOOL INPUT")
		},
	}
	command.AddCommand(
		a.explainLoadedCommand(),
		a.explainCallCommand(),
		a.explainSettingCommand(),
	)
	return command
}

func (a *app) explainLoadedCommand() *cobra.Command {
	return a.explainSubcommand(&cobra.Command{
		Use:   "loaded",
		Short: "Show what loads, from where, and what is dropped or shadowed, and why",
		Args:  cobra.NoArgs,
	}, func(project *claude.Project, view explain.View, _ []string) error {
		return explain.Loaded(project, view)
	})
}

func (a *app) explainSettingCommand() *cobra.Command {
	return a.explainSubcommand(&cobra.Command{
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

func (a *app) explainCallCommand() *cobra.Command {
	return a.explainSubcommand(&cobra.Command{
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

// explainFunc is the body of an explain subcommand.
type explainFunc func(project *claude.Project, view explain.View, args []string) error

// explainSubcommand adds the flags that all explain subcommands share, and loads the model before it calls answer.
func (a *app) explainSubcommand(command *cobra.Command, answer explainFunc) *cobra.Command {
	var analysis analysisFlags
	var format choice
	var sources []string
	analysis.register(command)
	analysis.registerPluginDirs(command)
	format.register(command, "format", "the output's `format`", "text", "json")
	command.Flags().StringSliceVar(&sources, "setting-sources", []string{"user", "project", "local"},
		"load only these `scopes`, as Claude Code's flag of that name does")
	command.RunE = func(command *cobra.Command, args []string) error {
		options, err := a.options(&analysis, nil)
		if err != nil {
			return err
		}
		if options.Without, err = excludedScopes(sources); err != nil {
			return err
		}
		session, err := openModel(command.Context(), options)
		if err != nil {
			return err
		}
		return answer(session.StartedIn(a.dir), a.view(format), args)
	}
	return command
}

func (a *app) view(format choice) explain.View {
	return explain.View{Out: a.stdout, Dir: a.dir, JSON: format.value == "json", Paint: report.Painter(a.colored())}
}

func excludedScopes(sources []string) (schema.Scope, error) {
	scopes := []schema.Scope{schema.User, schema.Project, schema.Local}
	without := schema.User | schema.Project | schema.Local
	for _, name := range sources {
		at := slices.IndexFunc(scopes, func(scope schema.Scope) bool { return scope.String() == name })
		if at < 0 {
			return 0, fmt.Errorf("--setting-sources: %q is not one of user, project and local", name)
		}
		without &^= scopes[at]
	}
	return without, nil
}
