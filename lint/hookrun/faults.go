package hookrun

import (
	"fmt"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/answer"
	"mcplint/lint/doc"
	"mcplint/lint/machine"
	"mcplint/lint/rules/hooks"
	"mcplint/lint/rules/live"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// fault is a finding about a hook that has no place yet.
type fault struct {
	rule *lint.Rule
	// message continues "the hook ". effect and severity, if set, replace the rule's.
	message, effect string
	severity        lint.Severity
}

func newFault(rule *lint.Rule, message, effect string) *fault {
	return &fault{rule: rule, message: message, effect: effect}
}

func (h *hook) faults() (faults []*fault) {
	if !canRun(h.Handler) {
		return []*fault{newFault(live.HookUntested, "of type "+h.Type+" would run, and is untested", "")}
	}
	for _, flaw := range h.verdict.Flaws {
		rule := hooks.OutputInvalid
		if flaw.Kind == answer.InBackground {
			rule = hooks.CannotBlock
		}
		faults = append(faults, newFault(rule, h.launch.Hide(flaw.Message), flaw.EffectWith(h.BlocksOnFailure())))
	}
	if ending := h.endingFault(); ending != nil {
		return append(faults, ending)
	}
	text := strings.TrimSpace(h.run.Stdout)
	isUnseen := h.run.Status == 0 && h.verdict.Answer == "" && slices.Contains(h.verdict.ToNobody, text)
	// Where not even a systemMessage is shown, there is no better way to say it.
	if faults == nil && isUnseen && h.Group.Event.Output().Notifies {
		return []*fault{newFault(live.HookOutputUnseen, "prints "+h.launch.Quote(text)+" as plain text", "")}
	}
	if faults == nil && hasOnlyUnknownKeys(answer.Parse(h.verdict.Answer)) {
		const effect = "Claude Code knows none of these keys, so the answer decides nothing and nobody is shown it"
		return []*fault{newFault(live.HookOutputUnseen, "prints "+h.launch.Quote(text), effect)}
	}
	return faults
}

func hasOnlyUnknownKeys(object *doc.Node) bool {
	return object != nil && len(object.Children) > 0 && !answer.IsAnswer(object)
}

// endingFault judges how the hook ended, apart from what it printed on stdout. It returns nil for no fault.
func (h *hook) endingFault() *fault {
	hasAnswered := h.verdict.Answer != "" && !h.verdict.Failed
	switch crash := lineWith(h.run.Stderr, crashSigns); {
	case h.run.TimedOut:
		return h.timeoutFault()
	case h.failure != "":
		return newFault(live.HookFails, h.launch.Hide(h.failure), h.failureEffect())
	case h.run.Status == 2:
		return h.blockFault()
	case hasAnswered, h.run.Status == 0 && crash == "":
		return nil
	case h.run.Status == 0:
		effect := "Claude Code takes that for success, and shows nobody the error"
		return &fault{live.HookFails, "exits with 0 after " + h.launch.Quote(crash), effect, lint.Warning}
	case h.verdict.Decision == answer.Deny && crash == "" && h.run.Status < cannotRun:
		return nil // Where a failure blocks, it is a way to refuse.
	}
	return h.statusFault()
}

// cannotRun is the first of the statuses with which a shell says that a program did not start or was killed.
const cannotRun = 126

func (h *hook) timeoutFault() *fault {
	effect := "what it printed is discarded, and " + h.failureEffect()
	if h.launch.Timeout < h.Timeout() {
		effect = "--timeout ended it; Claude Code would wait " + h.Timeout().String()
	}
	return newFault(live.HookTimesOut, "does not finish within "+h.launch.Timeout.String(), effect)
}

func (h *hook) statusFault() *fault {
	f := newFault(live.HookFails, fmt.Sprint("exits with ", h.run.Status), h.failureEffect())
	cause := machine.LikelyCause(strings.Split(h.run.Stderr, "\n"))
	if cause != "" {
		f.message += ": " + h.launch.Quote(cause)
	}
	if strings.Contains(cause, "/dev/std") {
		f.effect += "; a hook gets sockets, which cannot be opened by name: read descriptor 0, and write with >&2"
	}
	if h.Group.Event.Blocking == 0 && h.run.Status < cannotRun {
		f.severity = lint.Warning
	}
	return f
}

// blockFault judges an exit with 2.
func (h *hook) blockFault() *fault {
	event := h.Group.Event
	first, _, _ := strings.Cut(h.run.Stderr, "\n")
	isLost := event.Blocking != 0 && h.verdict.Decision == answer.None && h.verdict.Flaws == nil
	switch {
	// On other events such words may be those of a checker that the hook runs.
	case event.Guard && h.verdict.Decision == answer.Deny && lineWith(first, startSigns) != "":
		return newFault(live.HookFails, "exits with 2 for a fault of its own: "+h.launch.Quote(first),
			"that status blocks, so every call that gets this far is denied, whatever it is")
	case !isLost, h.Field("asyncRewake").IsTrue():
		return nil
	case h.run.Async:
		return newFault(hooks.CannotBlock, "exits with 2, but the handler is async", "")
	}
	return newFault(hooks.CannotBlock, "exits with 2, which "+event.Name+" disregards", "")
}

func (h *hook) failureEffect() string {
	switch event := h.Group.Event; {
	case h.verdict.Decision == answer.Deny:
		return "the failure blocks the action, whatever that is"
	case event.Blocking == schema.BlocksOnExit2 && h.failure == "" && !h.run.TimedOut:
		return "only status 2 blocks, so the action goes ahead"
	case event.Blocking != 0:
		return "the action goes ahead unguarded"
	}
	return "Claude Code goes on without the hook's work"
}

// What a shell or an interpreter prints when a script cannot start, and when it crashes later.
var (
	startSigns = []string{
		"can't open file", ": cannot open ", "Syntax error: ", "syntax error near", "Bad substitution",
		"Illegal option", "No such device or address", "unexpected EOF",
	}
	crashSigns = []string{
		": command not found", ": not found", ": unbound variable", ": parameter not set", "jq: error",
		"jq: parse error", "Traceback (most recent call last)", "Cannot find module", "No such device or address",
		"unexpected operator",
	}
)

// lineWith is the first line of a text that has one of the signs, or "".
func lineWith(text string, signs []string) string {
	for line := range strings.Lines(text) {
		if anyof.Substring(line, signs...) {
			return line
		}
	}
	return ""
}
