package fix

import (
	"cmp"
	"context"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
	"mcplint/lint/syntax/sliceutil"
)

// Try checks the findings' fixes on an overlay. For each it returns the same Fix, a Declined one, or one that is no
// longer Safe. It changes neither findings nor files.
func Try(ctx context.Context, session *lint.Session, findings []*lint.Finding) []*lint.Fix {
	t := newTrial(ctx, session, true)
	t.run(findings, len(findings))
	return sliceutil.Map(findings, t.fixOf)
}

// TrySafe checks only the safe fixes, and updates the findings, so that any fix shown as safe is one that --fix
// applies. It reads no extra files and runs no programs.
func TrySafe(ctx context.Context, session *lint.Session, findings []*lint.Finding) {
	// Few fixes need more passes, and --fix checks those anyway before it applies them.
	const maxPasses = 4
	t := newTrial(ctx, session, false)
	t.run(findings, maxPasses)
	t.revise()
}

// trial checks fixes against the session that found them.
type trial struct {
	ctx     context.Context
	session *lint.Session
	fsys    source.FS
	// unsafe includes the unsafe fixes. Only those can need a walk or a call of git.
	unsafe bool
	// revised holds the declined or no longer safe version of each fix that met an objection.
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

// objection is the result of a failed check. The zero value means that the check passed.
type objection struct {
	reason string
	// onlyUnsafe means that the fix may still be applied with --unsafe.
	onlyUnsafe bool
}

func declined(reason string) objection { return objection{reason: reason} }
func notSafe(reason string) objection  { return objection{reason, true} }

// run checks the fixes, and returns a set that passed and can be applied together. Conflicting fixes are checked in
// separate passes. It exceeds maxPasses only while none has passed.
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

// checkEach runs the checks that look at one fix at a time, and returns the findings that pass.
func (t *trial) checkEach(findings []*lint.Finding) []*lint.Finding {
	var o objection
	for i, finding := range findings {
		if i == 0 || !changesSamePaths(findings[i-1], finding) {
			o = t.checkPaths(finding)
		}
		t.reject(o, finding)
	}
	if t.unsafe {
		t.checkTransfers(t.applicable(findings))
	}
	return t.applicable(findings)
}

// applicable returns the findings whose fix may still be applied.
func (t *trial) applicable(findings []*lint.Finding) []*lint.Finding {
	return sliceutil.Filter(findings, func(finding *lint.Finding) bool {
		fix := t.fixOf(finding)
		return fix.CanApply() && (fix.Safe || t.unsafe)
	})
}

func (t *trial) fixOf(finding *lint.Finding) *lint.Fix {
	return cmp.Or(t.revised[finding], finding.Fix)
}

// revise stores the revised fixes in their findings.
func (t *trial) revise() {
	for finding, revised := range t.revised {
		finding.Fix = revised
	}
}

func (t *trial) isSafe(finding *lint.Finding) bool { return t.fixOf(finding).CanApplySafely() }

// reject declines the fixes, or marks them as unsafe. It does nothing for the zero objection.
func (t *trial) reject(o objection, findings ...*lint.Finding) {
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

// overlayWith applies fixes that do not conflict to an overlay.
func (t *trial) overlayWith(findings []*lint.Finding) *source.Overlay {
	m := newMemoryStore(t.fsys)
	batches, _ := plan(findings)
	for _, batch := range batches {
		_ = m.apply(batch.changes) // a change that cannot be made changes nothing, here as on disk
	}
	return m.overlay
}
