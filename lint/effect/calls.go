package effect

import (
	"slices"

	"mcplint/lint/claude/permission"
	"mcplint/schema"
)

// Leniency is what the rules make of a call, strictest first.
type Leniency uint8

// The degrees. To be asked about by a rule is stricter than to need approval, which a mode or another file can give.
const (
	Denied Leniency = iota
	Asked
	NeedsApproval
	Runs
)

// LeniencyOf ranks a call that has that verdict.
func LeniencyOf(call *permission.Call, verdict permission.Verdict) Leniency {
	switch {
	case verdict.Decision == permission.Deny:
		return Denied
	case verdict.Decision == permission.Ask:
		return Asked
	case verdict.Runs() || call.NeedsNoApproval():
		return Runs
	}
	return NeedsApproval
}

// Rules are permission rules with the folders that their paths start in.
type Rules struct {
	List    []*permission.Rule
	Folders permission.Folders
}

// CallChange is a call that is decided otherwise, in the default mode, because a rule has come or gone.
type CallChange struct {
	Rule          *permission.Rule
	Added         bool
	Call          permission.Example
	Before, After Leniency
}

// Widens reports whether the call is now decided more leniently.
func (c *CallChange) Widens() bool { return c.After > c.Before }

// CompareRules compares two sets of rules by what they decide. It gives one call for each rule that makes a difference,
// and so none for a new order, another spelling or a rule that others cover.
func CompareRules(before, after Rules, target *schema.Target) (changes []CallChange) {
	removed, added := changedRules(before.List, after.List), changedRules(after.List, before.List)
	if removed == nil && added == nil {
		return nil
	}
	sampler := permission.NewSampler(slices.Concat(before.List, after.List), &after.Folders, target)
	old, now := permission.NewShortlist(before.List), permission.NewShortlist(after.List)
	shown := map[permission.Example]bool{}
	for i, rule := range slices.Concat(added, removed) {
		isAdded := i < len(added)
		widens := isAdded == isPermissive(rule)
		for _, example := range sampler.Examples(rule) {
			// What a rule does to other tools is worth telling only if it lets a call through.
			if !widens && !rule.Names(example.Tool) {
				continue
			}
			// The folders are the same for both, so that only the rules make a difference.
			call, err := permission.ParseCall(example.Tool, example.Input, after.Folders, target)
			if err != nil {
				continue
			}
			change := CallChange{rule, isAdded, example, LeniencyOf(call, old.Decide(call)),
				LeniencyOf(call, now.Decide(call))}
			if change.Before == change.After || change.Widens() != widens {
				continue
			}
			if !shown[example] {
				changes = append(changes, change)
				shown[example] = true
			}
			break
		}
	}
	return changes
}

// isPermissive reports whether a rule lets calls through. A "!" rule does the opposite of its list.
func isPermissive(rule *permission.Rule) bool {
	return (rule.List == permission.Allow) != isNegated(rule)
}

func isNegated(rule *permission.Rule) bool {
	return rule.Specifier() == schema.ByPath && rule.Path().Negated
}

type ruleKey struct {
	list permission.List
	text string
}

// changedRules lists the rules that the others lack. Where a "!" rule makes their order count, that is every path rule
// of its list, unless the others have them in the same order.
func changedRules(rules, others []*permission.Rule) (changed []*permission.Rule) {
	known := make(map[ruleKey]bool, len(others))
	for _, other := range others {
		known[ruleKey{other.List, other.Text}] = true
	}
	var reordered [len(permission.Lists)]bool
	for _, list := range permission.Lists {
		own, theirs := pathRules(rules, list), pathRules(others, list)
		reordered[list] = slices.ContainsFunc(slices.Concat(own, theirs), isNegated) && !sameOrder(own, theirs)
	}
	for _, rule := range rules {
		if !known[ruleKey{rule.List, rule.Text}] || reordered[rule.List] && rule.Specifier() == schema.ByPath {
			changed = append(changed, rule)
		}
	}
	return changed
}

func pathRules(rules []*permission.Rule, list permission.List) []*permission.Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(rule *permission.Rule) bool {
		return rule.List != list || rule.Specifier() != schema.ByPath
	})
}

// sameOrder also wants the rules split into files alike, since a "!" rule exempts only from those of its own file.
func sameOrder(a, b []*permission.Rule) bool {
	if len(a) != len(b) {
		return false
	}
	startsFile := func(rules []*permission.Rule, i int) bool { return i == 0 || rules[i].Origin != rules[i-1].Origin }
	for i := range a {
		if a[i].Text != b[i].Text || startsFile(a, i) != startsFile(b, i) {
			return false
		}
	}
	return true
}
