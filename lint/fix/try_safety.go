package fix

import (
	"math"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/source"
)

// checkSafety verifies the fixes that claim to be safe, file by file. It compares what each file says as if it
// loaded, so that a fix is judged alike before and after another has mended the file.
func (t *trial) checkSafety(findings []*lint.Finding) {
	type group struct {
		path  string
		mends bool
	}
	findings = slices.DeleteFunc(slices.Clone(findings), func(finding *lint.Finding) bool {
		change := finding.Fix.Changes[0]
		return !t.isSafe(finding) || change.Op != lint.Edit || t.session.File(change.Path) == nil
	})
	groups := groupBy(findings, func(finding *lint.Finding) group {
		return group{finding.Path(), t.mendsDrop(finding)}
	})
	t.findCulprits(groups, func(sets [][]*lint.Finding) []objection {
		return iter.Map(sets, func(set *[]*lint.Finding) objection {
			if *set == nil {
				return objection{}
			}
			return notSafe(newRevision(*set, t.mendsDrop((*set)[0])).risk())
		})
	})
}

// mendsDrop reports whether the finding is about a value for which Claude drops its file.
func (t *trial) mendsDrop(finding *lint.Finding) bool {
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

// dropSpans are the places for which Claude drops a file. A cause without a place covers all of it.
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
	mendsDrop     bool
}

func newRevision(findings []*lint.Finding, mendsDrop bool) *revision {
	r := &revision{before: findings[0].File, mendsDrop: mendsDrop}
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
		if d.After != nil && isNew && d.After.Widens() && !r.mayRevive(d.After) && !coveredBefore(d.After) {
			return "it puts " + describe(d.After) + " into effect"
		}
	}
	return ""
}

// mayChange allows for the faulty value itself: one that is skipped, has no power, or gives way to a guard of the
// same subject that forbids what it did not.
func (r *revision) mayChange(fact *effect.Fact, newGuards map[string]bool) bool {
	isPlain := fact.Power == 0 && fact.Server == nil
	isReplaced := isPureGuard(fact) && newGuards[subjectOf(fact)]
	return r.mendsDrop || (fact.Skipped || isPlain || isReplaced) && r.edited.touch(fact.Node.Whole())
}

func isPureGuard(fact *effect.Fact) bool { return fact.Guards() && !fact.Widens() }

// subjectOf is a fact's key or list, with the tool of a rule.
func subjectOf(fact *effect.Fact) string {
	if fact.Rule != nil {
		return fact.Name + " " + fact.Rule.Tool
	}
	return fact.Name
}

// mayRevive lets a file that loads again put into effect what it already said. That leaves out a key which the fix
// has moved, unless its old parent was the cause of the drop.
func (r *revision) mayRevive(fact *effect.Fact) bool {
	if !r.mendsDrop || fact.Kind == effect.Hook || fact.Kind == effect.Server {
		return r.mendsDrop
	}
	var keys []string
	for node := fact.Node; node.Parent != nil; node = node.Parent {
		keys = append(keys, node.Key)
		if !node.IsMember() {
			keys = nil
		}
	}
	old := r.before.Tree
	for _, key := range slices.Backward(keys) {
		if old.Get(key) == nil {
			return old != r.before.Tree && slices.ContainsFunc(r.before.DropCauses,
				func(drop *claude.Problem) bool { return drop.Node == old })
		}
		old = old.Get(key)
	}
	return true
}

// revivedDuplicate finds a member that a later one of its name has replaced, and that would count again.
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

// withoutQuotes lets a command be put in double quotes and stay the same.
func withoutQuotes(facts []effect.Fact) []effect.Fact {
	for i := range facts {
		facts[i].Item, facts[i].Value = unquoted(facts[i].Item), unquoted(facts[i].Value)
	}
	return facts
}

func unquoted(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\"`, ""), `"`, "")
}

// coveredBy returns a function that reports whether one of the facts' rules does all that another fact's rule does.
func coveredBy(facts []effect.Fact) func(*effect.Fact) bool {
	var index *permission.Index
	return func(fact *effect.Fact) bool {
		if fact.Rule == nil {
			return false
		}
		if index == nil {
			var rules []*permission.Rule
			for _, other := range facts {
				if other.Rule != nil {
					rules = append(rules, other.Rule)
				}
			}
			index = permission.NewIndex(rules, &permission.Folders{Work: fact.File.Root.Dir}, fact.File.Target())
		}
		return index.Covering(fact.Rule, func(wide *permission.Rule) bool { return wide.List == fact.Rule.List }) != nil
	}
}

// describe names a fact in a reason, without any value that could be a secret.
func describe(fact *effect.Fact) string {
	switch {
	case fact.Kind == effect.Rule:
		return "the " + fact.Name + " rule " + doc.Quote(fact.Rule.Text)
	case fact.Kind == effect.Hook:
		return "a " + fact.Name + " hook"
	case fact.Kind == effect.Server:
		return "the server " + doc.Quote(fact.Name)
	case fact.Owner != "":
		return "the agent " + doc.Quote(fact.Owner)
	}
	return doc.Quote(fact.Name)
}
