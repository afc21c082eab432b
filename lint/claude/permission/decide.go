package permission

import (
	"cmp"
	"strings"

	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// Verdict is what the rules make of a call, or of one command within it.
type Verdict struct {
	// Decision is None where no rule decides.
	Decision List
	// Rule is the deciding rule. Where several allow a line between them, it is the first.
	Rule *Rule
	// Why is a clause that says what the rule alone does not, such as why an allow rule is not enough.
	Why string
	// NeedsNoRule marks a call that no rule decides and that runs without a prompt, because it only reads or
	// the mode accepts it.
	NeedsNoRule bool
	// Accepted marks a call that needs no rule because the mode accepts it.
	Accepted bool
	// Refused marks a call that no rule decides and that the mode does not let through.
	Refused bool
	// BeforeHooks marks a denial that comes before PreToolUse, so that no hook runs.
	BeforeHooks bool
	// Parts are the commands of a shell line.
	Parts []Part
}

// Part is the verdict on one command of a line.
type Part struct {
	Command string
	Verdict
}

// Runs reports whether the call goes ahead without a prompt.
func (v *Verdict) Runs() bool { return v.Decision == Allow || v.NeedsNoRule }

func decidedBy(rule *Rule) Verdict {
	if rule == nil {
		return Verdict{Decision: None}
	}
	return Verdict{Decision: rule.List, Rule: rule}
}

func undecided(why string) Verdict { return Verdict{Decision: None, Why: why} }

// The permission modes that change what the rules do.
const (
	acceptEdits = "acceptEdits"
	plan        = "plan"
)

func acceptedEdit() Verdict {
	return Verdict{Decision: None, NeedsNoRule: true, Accepted: true,
		Why: "the mode acceptEdits approves changes in the working folders"}
}

// decider applies rules to a call.
type decider struct {
	*Call
	lists [len(Lists)][]*Rule
}

// Decide applies the rules that load to a call: deny beats ask, and ask beats allow.
func Decide(rules []*Rule, call *Call) Verdict {
	d := &decider{Call: call}
	for _, rule := range rules {
		if rule.Skip == 0 && (rule.List == Allow || !call.known.Unstoppable) {
			d.lists[rule.List] = append(d.lists[rule.List], rule)
		}
	}
	if rule := d.denyOrAskToolRule(Deny); rule != nil {
		return Verdict{Decision: Deny, Rule: rule, Why: "the model is not offered the tool", BeforeHooks: true}
	}
	verdict := d.bySubject()
	if rule := d.first(Deny, d.hasParameter); rule != nil && verdict.Decision != Deny {
		return decidedBy(rule)
	}
	if rule := cmp.Or(d.denyOrAskToolRule(Ask), d.first(Ask, d.hasParameter)); rule != nil && verdict.Decision > Ask {
		return decidedBy(rule)
	}
	if d.Mode == plan && verdict.Decision > Ask && (d.pathTool() == "Edit" || schema.IsMCPTool(d.Tool)) {
		return Verdict{Decision: None, Refused: true,
			Why: "in plan mode no allow rule approves a tool that may change things"}
	}
	return verdict
}

// denyOrAskToolRule finds the deny or ask rule for the whole tool, or for the shell that runs its command.
func (d *decider) denyOrAskToolRule(list List) *Rule {
	return cmp.Or(d.wholeTool(list, d.Tool), d.wholeTool(list, cmp.Or(d.commandTool(), d.Tool)))
}

func (d *decider) first(list List, matches func(*Rule) bool) *Rule {
	return sliceutil.Find(d.lists[list], matches)
}

func (d *decider) wholeTool(list List, tool string) *Rule {
	hasGlob := func(r *Rule) bool { return strings.Contains(strings.TrimSuffix(r.Tool, schema.MCPSeparator+"*"), "*") }
	return d.first(list, func(r *Rule) bool {
		return r.WholeTool() && r.Names(tool) && (d.target.Has(schema.NameGlobs) || !hasGlob(r))
	})
}

// specific finds a rule for the tool whose content matches.
func (d *decider) specific(list List, tool string, matches func(*Rule) bool) *Rule {
	return d.first(list, func(r *Rule) bool { return r.Tool == tool && !r.WholeTool() && matches(r) })
}

func (d *decider) bySubject() Verdict {
	switch {
	case d.commandTool() != "":
		return d.byCommand()
	case d.pathTool() != "":
		return d.byPath()
	}
	for _, list := range Lists {
		if rule := d.specific(list, d.Tool, d.matchesName); rule != nil {
			return decidedBy(rule)
		}
	}
	return decidedBy(d.wholeTool(Allow, d.Tool))
}

func (d *decider) matchesName(r *Rule) bool {
	if r.IsIgnoredAskRule() {
		return false
	}
	switch d.known.Specifier {
	case schema.ByDomain:
		return matchesHost(r.Host(), HostOf(d.Subject), d.target)
	case schema.BySkill:
		return r.skillGlob().matches(strings.TrimPrefix(strings.TrimSpace(d.Subject), "/"))
	case schema.ByAgent:
		return r.Content == cmp.Or(d.Subject, schema.DefaultAgent)
	default:
		return false
	}
}

// onPath finds the path rule of a tool that matches a path.
func (d *decider) onPath(list List, tool, path string) *Rule {
	var rules []*Rule
	for _, rule := range d.lists[list] {
		if rule.Tool == tool && !rule.WholeTool() {
			rules = append(rules, rule)
		}
	}
	for _, group := range groupPaths(rules, d.target) {
		if rule := group.match(path, &d.Folders); rule != nil {
			return rule
		}
	}
	return nil
}

// allowingPathRule finds the allow rule that lets a path be read or written. What may be edited may be read.
func (d *decider) allowingPathRule(tool, path string) *Rule {
	if rule := d.onPath(Allow, tool, path); rule != nil || tool != "Read" {
		return rule
	}
	if cmp.Or(d.onPath(Deny, "Edit", path), d.onPath(Ask, "Edit", path)) != nil {
		return nil
	}
	return d.onPath(Allow, "Edit", path)
}

func (d *decider) byPath() Verdict {
	tool, path := d.pathTool(), d.path()
	denial := decidedBy(d.onPath(Deny, tool, path))
	if denial.Rule == nil && tool == "Edit" && d.target.Has(schema.ReadDenyStopsWrites) {
		denial = decidedBy(cmp.Or(d.onPath(Deny, "Read", path), d.wholeTool(Deny, "Read")))
		denial.Why = "what may not be read may not be written"
	}
	if denial.Rule != nil {
		denial.BeforeHooks = d.known.Input == "file_path"
		return denial
	}
	if rule := d.onPath(Ask, tool, path); rule != nil {
		return decidedBy(rule)
	}
	if tool == "Edit" && schema.IsAgentMemory(path) && strings.HasSuffix(path, ".md") {
		return Verdict{Decision: None, NeedsNoRule: true, Why: "writing an agent's memory needs no rule"}
	}
	if part := d.Folders.protectedPart(path); part != "" && tool == "Edit" {
		return undecided(whyProtected(part))
	}
	inside := d.Folders.holds(path)
	starReaches := inside || !d.target.Has(schema.StarStaysInside)
	verdict := decidedBy(cmp.Or(d.allowingPathRule(tool, path), d.first(Allow, func(r *Rule) bool {
		return r.Tool == d.Tool && (r.Content == "" || r.WholeTool() && starReaches)
	})))
	switch {
	case verdict.Rule != nil:
	case !inside:
		verdict.Why = "the path lies outside the working folders"
	case tool == "Read":
		verdict.NeedsNoRule, verdict.Why = true, "reading in the working folders needs no rule"
	case tool == "Edit" && d.Mode == acceptEdits:
		return acceptedEdit()
	}
	return verdict
}

func whyProtected(part string) string {
	return part + " is protected, so no allow rule approves a write there"
}
