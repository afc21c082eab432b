package effect

import (
	"slices"

	"mcplint/lint/claude/permission"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// Leniency ranks how the rules treat a call, strictest first.
type Leniency uint8

// The levels. Asked means that an ask rule forces a prompt. That is stricter than NeedsApproval, where a mode or
// another file can approve the call.
const (
	Denied Leniency = iota
	Asked
	NeedsApproval
	Runs
)

// LeniencyOf returns the level of a call with that verdict.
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

// CallChange is a call whose decision, in the default mode, has changed because a rule was added or removed.
type CallChange struct {
	Rule          *permission.Rule
	Added         bool
	Call          permission.Example
	Before, After Leniency
}

// Widens reports whether the call is now decided more leniently.
func (c *CallChange) Widens() bool { return c.After > c.Before }

// CompareRules compares two sets of rules by their decisions. It returns one example call for each rule that makes a
// difference, so reordered, respelt and redundant rules yield nothing.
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
			// A rule's side effects on other tools are reported only if they allow more.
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

// changedRules lists the rules that others lacks. In a list with a "!" rule the order matters, so if that differs, all
// of the list's path rules count as changed.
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
			known[ruleKey{rule.List, rule.Text}] = true // each repeat would be tried against all the others
		}
	}
	return changed
}

func pathRules(rules []*permission.Rule, list permission.List) []*permission.Rule {
	return sliceutil.Filter(rules, func(rule *permission.Rule) bool {
		return rule.List == list && rule.Specifier() == schema.ByPath
	})
}

// sameOrder reports whether the rules have the same order and the same file boundaries. A "!" rule affects only its own
// file.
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
