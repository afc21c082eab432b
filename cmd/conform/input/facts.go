package input

import (
	"slices"
	"strings"
)

// Kind is the first word of a fact.
type Kind string

// The kinds of fact, each with the words that follow it.
const (
	SettingsLoad Kind = "settings"    // SCOPE
	ValueKept    Kind = "value"       // SCOPE POINTER
	ValueIs      Kind = "is"          // SCOPE POINTER JSON
	SkillLoads   Kind = "skill"       // NAME, of a skill or command that the user can type
	SkillHint    Kind = "hint"        // NAME, of one that has an argument hint
	AgentLoads   Kind = "agent"       // NAME
	Description  Kind = "description" // NAME TEXT, of a skill or an agent
	ServerLoads  Kind = "server"      // NAME
	PluginLoads  Kind = "plugin"      // NAME
	HookFires    Kind = "hook"        // OUTPUT
	CallEnds     Kind = "call"        // TOOL INPUT OUTCOME
	TextSent     Kind = "sent"        // TEXT, which a request to the model holds

	// Facts that probe predicts.

	ServerConnects Kind = "connected" // NAME
	ServerOffers   Kind = "offers"    // NAME TOOL

	// Facts that the model does not predict. They serve to find the release that changed them.

	PluginFault Kind = "plugin-error" // NAME
	ToolOffered Kind = "tool"         // NAME
	ServerAsked Kind = "method"       // SERVER METHOD
	SessionMode Kind = "mode"         // the permission mode
)

// Ended is the only fact of a session that Claude Code refuses to start.
const Ended = "the session ends at once"

// The outcomes of a call.
const (
	Denied  = "denied"
	Prompts = "prompts"
	Runs    = "runs"
)

// Fact formats one fact, with whitespace normalised.
func (k Kind) Fact(words ...string) string {
	return strings.Join(strings.Fields(string(k)+" "+strings.Join(words, " ")), " ")
}

// Covers reports whether a fact is of this kind.
func (k Kind) Covers(fact string) bool { return strings.HasPrefix(fact, string(k)+" ") }

// Facts are observations about a session, one short line each.
type Facts []string

// Add records a fact.
func (f *Facts) Add(kind Kind, words ...string) { *f = append(*f, kind.Fact(words...)) }

// Minus lists the facts that are not among the others.
func (f Facts) Minus(others Facts) Facts {
	return slices.DeleteFunc(slices.Clone(f), func(fact string) bool { return slices.Contains(others, fact) })
}

// Among lists the facts that are also among the others.
func (f Facts) Among(others Facts) Facts { return f.Minus(f.Minus(others)) }

// Pick returns the facts that the input needs or asks about, sorted.
func (in Input) Pick(facts Facts) Facts {
	picked := Facts{}
	for _, question := range in.questions() {
		prefix, open := strings.CutSuffix(question, "*")
		for _, fact := range facts {
			if fact == question || open && strings.HasPrefix(fact, prefix) {
				picked = append(picked, fact)
			}
		}
	}
	slices.Sort(picked)
	return slices.Compact(picked)
}

// Sent answers the input's questions about what the model is sent.
func (in Input) Sent(text string) (facts Facts) {
	for _, question := range in.questions() {
		if sought, found := strings.CutPrefix(question, string(TextSent)+" "); found && strings.Contains(text, sought) {
			facts = append(facts, question)
		}
	}
	return facts
}

func (in Input) questions() []string { return slices.Concat(in.All(Needs), in.All(Asks)) }
