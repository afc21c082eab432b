package claude

import (
	"cmp"
	"fmt"
	"slices"

	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// Outcome is the final result of a call. A rule decides it, or else a setting, or else the tool's default.
type Outcome struct {
	// Decision is None only where the configuration does not tell.
	Decision permission.List
	// Rule or Setting is what decides, if either does.
	Rule    *PermissionRule
	Setting *Value
	// Why is a clause that adds to what Rule says.
	Why string
}

// Cause says what decides.
func (o Outcome) Cause() string {
	if o.Rule == nil {
		return cmp.Or(o.Why, "no rule matches it")
	}
	text := fmt.Sprintf("%s in %s decides", doc.Quote(o.Rule.Text), o.Rule.List)
	if o.Why != "" {
		text += ", as " + o.Why
	}
	return text
}

// Outcome applies the permission mode and the sandbox to the verdict of the rules.
func (p *Policy) Outcome(call *permission.Call, verdict permission.Verdict) Outcome {
	outcome := Outcome{Decision: verdict.Decision, Rule: p.Entry(verdict.Rule), Why: verdict.Why}
	byMode := func(decision permission.List, why string) Outcome {
		decided := Outcome{Decision: decision, Why: "the mode " + call.Mode + " " + why}
		if mode := p.mode(); mode.Node().Str() == call.Mode {
			decided.Setting = &mode.Applied[0]
		}
		return decided
	}
	switch {
	case verdict.Decision == permission.Ask && call.Mode == "dontAsk":
		return byMode(permission.Deny, "refuses what would need a prompt")
	case verdict.Decision != permission.None:
	case verdict.Refused:
		return byMode(permission.Deny, "refuses a tool that may change things")
	case verdict.Accepted:
		return byMode(permission.Allow, "approves changes in the working folders")
	case verdict.NeedsNoRule:
		outcome.Decision = permission.Allow
	case call.NeedsNoApproval():
		outcome.Decision, outcome.Why = permission.Allow, call.Tool+" needs no approval"
	case call.Mode == "bypassPermissions":
		return byMode(permission.Allow, "skips the prompt")
	case p.sandboxApproves(call):
		sandbox := &p.project.Setting("sandbox", "enabled").Applied[0]
		return Outcome{Decision: permission.Allow, Setting: sandbox, Why: "commands in the sandbox need no approval"}
	case call.Mode == "dontAsk":
		return byMode(permission.Deny, "refuses what would need a prompt")
	case call.Mode == "auto":
		return byMode(permission.None, "leaves it to a classifier")
	default:
		outcome.Decision = permission.Ask
	}
	return outcome
}

func (p *Policy) mode() Setting { return p.project.Setting("permissions", "defaultMode") }

func (p *Policy) sandboxApproves(call *permission.Call) bool {
	return p.IsSandboxed(call) && !p.project.Setting("sandbox", "autoAllowBashIfSandboxed").Node().IsFalse()
}

// IsSandboxed reports whether a call is a command that runs in the sandbox.
func (p *Policy) IsSandboxed(call *permission.Call) bool {
	project := p.project
	if call.Tool != "Bash" || project.Target().OS == schema.Windows ||
		!project.Setting("sandbox", "enabled").Node().IsTrue() {
		return false
	}
	excludes := func(pattern Value) bool { return call.Satisfies(permission.Join(call.Tool, pattern.Node.Str())) }
	return !slices.ContainsFunc(project.Setting("sandbox", "excludedCommands").Items(), excludes)
}
