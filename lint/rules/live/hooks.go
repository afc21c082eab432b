package live

import "mcplint/lint"

// HookSubject has no checks either.
var HookSubject = lint.Subject{
	Title: "Running hooks (test)",
	Rules: []*lint.Rule{HookFails, HookTimesOut, HookOutputUnseen, HookUntested},
}

// HookFails is a hook that crashes or cannot be started.
var HookFails = &lint.Rule{
	Name:     "hook-fails",
	Severity: lint.Error,
	Summary:  "a hook cannot be started, crashes, or gets an HTTP error",
	Effect:   "the hook does none of its work",
	Detail: "It is an error where the hook cannot start or could have blocked, and a warning elsewhere. It also " +
		"covers a guard whose own failure exits with 2, which denies the call for the wrong reason, and a hook " +
		"that exits with 0 after a missing program or a traceback. With `onFailure` set to `block`, a plain exit " +
		"with 1 is a way to refuse.",
	Evidence: lint.Observed,
}

// HookTimesOut is a hook that is cancelled.
var HookTimesOut = &lint.Rule{
	Name:     "hook-times-out",
	Severity: lint.Error,
	Summary:  "a hook does not finish within its timeout",
	Effect:   "Claude Code cancels it, and discards what it printed",
	Detail: "Without `timeout` a hook has 600 s; 30 s on UserPromptSubmit, 10 s on MessageDisplay and 1.5 s on " +
		"SessionEnd, where a plugin's `timeout` cannot raise that.",
	Evidence: lint.Observed + "; the defaults are documented",
}

// HookOutputUnseen is text that goes nowhere.
var HookOutputUnseen = &lint.Rule{
	Name:     "hook-output-unseen",
	Severity: lint.Info,
	Summary:  "a hook prints plain text, or JSON of its own, that nobody is shown",
	Effect:   "neither the model nor the user sees it; print JSON with additionalContext or systemMessage",
	Detail: "Plain text at status 0 reaches the model on a few events only, such as SessionStart and " +
		"UserPromptSubmit.",
	Evidence: lint.Observed,
}

// HookUntested is a handler that mcplint cannot run.
var HookUntested = &lint.Rule{
	Name:     "hook-untested",
	Severity: lint.Info,
	Summary:  "a prompt, agent or mcp_tool handler would run too",
	Effect:   "mcplint asks no model and calls no tool, so the real outcome may differ",
	Evidence: "mcplint's own",
}
