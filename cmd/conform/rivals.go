package main

import (
	"github.com/spf13/cobra"

	"mcplint/cmd/conform/rival"
)

func (a *app) rivalsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "rivals",
		Short: "Set mcplint beside Claude Code's own checks and " + rival.LinterPackage + " on seeded inputs",
		Args:  cobra.NoArgs,
		RunE:  a.compareRivals,
	}
	a.sampleFlags(command)
	return command
}

func (a *app) compareRivals(c *cobra.Command, _ []string) error {
	ctx := c.Context()
	inputs, err := a.sample()
	if err != nil {
		return err
	}
	oracle, err := a.oracle(ctx)
	if err != nil {
		return err
	}
	verdicts, err := oracle.Judge(ctx, inputs, 0)
	if err != nil {
		return err
	}
	claude, err := a.releases().Claude(ctx, oracle.Version)
	if err != nil {
		return err
	}
	linter, err := a.releases().Package(ctx, rival.LinterPackage, rival.LinterVersion)
	if err != nil {
		return err
	}
	mistakes, correct := rival.Choose(verdicts)
	return rival.Compare(ctx, c.OutOrStdout(), []rival.Checker{rival.Mcplint, rival.BuiltIn(claude), rival.Linter(linter)}, mistakes,
		correct)
}
