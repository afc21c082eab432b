package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"mcplint/cmd/conform/blackbox"
	"mcplint/cmd/conform/clients"
)

func (a *app) clientsCommand() *cobra.Command {
	var program string
	var seed uint64
	var count int
	command := &cobra.Command{
		Use:   "client codex|gemini|copilot|opencode",
		Short: "Compare mcplint with another agent, and fail if more than 1 input in 100 differs",
		Args:  cobra.ExactArgs(1),
		RunE: func(c *cobra.Command, args []string) (err error) {
			if program == "" {
				if program, err = clients.Install(c.Context(), a.releases(), args[0]); err != nil {
					return err
				}
				return rerunIsolated(c, "--installed", program)
			}
			if err := blackbox.RaiseLoopback(c.Context()); err != nil {
				return err
			}
			agreed, err := clients.Compare(c.Context(), args[0], program, seed, count, c.OutOrStdout())
			if err == nil && (count-agreed)*100 > count {
				return fmt.Errorf("mcplint and %s differ", args[0])
			}
			return err
		},
	}
	command.Flags().Uint64Var(&seed, "seed", 1, "the seed of the inputs")
	command.Flags().IntVar(&count, "count", 300, "how many inputs to draw")
	command.Flags().StringVar(&program, "installed", "", "the client's program, within the sandbox")
	command.Flag("installed").Hidden = true
	return command
}

// rerunIsolated runs this command again without a network, where nothing that it starts can outlive it.
func rerunIsolated(c *cobra.Command, more ...string) error {
	flags := []string{"--pid", "--fork", "--kill-child", "--mount-proc"}
	child, err := blackbox.Unshared(c.Context(), flags, slices.Concat(os.Args[1:], more)...)
	if err != nil {
		return err
	}
	child.Stdout, child.Stderr = c.OutOrStdout(), c.ErrOrStderr()
	return child.Run()
}

func clientServerCommand() *cobra.Command {
	return &cobra.Command{
		Use: clients.StdioSubcommand, Hidden: true, DisableFlagParsing: true, Args: cobra.MinimumNArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			return clients.ServeStdio(args[0], args[1:], c.InOrStdin(), c.OutOrStdout())
		},
	}
}
