package review

import (
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/effect"
	"mcplint/lint/syntax/secret"
)

// judge is a policy that is asked about many calls.
type judge struct {
	*claude.Policy
	shortlist *permission.Shortlist
}

func newJudge(policy *claude.Policy) judge {
	return judge{policy, permission.NewShortlist(policy.Rules)}
}

func (p pair) compareRules() {
	old, now := newJudge(p.old.Policy(p.home)), newJudge(p.now.Policy(p.home))
	for _, change := range effect.CompareRules(rulesOf(old), rulesOf(now), p.now.Target()) {
		d, how, howBecause := effect.Difference{Before: factOf(old.Entry(change.Rule))}, " is gone", " is lost"
		if change.Added {
			d, how, howBecause = effect.Difference{After: factOf(now.Entry(change.Rule))}, " is new", " counts"
		}
		at, because := p.locate(d)
		if because != "" {
			how = howBecause + because
		}
		call, sentence := wordCall(&change, old, now)
		rule := name(change.Rule.Text)
		if change.Rule.Text == change.Call.String() {
			sentence += ": its " + change.Rule.List.String() + " rule" + how
		} else {
			sentence += ": the " + change.Rule.List.String() + " rule " + rule + how
		}
		p.add(directionOf(change.Widens()), Permissions, at, rule, sentence).Call = call
	}
}

func rulesOf(policy judge) effect.Rules {
	return effect.Rules{List: policy.Rules, Folders: policy.Folders}
}

func factOf(entry *claude.PermissionRule) *effect.Fact {
	if entry == nil {
		return nil
	}
	return &effect.Fact{Path: entry.File.Path, File: entry.File, Node: entry.Node}
}

func directionOf(widens bool) Direction {
	if widens {
		return Wider
	}
	return Narrower
}

// wordCall says what became of a call and what does now. That is for each side's own mode and sandbox, unless those
// cover up the difference: users can leave them.
func wordCall(change *effect.CallChange, old, now judge) (*Call, string) {
	call := &Call{Tool: change.Call.Tool, Input: secret.Input(change.Call.Tool, change.Call.Input)}
	before, after := outcomeOf(old, change.Call), outcomeOf(now, change.Call)
	ending := ""
	if before == after || after > before != change.Widens() {
		before, after = change.Before, change.After
		call.Mode, ending = "default", " (in the default mode, outside any sandbox)"
	}
	decisions := [...]string{effect.Denied: "deny", effect.Asked: "ask", effect.NeedsApproval: "ask",
		effect.Runs: "allow"}
	call.Before, call.After = decisions[before], decisions[after]
	return call, name(change.Call.String()) + " " + wordLeniencies(before, after) + ending
}

func wordLeniencies(before, after effect.Leniency) string {
	switch {
	case before == effect.NeedsApproval && after == effect.Runs:
		return "needed approval, and now needs none"
	case before == effect.Asked && after == effect.NeedsApproval:
		return "was always asked about, and can now be approved for good, or by a mode"
	}
	was := [...]string{"was denied", "was always asked about", "needed approval", "ran without approval"}
	is := [...]string{"is now denied", "is now always asked about", "now needs approval", "now needs no approval"}
	return was[before] + ", and " + is[after]
}

func outcomeOf(policy judge, example permission.Example) effect.Leniency {
	call, err := policy.Call(example.Tool, example.Input)
	if err != nil {
		return effect.NeedsApproval
	}
	verdict := policy.shortlist.Decide(call)
	if decision := policy.Outcome(call, verdict).Decision; decision == permission.Deny || decision == permission.Allow {
		verdict.Decision = decision
	}
	return effect.LeniencyOf(call, verdict)
}
