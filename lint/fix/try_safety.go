package fix

import (
	"math"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
)

// checkSafety verifies the fixes that claim to be safe, file by file. It treats each file as if it loaded, so that the
// result does not depend on whether another fix has repaired the file first.
func (t *trial) checkSafety(findings []*lint.Finding) {
	type group struct {
		path      string
		fixesDrop bool
	}
	findings = sliceutil.Filter(findings, func(finding *lint.Finding) bool {
		change := finding.Fix.Changes[0]
		return t.isSafe(finding) && change.Op == lint.Edit && t.session.File(change.Path) != nil
	})
	groups := sliceutil.GroupBy(findings, func(finding *lint.Finding) group {
		return group{finding.Path(), t.fixesDrop(finding)}
	})
	t.bisect(groups, func(sets [][]*lint.Finding) []objection {
		return iter.Map(sets, func(set *[]*lint.Finding) objection {
			if *set == nil {
				return objection{}
			}
			return notSafe(newRevision(*set, t.fixesDrop((*set)[0])).risk())
		})
	})
}

// fixesDrop reports whether the finding is one of the reasons why Claude drops its file.
func (t *trial) fixesDrop(finding *lint.Finding) bool {
	file := finding.File
	if file.Dropped == nil {
		return false
	}
	if t.drops[file] == nil {
		t.drops[file] = dropSpans(file)
	}
	drops, node := t.drops[file], finding.Node()
	return drops.touch(finding.Span) || node != nil && drops.touch(node.Head())
}

// dropSpans returns the locations of the reasons why Claude drops a file. A reason without a location covers the whole
// file.
func dropSpans(file *claude.File) spans {
	var all []source.Span
	for _, problem := range file.DropCauses {
		if problem.Span.IsZero() {
			return spans{{End: math.MaxInt}}
		}
		all = append(all, problem.Span)
		if problem.Node != nil {
			all = append(all, problem.Node.Head())
		}
	}
	return source.Union(all)
}

// revision is a file before and after some edits.
type revision struct {
	before, after *claude.File
	edited        spans
	fixesDrop     bool
}

func newRevision(findings []*lint.Finding, fixesDrop bool) *revision {
	r := &revision{before: findings[0].File, fixesDrop: fixesDrop}
	change := findings[0].Fix.Changes[0]
	change.Edits = nil
	for _, finding := range findings {
		change.Edits = append(change.Edits, finding.Fix.Changes[0].Edits...)
	}
	r.edited = spansOf(change.Edits)
	if r.before.Source != change.Base {
		r.before = claude.Read(r.before.Entry, change.Base)
	}
	r.after = claude.Read(r.before.Entry, fileAfter(change))
	return r
}

// risk says why the edits are not safe, or is "".
func (r *revision) risk() string {
	switch {
	case r.before.Tree == nil && r.before.Dropped != nil:
		return ""
	case r.after.Dropped != nil && r.before.Dropped == nil:
		return "Claude Code would drop the file, because " + r.after.Dropped.String()
	case changesProgramText(r.before, r.after):
		return "it changes text that reaches a program"
	}
	if node := r.revivedDuplicate(); node != nil {
		return "it brings back the earlier " + doc.Quote(node.Key)
	}
	return r.riskToFacts()
}

// riskToFacts names a fact that the edits may not change or put into effect, or is "".
func (r *revision) riskToFacts() string {
	before, after := withoutQuotes(effect.OfFile(r.before)), withoutQuotes(effect.OfFile(r.after))
	coveredBefore, coveredAfter := coveredBy(before), coveredBy(after)
	differences := effect.Compare(before, after)
	newGuards := map[string]bool{}
	for _, d := range differences {
		if d.After != nil && isPureGuard(d.After) && !coveredBefore(d.After) {
			newGuards[subjectOf(d.After)] = true
		}
	}
	for _, d := range differences {
		if d.Before != nil && !r.mayChange(d.Before, newGuards) && !coveredAfter(d.Before) {
			return "it changes " + describe(d.Before) + ", which is in effect"
		}
		isNew := d.Before == nil || d.Before.Node.IsFalse() && r.before.Settings != nil
		if d.After != nil && isNew && d.After.Widens() && !r.mayActivate(d.After) && !coveredBefore(d.After) {
			return "it puts " + describe(d.After) + " into effect"
		}
	}
	return ""
}

// mayChange allows a fix to change the value that it edits, if that value is skipped anyway, has no power, or is a
// guard that is replaced by a new one on the same subject.
func (r *revision) mayChange(fact *effect.Fact, newGuards map[string]bool) bool {
	isPlain := fact.Power == 0 && fact.Server == nil
	isReplaced := isPureGuard(fact) && newGuards[subjectOf(fact)]
	return r.fixesDrop || (fact.Skipped || isPlain || isReplaced) && r.edited.touch(fact.Node.Whole())
}

func isPureGuard(fact *effect.Fact) bool { return fact.Guards() && !fact.Widens() }

// subjectOf is a fact's key or list, with the tool of a rule.
func subjectOf(fact *effect.Fact) string {
	if fact.Rule != nil {
		return fact.Name + " " + fact.Rule.Tool
	}
	return fact.Name
}

// mayActivate allows a dropped file that loads again to put its existing values into effect. A key that the fix has
// moved does not count as existing, unless its old parent caused the drop.
func (r *revision) mayActivate(fact *effect.Fact) bool {
	if !r.fixesDrop || fact.Kind == effect.Hook || fact.Kind == effect.Server {
		return r.fixesDrop
	}
	keys, _ := fact.Node.Keys()
	old := r.before.Tree
	for _, key := range keys {
		if old.Get(key) == nil {
			return old != r.before.Tree && slices.ContainsFunc(r.before.DropCauses,
				func(drop *claude.Problem) bool { return drop.Node == old })
		}
		old = old.Get(key)
	}
	return true
}

// revivedDuplicate finds a duplicate key that a later one overrides, and that would count again after the edits.
func (r *revision) revivedDuplicate() *doc.Node {
	if r.before.JSON == nil {
		return nil
	}
	for _, earlier := range r.before.JSON.Duplicates {
		later := earlier.Parent.Get(earlier.Key)
		if r.edited.touch(later.KeySpan) && !doc.Equal(earlier, later) {
			return earlier
		}
	}
	return nil
}
