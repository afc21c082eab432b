package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"mcplint/lint"
	"mcplint/lint/claude"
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
	return a.question(&cobra.Command{
		Use:   "loaded",
		Short: "Show what loads, from where, and what is dropped or shadowed, and why",
		Args:  cobra.NoArgs,
	}, func(project *claude.Project, view explain.View, _ []string) error {
		return explain.Loaded(project, view)
	})
}

// answerer is what a subcommand of explain does with the model.
type answerer func(project *claude.Project, view explain.View, args []string) error

// question completes a subcommand that answers for a session that starts in the working folder.
func (a *app) question(command *cobra.Command, answer answerer) *cobra.Command {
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
		if options.Without, err = scopesLeftOut(sources); err != nil {
			return err
		}
		project, err := a.startedHere(command.Context(), options)
		if err != nil {
			return err
		}
		return answer(project, a.view(format), args)
	}
	return command
}

// startedHere is the model of a session that starts in the working folder.
func (a *app) startedHere(ctx context.Context, options lint.Options) (*claude.Project, error) {
	options.ModelOnly, options.StartHere = true, true
	session := lint.Open(ctx, options)
	if err := session.Err(); err != nil {
		return nil, err
	}
	return session.StartedIn(a.dir), nil
}

func (a *app) view(format choice) explain.View {
	return explain.View{Out: a.stdout, Dir: a.dir, JSON: format.value == "json", Paint: report.Painter(a.colored())}
}

func scopesLeftOut(sources []string) (schema.Scope, error) {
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
