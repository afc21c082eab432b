package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"mcplint/cmd/conform/generate"
	"mcplint/cmd/conform/input"
	"mcplint/cmd/conform/release"
	"mcplint/cmd/conform/suite"
	"mcplint/schema"
)

func (a *app) bisectCommand() *cobra.Command {
	var from string
	var keep bool
	command := &cobra.Command{
		Use:   "bisect [NAME...]",
		Short: "Find the release at which each named behaviour changed, and with --family each seeded input",
		RunE: func(c *cobra.Command, names []string) error {
			releases, err := between(c.Context(), from, a.version)
			var inputs []input.Input
			if err == nil && a.families != nil {
				inputs, err = a.sample()
			}
			if err != nil {
				return err
			}
			return suite.Bisect(releases, append(generate.Bounds(names...), inputs...), a.asker(c.Context(), keep),
				func(change suite.Change) error {
					text, err := change.Describe(c.Context())
					fmt.Fprintln(c.OutOrStdout(), text)
					return err
				})
		},
	}
	a.sampleFlags(command)
	command.Flags().StringVar(&from, "from", "2.1.150", "the oldest release; --claude-version is the newest")
	command.Flags().BoolVar(&keep, "keep", false, "keep each release installed")
	return command
}

func (a *app) asker(ctx context.Context, keep bool) suite.Ask {
	return func(version schema.Version, inputs []input.Input) ([]input.Facts, error) {
		oracle, err := suite.Open(a.releases(), version, !a.afresh)
		if err != nil {
			return nil, err
		}
		answers, err := oracle.Ask(ctx, inputs...)
		if err == nil && !keep && version != schema.Latest {
			err = a.releases().Remove(version)
		}
		return answers, err
	}
}

func between(ctx context.Context, oldest, newest string) ([]schema.Version, error) {
	published, err := release.Published(ctx)
	if err != nil {
		return nil, err
	}
	index := func(name string) int {
		if name == release.Newest {
			return len(published) - 1
		}
		return slices.IndexFunc(published, func(version schema.Version) bool { return version.String() == name })
	}
	first, last := index(oldest), index(newest)
	if first < 0 || last <= first {
		return nil, fmt.Errorf("%s and %s are not two published releases, the older first", oldest, newest)
	}
	return published[first : last+1], nil
}
