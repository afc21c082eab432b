package fix

import (
	"context"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
)

// Try tries the fixes of a session's findings on an overlay, and returns each as it then stands: the same Fix, one that
// is Declined, or one that is no longer Safe. It changes neither the findings nor a file.
func Try(ctx context.Context, session *lint.Session, findings []*lint.Finding) []*lint.Fix {
	t := newTrial(ctx, session, true)
	t.run(findings, len(findings))
	fixes := make([]*lint.Fix, len(findings))
	for i, finding := range findings {
		fixes[i] = t.fixOf(finding)
	}
	return fixes
}

// TrySafe is Try for the safe fixes alone, and changes the findings, so that a fix that is shown as safe is one that
// --fix makes. It reads no further file and runs no program, and without a safe fix it costs nothing.
func TrySafe(ctx context.Context, session *lint.Session, findings []*lint.Finding) {
	// Few fixes disturb each other for more passes, and --fix tries those before it makes them.
	const maxPasses = 4
	t := newTrial(ctx, session, false)
	t.run(findings, maxPasses)
	t.revise()
}

// trial judges fixes against the session in which they were found.
type trial struct {
	ctx     context.Context
	session *lint.Session
	fsys    source.FS
	// unsafe says whether the fixes that are not safe are tried too. Only they may need a walk, or a call of git.
	unsafe bool
	// revised holds what stands in place of the fixes that met an objection.
	revised map[*lint.Finding]*lint.Fix

	// The rest are caches.
	realPaths, repos map[string]string
	drops            map[*claude.File]spans
	tracked          map[string]bool
	policies         map[*discover.Root]*claude.Policy
	links            map[string]*referenceIndex
	references       *referenceIndex
}

func newTrial(ctx context.Context, session *lint.Session, unsafe bool) *trial {
	return &trial{
		ctx: ctx, session: session, fsys: session.Options().FS, unsafe: unsafe,
		revised: map[*lint.Finding]*lint.Fix{}, realPaths: map[string]string{}, repos: map[string]string{},
		drops:   map[*claude.File]spans{},
		tracked: map[string]bool{}, policies: map[*discover.Root]*claude.Policy{}, links: map[string]*referenceIndex{},
	}
}

// objection is why a fix is not made. The zero value is none.
type objection struct {
	reason string
	// onlyUnsafe leaves the fix to --unsafe.
	onlyUnsafe bool
}

func declined(reason string) objection { return objection{reason: reason} }
func notSafe(reason string) objection  { return objection{reason, true} }

// run tries the fixes, and returns some that passed and that can be made together. Fixes that disturb each other are
// tried in separate passes. It goes beyond maxPasses only while none has passed.
func (t *trial) run(findings []*lint.Finding, maxPasses int) (passed []*batch) {
	waiting := t.checkEach(t.applicable(findings))
	for pass := 0; len(waiting) > 0 && t.ctx.Err() == nil; pass++ {
		if pass >= maxPasses && passed != nil {
			break
		}
		var batches []*batch
		batches, waiting = plan(waiting)
		together := findingsOf(batches)
		t.checkSafety(together)
		t.checkProjects(t.applicable(together))
		if passed != nil {
			continue
		}
		passed = batches
		if left := t.applicable(together); len(left) < len(together) {
			passed, _ = plan(left)
		}
	}
	return passed
}

// checkEach makes the checks that judge a fix by itself, and returns the findings whose fixes pass.
func (t *trial) checkEach(findings []*lint.Finding) []*lint.Finding {
	var o objection
	for i, finding := range findings {
		if i == 0 || !changesSamePaths(findings[i-1], finding) {
			o = t.checkPaths(finding)
		}
		t.uphold(o, finding)
	}
	if t.unsafe {
		t.checkTransfers(t.applicable(findings))
	}
	return t.applicable(findings)
}

// applicable lists the findings whose fix, as it now stands, is to be made.
func (t *trial) applicable(findings []*lint.Finding) (wanted []*lint.Finding) {
	for _, finding := range findings {
		if fix := t.fixOf(finding); fix.CanApply() && (fix.Safe || t.unsafe) {
			wanted = append(wanted, finding)
		}
	}
	return wanted
}

func (t *trial) fixOf(finding *lint.Finding) *lint.Fix {
	if revised := t.revised[finding]; revised != nil {
		return revised
	}
	return finding.Fix
}

// revise gives the findings their fixes as they now stand.
func (t *trial) revise() {
	for finding, revised := range t.revised {
		finding.Fix = revised
	}
}

func (t *trial) isSafe(finding *lint.Finding) bool { return t.fixOf(finding).CanApplySafely() }

// uphold declines the fixes, or marks them as not safe. It does nothing for the zero objection.
func (t *trial) uphold(o objection, findings ...*lint.Finding) {
	if o.reason == "" {
		return
	}
	reason := secret.Mask(o.reason)
	for _, finding := range findings {
		if fix := t.fixOf(finding); !o.onlyUnsafe {
			t.revised[finding] = fix.Decline(reason)
		} else if fix.Safe {
			t.revised[finding] = &lint.Fix{Title: fix.Title, Changes: fix.Changes, Risk: reason}
		}
	}
}

// overlayWith makes fixes that do not disturb each other in memory.
func (t *trial) overlayWith(findings []*lint.Finding) *source.Overlay {
	m := newMemoryStore(t.fsys)
	batches, _ := plan(findings)
	for _, batch := range batches {
		_ = m.apply(batch.changes) // a change that cannot be made changes nothing, here as on disk
	}
	return m.overlay
}
