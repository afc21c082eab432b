// Package fix applies the fixes of findings, in rounds until they settle: on disk, or as a preview.
package fix

import (
	"context"
	"fmt"
	"math"

	"github.com/sourcegraph/conc/stream"

	"mcplint/lint"
)

// patience is how many rounds in a row may fail to leave fewer fixes than ever before.
// Fixes that only take turns get as many rounds as they need; ones that undo each other are stopped.
const patience = 20

// writesAtOnce is enough for a file system to flush many files in one go.
const writesAtOnce = 32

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
	// prepare does the slow part of the changes, and may run beside other calls. Its result makes all of them
	// or none, and must be called, one at a time. Nothing may be written outside repo, unless that is "".
	prepare(changes []lint.Change, repo string) (commit func() error)
}

// Apply makes the fixes on disk.
func Apply(ctx context.Context, options Options) *Outcome { return settle(ctx, options, disk{}) }

// attempt tells a fix from the others across rounds, in which its place shifts.
type attempt struct{ path, rule, message string }

func attemptOf(finding *lint.Finding) attempt {
	return attempt{finding.Path(), finding.Rule.Name, finding.Message}
}

// fixer makes the rounds of one run.
type fixer struct {
	Options
	store   store
	outcome Outcome
	// failed holds why a fix could not be made.
	failed map[attempt]string
}

func settle(ctx context.Context, options Options, to store) *Outcome {
	f := &fixer{Options: options, store: to, failed: map[attempt]string{}}
	fewest, idle := math.MaxInt, 0
	for {
		fixable := f.lint(ctx)
		// With a bad .mcplint.yaml, nobody knows which findings its author has silenced.
		if len(fixable) == 0 || f.outcome.Err != nil || ctx.Err() != nil {
			return &f.outcome
		}
		if idle++; len(fixable) < fewest {
			fewest, idle = len(fixable), 0
		}
		if idle == patience {
			f.outcome.Err = fmt.Errorf("the fixes of %s in %s do not settle; please report it", fixable[0].Rule.Name, fixable[0].Path())
			return &f.outcome
		}
		f.apply(ctx, plan(fixable))
	}
}

// lint runs the rules again, and returns the findings whose fix is still to be tried.
func (f *fixer) lint(ctx context.Context) (fixable []*lint.Finding) {
	f.outcome.Result = lint.Run(ctx, f.Lint)
	if f.Filter != nil {
		f.outcome.Findings = f.Filter(f.outcome.Findings)
	}
	for _, finding := range f.outcome.Findings {
		if reason := f.failed[attemptOf(finding)]; reason != "" && finding.Fix != nil {
			finding.Fix = &lint.Fix{Title: finding.Fix.Title, Safe: finding.Fix.Safe, Declined: reason}
		}
		if finding.Fix.Applies(f.Unsafe) {
			fixable = append(fixable, finding)
		}
	}
	return fixable
}

// apply lets edited files wait for the disk together. The other fixes make and remove folders, so they go alone.
func (f *fixer) apply(ctx context.Context, batches []*batch) {
	edits := stream.New().WithMaxGoroutines(writesAtOnce)
	for _, batch := range batches {
		if batch.onlyEdits() && ctx.Err() == nil {
			edits.Go(func() stream.Callback {
				commit := batch.prepare(f.store)
				return func() { f.record(batch, commit()) }
			})
		}
	}
	edits.Wait()
	links := newLinks(f.Lint.FS)
	for _, batch := range batches {
		if batch.onlyEdits() || ctx.Err() != nil {
			continue
		}
		err := links.check(batch)
		if err == nil {
			err = batch.prepare(f.store)()
		}
		f.record(batch, err)
	}
}

func (f *fixer) record(batch *batch, err error) {
	if err == nil {
		f.outcome.Fixed = append(f.outcome.Fixed, batch.findings...)
		return
	}
	for _, finding := range batch.findings {
		f.failed[attemptOf(finding)] = err.Error()
	}
}
