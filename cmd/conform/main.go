// Command conform compares mcplint with the real Claude Code. It is a tool for mcplint's development,
// and needs Linux, npm, iproute2, and root or user namespaces. See docs/conformance.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/spf13/cobra"

	"mcplint/cmd/conform/blackbox"
	"mcplint/cmd/conform/generate"
	"mcplint/cmd/conform/input"
	"mcplint/cmd/conform/release"
	"mcplint/cmd/conform/suite"
	"mcplint/lint/probe/probetest"
	"mcplint/schema"
)

// errDiffers means that the command ran, and found a difference.
var errDiffers = errors.New("mcplint and Claude Code differ")

// app holds the flags that commands have in common.
type app struct {
	store, version string
	afresh         bool
	seed           uint64
	count          int
	families       []string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := newApp().ExecuteContext(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "conform:", err)
		if errors.Is(err, errDiffers) {
			os.Exit(1)
		}
		os.Exit(2)
	}
}

func newApp() *cobra.Command {
	a := &app{}
	root := &cobra.Command{Use: "conform", Short: "Compare mcplint with the real Claude Code", SilenceUsage: true,
		SilenceErrors: true}
	root.CompletionOptions.DisableDefaultCmd = true
	cache, _ := os.UserCacheDir()
	flags := root.PersistentFlags()
	flags.StringVar(&a.store, "store", filepath.Join(cache, "mcplint-conform"),
		"the folder for installed releases and their answers")
	flags.StringVar(&a.version, "claude-version", schema.Latest.String(), `the release, or "latest"`)
	flags.BoolVar(&a.afresh, "afresh", false, "neither use nor keep stored answers")
	root.AddCommand(a.clientsCommand(), clientServerCommand())
	root.AddCommand(a.runCommand(), a.tablesCommand(), a.bisectCommand(), &cobra.Command{
		Use: blackbox.Subcommand, Hidden: true,
		RunE: func(c *cobra.Command, _ []string) error {
			return blackbox.Serve(c.Context(), c.InOrStdin(), c.OutOrStdout())
		},
	}, &cobra.Command{
		Use: input.PlayCommand, Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			return probetest.ServeStdio(args[0], c.InOrStdin(), c.OutOrStdout())
		},
	})
	return root
}

func (a *app) sampleFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.Uint64Var(&a.seed, "seed", 1, "the seed of the inputs")
	flags.IntVar(&a.count, "count", 500, "how many inputs to draw; 0 takes all")
	flags.StringSliceVar(&a.families, "family", nil, fmt.Sprint("draw only from these of ", generate.Families()))
}

func (a *app) sample() ([]input.Input, error) { return generate.Sample(a.seed, a.count, a.families...) }

func (a *app) releases() release.Store {
	dir, _ := filepath.Abs(a.store)
	return release.Store(dir)
}

func (a *app) oracle(ctx context.Context) (*suite.Oracle, error) {
	version, err := release.Resolve(ctx, a.version)
	if err != nil {
		return nil, err
	}
	return suite.Open(a.releases(), version, !a.afresh)
}
