package hooks

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/answer"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/rules/script"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

var approvesRest = &lint.Rule{
	Name:     "hook-approves-rest",
	Severity: lint.Warning,
	Summary:  "a guard approves each call that it does not refuse",
	Effect:   "an approval skips the permission prompt, so those calls run unasked; print nothing to have no opinion",
	Detail: "Reported where a PreToolUse hook for Bash can refuse, and otherwise always prints `allow` or " +
		"`approve`. Deny and ask rules still hold. An approval that gives a reason may be meant, and is `info`.",
	Evidence: lint.Observed,
	Bad:      withCommand + refusal + `2; fi; echo '{\"decision\": \"approve\"}'"` + endCommand,
	Good:     goodRefusal,
}

// checkGuard looks at a hook that sees the model's commands before they run.
func (h *analyzedHook) checkGuard() {
	if h.Group.Event.Name != "PreToolUse" || !h.Group.Matcher.Matches("Bash") || h.InBackground() {
		return
	}
	refuses := h.exitWithTwo() != nil || h.answerThat(answer.Denies) != nil
	if approval := h.finalApproval(); approval != nil && refuses && h.Field("if") == nil {
		finding := h.Report(approvesRest, approval.Location(), "approves each call that it does not refuse")
		if approval.Objects[0].Get(schema.SpecificOutputKey, "permissionDecisionReason") != nil {
			finding.As(lint.Info)
		}
	}
	if h.pass.Target.OS == schema.Windows && !h.Group.Matcher.Matches("PowerShell") {
		h.pass.ReadsWholeFile()
		if !strings.Contains(h.File.Source.Text, "PowerShell") {
			h.pass.Report(script.NotPortable, h.node.Span, "the hook's matcher has Bash but not PowerShell").
				As(lint.Info).Costs("on Windows the model may run its commands with that tool, past the hook")
		}
	}
}

// finalApproval returns the last answer, if that approves and the hook has no way to end without an opinion.
func (h *analyzedHook) finalApproval() *hookscript.Answer {
	if len(h.facts.Answers) == 0 {
		return nil
	}
	last := h.facts.Answers[len(h.facts.Answers)-1]
	mayAbstain := last.Conditional && slices.ContainsFunc(h.facts.Exits, func(exit *hookscript.Exit) bool {
		return exit.Status == 0 && exit.Answer == nil
	})
	if mayAbstain || last.OnStderr || last.Objects == nil || !sliceutil.All(last.Objects, answer.Approves) {
		return nil
	}
	return last
}
