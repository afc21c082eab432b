// Package fix applies the fixes that findings offer, on disk (Apply) or in memory (Preview).
//
// It works in rounds: lint, try the fixes, group those that pass into batches that do not conflict, write them, and
// repeat until none is left. Trying a fix (the try files) applies it to an overlay and checks that it loses nothing. A
// fix that fails is declined, or loses its claim to be safe.
package fix

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/sourcegraph/conc/stream"

	"mcplint/lint"
)

// maxIdleRounds is how many rounds in a row may pass without a new low in the number of remaining fixes. It stops fixes
// that undo each other.
const maxIdleRounds = 20

// writesAtOnce is how many files are written in parallel, which lets the file system flush them together.
const writesAtOnce = 32

// Options describe which fixes to make.
type Options struct {
	Lint   lint.Options
	Unsafe bool
	// Filter, if set, selects the findings to fix in each round.
	Filter func([]*lint.Finding) []*lint.Finding
}

// Outcome is what was fixed, and what is left.
type Outcome struct {
	// Result holds the remaining findings. A fix that could not be written is marked as declined.
	*lint.Result
	Fixed []*lint.Finding
}

// store is where changes are written: the disk or memory.
type store interface {
	// lock keeps other runs from changing the paths.
	lock(ctx context.Context, paths []string) (unlock func(), err error)
	// prepare does the slow part of the changes, and is safe for concurrent use. The returned commit applies all
	// changes or none. It must be called, and not concurrently. Nothing is written outside repo, unless repo is "".
	prepare(changes []lint.Change, repo string) (commit func() error)
}

// Lint is lint.Run followed by TrySafe.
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

// Apply applies the fixes on disk, and removes the temporary files of an earlier run that was killed.
func Apply(ctx context.Context, options Options) *Outcome {
	left := &leftovers{FS: options.Lint.FS}
	options.Lint.FS = left
	outcome := fixInRounds(ctx, options, diskStore{})
	left.scanFoldersOf(changedPaths(outcome.Fixed))
	left.clear(ctx)
	return outcome
}

// ApplyOne tries one finding's fix and applies it on disk, unless its files have changed since they were linted.
func ApplyOne(ctx context.Context, session *lint.Session, finding *lint.Finding) error {
	t := newTrial(ctx, session, true)
	f := &fixer{store: diskStore{}, failed: map[fixKey]string{}}
	f.apply(ctx, t.run([]*lint.Finding{finding}, 1))
	if len(f.outcome.Fixed) > 0 {
		return nil
	}
	return errors.New(t.fixOf(finding).Declined + f.failed[keyOf(finding)])
}

// fixKey identifies a fix across rounds, although its position shifts.
type fixKey struct{ path, rule, message string }

func keyOf(finding *lint.Finding) fixKey {
	return fixKey{finding.Path(), finding.Rule.Name, finding.Message}
}

// fixer holds the state of one run across its rounds.
type fixer struct {
	Options
	store   store
	outcome Outcome
	// failed holds why a fix could not be made.
	failed map[fixKey]string
}

func fixInRounds(ctx context.Context, options Options, to store) *Outcome {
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

// try lints again and tries the fixes. It returns the batches that can be applied now, and the total number of fixes
// left.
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

// apply writes the batches. Text edits are prepared in parallel. Other fixes create and remove folders, so they run one
// by one.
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
