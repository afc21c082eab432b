// Package fix tries the fixes of findings on an overlay, and makes those that pass, in rounds until they settle: on
// disk, or as a preview.
package fix

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sourcegraph/conc/stream"

	"mcplint/lint"
)

// maxIdleRounds is how many rounds in a row may fail to leave fewer fixes than ever before.
// Fixes that only take turns get as many rounds as they need; ones that undo each other are stopped.
const maxIdleRounds = 20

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
	// lock keeps other runs from changing the paths.
	lock(ctx context.Context, paths []string) (unlock func(), err error)
	// prepare does the slow part of the changes, and may run beside other calls. Its result makes all of them
	// or none, and must be called, one at a time. Nothing may be written outside repo, unless that is "".
	prepare(changes []lint.Change, repo string) (commit func() error)
}

// Lint is lint.Run with the safe fixes tried.
func Lint(ctx context.Context, options Options) *lint.Result {
	session, result := options.lint(ctx)
	TrySafe(ctx, session, result.Findings)
	return result
}

func (o *Options) lint(ctx context.Context) (*lint.Session, *lint.Result) {
	session := lint.Open(ctx, o.Lint)
	result := session.Result()
	if o.Filter != nil {
		result.Findings = o.Filter(result.Findings)
	}
	return session, result
}

// Apply makes the fixes on disk, and clears what a run that was killed has left there.
func Apply(ctx context.Context, options Options) *Outcome {
	left := &leftovers{FS: options.Lint.FS}
	options.Lint.FS = left
	outcome := settle(ctx, options, diskStore{})
	left.lookBeside(changedPaths(outcome.Fixed))
	left.clear(ctx)
	return outcome
}

// ApplyOne tries the fix of one of a session's findings and makes it on disk, unless its files have changed since.
func ApplyOne(ctx context.Context, session *lint.Session, finding *lint.Finding) error {
	t := newTrial(ctx, session, true)
	f := &fixer{store: diskStore{}, failed: map[fixKey]string{}}
	f.apply(ctx, t.run([]*lint.Finding{finding}, 1))
	if len(f.outcome.Fixed) > 0 {
		return nil
	}
	return errors.New(t.fixOf(finding).Declined + f.failed[keyOf(finding)])
}

// fixKey identifies a fix across rounds, in which its place shifts.
type fixKey struct{ path, rule, message string }

func keyOf(finding *lint.Finding) fixKey {
	return fixKey{finding.Path(), finding.Rule.Name, finding.Message}
}

// fixer makes the rounds of one run.
type fixer struct {
	Options
	store   store
	outcome Outcome
	// failed holds why a fix could not be made.
	failed map[fixKey]string
}

func settle(ctx context.Context, options Options, to store) *Outcome {
	f := &fixer{Options: options, store: to, failed: map[fixKey]string{}}
	fewest, idle := math.MaxInt, 0
	for {
		batches, fixable := f.try(ctx)
		// With a bad .mcplint.yaml, nobody knows which findings its author has silenced.
		if len(batches) == 0 || f.outcome.Err != nil || ctx.Err() != nil {
			return &f.outcome
		}
		idle++
		if fixable < fewest {
			fewest, idle = fixable, 0
		}
		if first := batches[0].findings[0]; idle == maxIdleRounds {
			f.outcome.Err = fmt.Errorf("the fixes of %s in %s do not settle; please report it", first.Rule.Name,
				first.Path())
			return &f.outcome
		}
		f.apply(ctx, batches)
	}
}

// try runs the rules again and tries the fixes. It returns some that can be made now, and how many are left in all.
func (f *fixer) try(ctx context.Context) (batches []*batch, fixable int) {
	session, result := f.lint(ctx)
	f.outcome.Result = result
	for _, finding := range f.outcome.Findings {
		if reason := f.failed[keyOf(finding)]; reason != "" && finding.Fix != nil {
			finding.Fix = finding.Fix.Decline(reason)
		}
	}
	t := newTrial(ctx, session, f.Unsafe)
	batches = t.run(f.outcome.Findings, 1)
	t.revise()
	return batches, len(t.applicable(f.outcome.Findings))
}

// apply lets edited files wait for the disk together. The other fixes make and remove folders, so they go alone.
func (f *fixer) apply(ctx context.Context, batches []*batch) {
	unlock, err := f.store.lock(ctx, changedPaths(findingsOf(batches)))
	if err != nil {
		for _, batch := range batches {
			f.record(batch, err)
		}
		return
	}
	defer unlock()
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
	for _, batch := range batches {
		if !batch.onlyEdits() && ctx.Err() == nil {
			f.record(batch, batch.prepare(f.store)())
		}
	}
}

func (f *fixer) record(batch *batch, err error) {
	if err == nil {
		f.outcome.Fixed = append(f.outcome.Fixed, batch.findings...)
		return
	}
	for _, finding := range batch.findings {
		f.failed[keyOf(finding)] = err.Error()
	}
}

// changedPaths lists each path that the fixes change once.
func changedPaths(findings []*lint.Finding) (paths []string) {
	for _, finding := range findings {
		paths = append(paths, pathsOf(finding.Fix.Changes...)...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
