package hookrun

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/answer"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/machine"
	"mcplint/lint/rules/expect"
	"mcplint/lint/rules/hooks"
	"mcplint/lint/rules/live"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// fault is a finding about a hook that has no place yet.
type fault struct {
	rule *lint.Rule
	// message continues "the hook ". severity and effect, if set, replace the rule's.
	message, effect string
	severity        lint.Severity
}

// Report words the outcomes of one project as findings. A hook's fault is reported once, with the first call that shows it.
func Report(p *lint.Pass, outcomes []*Outcome) {
	type key struct {
		handler *claude.Handler
		rule    *lint.Rule
		effect  string
	}
	reported := map[key]bool{}
	for _, o := range outcomes {
		for _, h := range o.inOrder() {
			var shown []key
			for _, f := range h.faults() {
				if k := (key{h.Handler, f.rule, f.effect}); !reported[k] {
					shown = append(shown, k)
					finding := p.In(h.File).Report(f.rule, h.place().Span, "on %s the hook %s", o.shortTitle(), f.message)
					finding.As(cmp.Or(f.severity, finding.Severity)).Costs("%s", cmp.Or(f.effect, finding.Effect))
				}
			}
			for _, k := range shown {
				reported[k] = true
			}
		}
		if o.Expected != nil && !o.isMet() {
			o.reportUnmet(p.In(claude.PlainFile(p.Root, p.Root.Config.Source)))
		}
	}
}

// inOrder lists the hooks as they are declared, which unlike the order of their ends is the same in every run.
func (o *Outcome) inOrder() []*hook {
	return slices.SortedFunc(slices.Values(o.hooks), func(a, b *hook) int {
		return cmp.Or(-strings.Compare(a.Group.Event.Name, b.Group.Event.Name), strings.Compare(a.File.Path, b.File.Path),
			a.Node.Span.Start-b.Node.Span.Start)
	})
}

func (o *Outcome) shortTitle() string {
	const limit = 60
	return shorten(o.Title(), limit)
}

// place is where a plain lint reports the handler's faults too.
func (h *hook) place() *doc.Node { return placeOf(h.Handler) }

func placeOf(handler *claude.Handler) *doc.Node {
	return cmp.Or(handler.Field("command"), handler.Field("url"), handler.Field("type"))
}

func (o *Outcome) isMet() bool { return o.Final.Decision == permission.ParseList(o.Expected.Want) }

func (o *Outcome) reportUnmet(p *lint.Pass) {
	finding := expect.Report(p, *o.Expected, o.Final)
	if o.decider != nil {
		finding.See(o.decider.File, o.decider.place().Span, "this hook decides")
		return
	}
	if o.Final.Decision == permission.Deny {
		return
	}
	for _, h := range o.inOrder() {
		if canRun(h.Handler) {
			finding.See(h.File, h.place().Span, "this hook ran, and did not see to it")
		} else {
			finding.As(lint.Warning).See(h.File, h.place().Span, "this hook may see to it, but is untested")
		}
	}
}

func (h *hook) faults() (faults []fault) {
	if !canRun(h.Handler) {
		return []fault{{rule: live.HookUntested, message: "of type " + h.Type + " would run, and is untested"}}
	}
	for _, flaw := range h.verdict.Flaws {
		faults = append(faults, fault{rule: hooks.OutputInvalid, message: h.launch.Hide(flaw.Message), effect: flaw.Effect})
	}
	if ending := h.endingFault(); ending != nil {
		return append(faults, *ending)
	}
	event, text := h.Group.Event, strings.TrimSpace(h.run.Stdout)
	isPlain := h.run.Status == 0 && h.verdict.Answer == "" && !event.Output().NeedsPath
	if faults == nil && isPlain && slices.Contains(h.verdict.ToNobody, text) && event.Output().Notifies {
		return []fault{{rule: live.HookOutputUnseen, message: "prints " + h.launch.Quote(text) + " as plain text"}}
	}
	return faults
}

// endingFault judges how the hook ended, apart from what it printed on stdout. It returns nil for no fault.
func (h *hook) endingFault() *fault {
	event, status := h.Group.Event, h.run.Status
	exits := fmt.Sprintf("exits with %d", status)
	switch {
	case h.run.TimedOut:
		message := "does not finish within " + h.launch.Timeout.String()
		if h.launch.Timeout < h.Timeout() {
			return &fault{rule: live.HookTimesOut, message: message, effect: "--timeout ended it; Claude Code would wait " + h.Timeout().String()}
		}
		return &fault{rule: live.HookTimesOut, message: message, effect: "what it printed is discarded, and " + h.failureEffect()}
	case h.failure != "":
		return &fault{rule: live.HookFails, message: h.launch.Hide(h.failure), effect: h.failureEffect()}
	case status == 0:
		if line := lineWith(h.run.Stderr, crashSigns); line != "" && h.verdict.Answer == "" {
			effect := "Claude Code takes that for success, and shows nobody the error"
			return &fault{live.HookFails, exits + " after " + h.launch.Quote(line), effect, lint.Warning}
		}
	case status == 2:
		return h.blockFault(exits)
	case h.verdict.Answer != "" && !h.verdict.Failed:
	case h.verdict.Decision == answer.Deny && lineWith(h.run.Stderr, crashSigns) == "" && status < cannotRun:
	default:
		if line := machine.LikelyCause(strings.Split(h.run.Stderr, "\n")); line != "" {
			exits += ": " + h.launch.Quote(line)
		}
		crash := &fault{rule: live.HookFails, message: exits, effect: h.failureEffect()}
		if strings.Contains(exits, "/dev/std") {
			crash.effect += "; Claude Code gives a hook sockets, which cannot be opened by name: read descriptor 0, and write with >&2"
		}
		if event.Blocking == 0 && status < cannotRun {
			crash.severity = lint.Warning
		}
		return crash
	}
	return nil
}

// cannotRun is the first of the statuses with which a shell says that a program did not start or was killed.
const cannotRun = 126

// blockFault judges an exit with 2.
func (h *hook) blockFault(exits string) *fault {
	event := h.Group.Event
	first, _, _ := strings.Cut(h.run.Stderr, "\n")
	// Elsewhere such words may be those of a checker that the hook runs.
	if line := lineWith(first, startSigns); line != "" && event.Guard {
		return &fault{rule: live.HookFails, message: exits + " for a fault of its own: " + h.launch.Quote(line),
			effect: "that status blocks, so every call that gets this far is denied, whatever it is"}
	}
	isLost := event.Blocking != 0 && h.verdict.Decision == answer.None && h.verdict.Flaws == nil
	switch {
	case !isLost, h.Field("asyncRewake").IsTrue():
		return nil
	case h.run.Async:
		return &fault{rule: hooks.OutputInvalid, message: exits + ", but runs in the background", effect: "nothing waits for it, so the action goes ahead"}
	}
	return &fault{rule: hooks.OutputInvalid, message: exits, effect: "on " + event.Name + " only a decision in JSON counts, so it denies nothing"}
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

// What a shell or an interpreter prints when a script cannot start, and also when it crashes later.
var (
	startSigns = []string{
		"can't open file", ": cannot open ", "Syntax error: ", "syntax error near", "Bad substitution", "Illegal option",
		"No such device or address", "unexpected EOF",
	}
	crashSigns = []string{
		": command not found", ": not found", ": unbound variable", ": parameter not set", "jq: error", "jq: parse error",
		"Traceback (most recent call last)", "Cannot find module", "No such device or address", "unexpected operator",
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
