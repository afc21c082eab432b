package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"mcplint/cmd/conform/generate"
	"mcplint/cmd/conform/input"
	"mcplint/cmd/conform/suite"
)

type runFlags struct {
	fixtures, reduced string
	retries           int
	least             float64
}

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use: "run [ARCHIVE...]",
		Short: "Compare mcplint with a release on seeded inputs, on the fixtures, or on the " +
			"archives that --reduce wrote",
		RunE: func(c *cobra.Command, archives []string) error {
			inputs, err := a.chooseInputs(c.Context(), f.fixtures, archives)
			if err != nil {
				return err
			}
			return a.run(c, f, inputs)
		},
	}
	a.sampleFlags(command)
	flags := command.Flags()
	flags.StringVar(&f.fixtures, "fixtures", "", "use the rules' examples and the fixtures below this folder")
	flags.StringVar(&f.reduced, "reduce", "", "reduce the first disagreements, and write them to this folder")
	flags.IntVar(&f.retries, "retries", 20, "how many disagreements to try again alone, and to reduce")
	flags.Float64Var(&f.least, "least", 100, "the percentage that must agree")
	return command
}

func (a *app) chooseInputs(ctx context.Context, fixtures string, archives []string) (inputs []input.Input, err error) {
	switch {
	case fixtures != "":
		return generate.Fixtures(ctx, fixtures)
	case len(archives) == 0:
		return a.sample()
	}
	for _, path := range archives {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, input.Parse(string(data)))
	}
	return inputs, nil
}

func (a *app) run(c *cobra.Command, f runFlags, inputs []input.Input) error {
	oracle, err := a.oracle(c.Context())
	if err != nil {
		return err
	}
	verdicts, err := oracle.Judge(c.Context(), inputs, f.retries)
	if err != nil {
		return err
	}
	agreement := suite.Report(c.OutOrStdout(), verdicts)
	fmt.Fprintf(c.OutOrStdout(), "Claude Code %s, seed %d, %d sessions\n", oracle.Version, a.seed, oracle.Sessions)
	if f.reduced != "" {
		if err := writeReduced(c.Context(), oracle, verdicts, f); err != nil {
			return err
		}
	}
	if agreement >= f.least {
		return nil
	}
	return errDiffers
}

func writeReduced(ctx context.Context, oracle *suite.Oracle, verdicts []suite.Verdict, f runFlags) error {
	err := os.MkdirAll(f.reduced, 0o777)
	for _, verdict := range verdicts {
		if err == nil && verdict.Faults != nil && f.retries > 0 {
			f.retries--
			small := oracle.Reduce(ctx, verdict).With("disagreement", verdict.Faults[0])
			err = os.WriteFile(filepath.Join(f.reduced, verdict.Input.Hash()+".txtar"), []byte(small.String()), 0o666)
		}
	}
	return err
}
