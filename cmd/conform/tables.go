package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"mcplint/cmd/conform/blackbox"
	"mcplint/cmd/conform/drift"
	"mcplint/cmd/conform/release"
	"mcplint/schema"
)

func (a *app) tablesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "tables",
		Short: "Print the keys, events, tools and values that are new, changed or gone in a release",
		Args:  cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			version, err := release.Resolve(c.Context(), a.version)
			if err != nil {
				return err
			}
			differences, err := compareTables(c.Context(), a.releases(), version)
			if err != nil {
				return err
			}
			for _, line := range differences {
				fmt.Fprintln(c.OutOrStdout(), line)
			}
			fmt.Fprintf(c.OutOrStdout(),
				"differences between Claude Code %s and the tables, which follow %s: %d\n", version,
				schema.Latest, len(differences))
			if len(differences) > 0 {
				return errDiffers
			}
			return nil
		},
	}
}

func compareTables(ctx context.Context, store release.Store, version schema.Version) (drift.Differences, error) {
	sdk, err := store.SDK(ctx, version)
	if err != nil {
		return nil, err
	}
	types, err := os.ReadFile(filepath.Join(sdk, "sdk.d.ts"))
	if err != nil {
		return nil, err
	}
	claude, err := store.Claude(ctx, version)
	if err != nil {
		return nil, err
	}
	doctor, err := blackbox.Run(ctx, claude, drift.WrongValues(), "doctor")
	if err != nil {
		return nil, err
	}
	return append(drift.CompareTypes(string(types)), drift.CompareDoctor(doctor)...).Unexplained(), nil
}
