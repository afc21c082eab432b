// Package fix applies the fixes of findings, in rounds until they settle: on disk, or as a preview.
package fix

import (
	"context"
	"slices"

	"mcplint/lint"
)

// maxRounds ends a run whose fixes keep bringing up others.
const maxRounds = 100

// Options describe which fixes to make.
type Options struct {
	Lint   lint.Options
	Unsafe bool
	// Filter, if set, chooses among a round's findings, as a baseline does.
	Filter func([]*lint.Finding) []*lint.Finding
}

// Outcome is what was fixed, and what is left.
type Outcome struct {
	// Result holds the findings that remain. A fix that failed is among them as declined.
	*lint.Result
	Fixed []*lint.Finding
}

// store is where changes land.
type store interface {
	// apply makes all the changes or none. Nothing may be written outside repo, unless that is "".
	apply(changes []lint.Change, repo string) error
}

// Apply makes the fixes on disk.
func Apply(ctx context.Context, options Options) *Outcome { return settle(ctx, options, disk{}) }

// attempt tells a fix from the others across rounds, in which its place shifts.
type attempt struct{ path, rule, message string }

func attemptOf(finding *lint.Finding) attempt {
	return attempt{finding.Path(), finding.Rule.Name, finding.Message}
}

func settle(ctx context.Context, options Options, to store) *Outcome {
	outcome := &Outcome{}
	failed := map[attempt]string{}
	for round := 0; ; round++ {
		outcome.Result = lint.Run(ctx, options.Lint)
		if options.Filter != nil {
			outcome.Findings = options.Filter(outcome.Findings)
		}
		for _, finding := range outcome.Findings {
			if reason := failed[attemptOf(finding)]; reason != "" && finding.Fix != nil {
				finding.Fix = &lint.Fix{Title: finding.Fix.Title, Safe: finding.Fix.Safe, Declined: reason}
			}
		}
		batches := plan(slices.DeleteFunc(slices.Clone(outcome.Findings), func(finding *lint.Finding) bool {
			return !finding.Fix.Applies(options.Unsafe)
		}))
		// With a bad .mcplint.yaml, nobody knows which findings its author has silenced.
		if len(batches) == 0 || round == maxRounds || outcome.Err != nil || ctx.Err() != nil {
			return outcome
		}
		for _, batch := range batches {
			err := ctx.Err()
			if err == nil {
				err = batch.apply(to)
			}
			if err == nil {
				outcome.Fixed = append(outcome.Fixed, batch.findings...)
				continue
			}
			for _, finding := range batch.findings {
				failed[attemptOf(finding)] = err.Error()
			}
		}
	}
}
