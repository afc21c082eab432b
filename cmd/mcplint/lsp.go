package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"mcplint/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	var analysis analysisFlags
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			options, err := a.options(&analysis, nil)
			if err != nil {
				return err
			}
			serving := lsp.Options{Lint: options, Version: version}
			if cache, err := os.UserCacheDir(); err == nil {
				serving.PageDir = filepath.Join(cache, "mcplint", "rules")
			}
			err = lsp.Serve(command.Context(), a.stdin, a.stdout, serving)
			if errors.Is(err, lsp.ErrNoShutdown) {
				// The protocol asks for status 1.
				return errFindings
			}
			return err
		},
	}
	analysis.register(command)
	command.Flags().Bool("stdio", true, "has no effect; some editors always pass it")
	command.Flags().Int("clientProcessId", 0, "has no effect; the server ends with its input")
	return command
}
