package fix

import (
	"context"
	"slices"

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
	// unsafe says whether the fixes that are not safe are tried too. Only they can take a walk, or a question to git.
	unsafe bool
	// revised holds what stands in place of the fixes that met an objection.
	revised map[*lint.Finding]*lint.Fix

	// The rest remembers what many fixes ask again.
	places, repos map[string]string
	drops         map[*claude.File]spans
	tracked       map[string]bool
	policies      map[*discover.Root]*claude.Policy
	links         map[string]*pointers
	references    *pointers
}

func newTrial(ctx context.Context, session *lint.Session, unsafe bool) *trial {
	return &trial{
		ctx: ctx, session: session, fsys: session.Options().FS, unsafe: unsafe,
		revised: map[*lint.Finding]*lint.Fix{}, places: map[string]string{}, repos: map[string]string{},
		drops:   map[*claude.File]spans{},
		tracked: map[string]bool{}, policies: map[*discover.Root]*claude.Policy{}, links: map[string]*pointers{},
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

// run tries the fixes, and returns some that passed and that can be made together. Those that disturb each other are
// tried in separate passes. It makes at most that many, and more only while none has passed.
func (t *trial) run(findings []*lint.Finding, passes int) (passed []*batch) {
	waiting := t.wanted(findings)
	var o objection
	for i, finding := range waiting {
		if i == 0 || !inSamePlace(waiting[i-1], finding) {
			o = t.checkPlaces(finding)
		}
		t.object(o, finding)
	}
	if t.unsafe {
		t.checkTransfers(t.wanted(waiting))
	}
	for waiting = t.wanted(waiting); len(waiting) > 0 && (passes > 0 || passed == nil) && t.ctx.Err() == nil; passes-- {
		batches, rest := plan(waiting)
		together := findingsOf(batches)
		t.checkSafety(together)
		t.checkProjects(t.wanted(together))
		if left := t.wanted(together); passed == nil && len(left) == len(together) {
			passed = batches
		} else if passed == nil {
			passed, _ = plan(left)
		}
		waiting = rest
	}
	return passed
}

// wanted lists the findings whose fix, as it now stands, is to be made.
func (t *trial) wanted(findings []*lint.Finding) (wanted []*lint.Finding) {
	for _, finding := range findings {
		if t.fixOf(finding).Applies(t.unsafe) {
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

func (t *trial) isSafe(finding *lint.Finding) bool { return t.fixOf(finding).Applies(false) }

func (t *trial) object(o objection, findings ...*lint.Finding) {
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

// maxAttempts bounds the search for the fixes to blame, so that a thousand bad ones do not cost a thousand attempts.
const maxAttempts = 64

// findCulprits finds the fixes to blame in each of several independent groups. Nearly always there is none, and one
// attempt shows that. A group that meets an objection is split, and each part is tried on top of those that passed.
// attempt gets a set of fixes for each group, or nil for one that is done, and gives its objection to each.
func (t *trial) findCulprits(groups [][]*lint.Finding, attempt func(sets [][]*lint.Finding) []objection) {
	passed := make([][]*lint.Finding, len(groups))
	parts := make([][][]*lint.Finding, len(groups))
	for i, group := range groups {
		parts[i] = append(parts[i], group)
	}
	isOpen := func(parts [][]*lint.Finding) bool { return len(parts) > 0 }
	for attempts := 0; attempts < maxAttempts && slices.ContainsFunc(parts, isOpen); attempts++ {
		sets := make([][]*lint.Finding, len(groups))
		for i := range groups {
			if isOpen(parts[i]) {
				sets[i] = slices.Concat(passed[i], parts[i][0])
			}
		}
		for i, o := range attempt(sets) {
			if sets[i] == nil {
				continue
			}
			part := parts[i][0]
			switch parts[i] = parts[i][1:]; {
			case o.reason == "":
				passed[i] = sets[i]
			case len(part) > 1:
				parts[i] = append(parts[i], split(part)...)
			default:
				t.object(o, part[0])
			}
		}
	}
	for _, part := range slices.Concat(parts...) {
		t.object(declined("too many of the fixes here are in doubt to try each"), part...)
	}
}

// split parts fixes by their rule, since those of one rule tend to fail alike, and else in halves.
func split(findings []*lint.Finding) [][]*lint.Finding {
	if byRule := groupBy(findings, func(finding *lint.Finding) *lint.Rule { return finding.Rule }); len(byRule) > 1 {
		return byRule
	}
	return [][]*lint.Finding{findings[:len(findings)/2], findings[len(findings)/2:]}
}

// groupBy keeps the order of the findings.
func groupBy[Key comparable](findings []*lint.Finding, keyOf func(*lint.Finding) Key) (groups [][]*lint.Finding) {
	index := map[Key]int{}
	for _, finding := range findings {
		key := keyOf(finding)
		at, found := index[key]
		if !found {
			at, index[key], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], finding)
	}
	return groups
}

// overlayWith makes fixes that do not disturb each other in memory.
func (t *trial) overlayWith(findings []*lint.Finding) *source.Overlay {
	m := newMemory(t.fsys)
	batches, _ := plan(findings)
	for _, batch := range batches {
		_ = m.apply(batch.changes) // a change that cannot be made changes nothing, here as on disk
	}
	return m.overlay
}
