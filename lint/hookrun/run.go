package hookrun

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sourcegraph/conc/iter"

	"mcplint/lint/claude"
	"mcplint/lint/claude/answer"
	"mcplint/lint/claude/permission"
	"mcplint/schema"
)

// Options are the same for every scenario of a run.
type Options struct {
	// Timeout bounds each hook, if it is not zero and Claude Code would wait longer.
	Timeout time.Duration
	// Progress, if set, is told each step as it begins, and last the decision.
	Progress func(title, step string, last bool)
}

// Outcome is what came of a scenario.
type Outcome struct {
	*Scenario
	// Decision is that of a rule or a hook, and None if there is none. Deny stands for a block on any event.
	Decision permission.List
	// Final is what becomes of a call in the end, where the mode and the tool's nature count too.
	Final claude.Outcome

	// hooks are in the order in which they are declared.
	hooks []*hook
	// decider is the hook that made the Decision, if one did.
	decider *hook
	// rewritten is the call as a hook has changed it, or nil.
	rewritten *toolCall
	// inputRefused is set if the rewritten call lacks a field, for which Claude Code refuses it at once.
	inputRefused bool
}

// Run runs the scenarios one after another, as a session would, and the hooks of each event side by side.
// When it returns, no process that it started is left.
func Run(ctx context.Context, scenarios []*Scenario, options Options) (outcomes []*Outcome, err error) {
	if options.Progress == nil {
		options.Progress = func(string, string, bool) {}
	}
	for _, scenario := range scenarios {
		space, err := newWorkspace()
		if err != nil {
			return nil, err
		}
		r := run{&Outcome{Scenario: scenario, Decision: permission.None}, space, options}
		if r.guardsCall() {
			r.guard(ctx)
		} else {
			r.announce(ctx)
		}
		space.remove()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		options.Progress(r.Title(), r.Decision.String(), true)
		outcomes = append(outcomes, r.Outcome)
	}
	return outcomes, nil
}

// run is an Outcome in the making.
type run struct {
	*Outcome
	space   *workspace
	options Options
}

// fire runs the hooks of an event, and returns them in the order in which they finished.
func (r run) fire(ctx context.Context, event *schema.Event, call *toolCall) (hooks []*hook) {
	firings := r.firings(event, call)
	if len(firings) == 0 || ctx.Err() != nil {
		return nil
	}
	r.options.Progress(r.Title(), event.Name, false)
	var lock sync.Mutex
	mapper := iter.Mapper[firing, *hook]{MaxGoroutines: len(firings)}
	r.hooks = append(r.hooks, mapper.Map(firings, func(fired *firing) *hook {
		finished := r.runHook(ctx, *fired, r.space, r.options.Timeout)
		lock.Lock()
		defer lock.Unlock()
		hooks = append(hooks, finished)
		return finished
	})...)
	return hooks
}

// deciderAmong finds the hook whose decision holds, or returns nil. That is the gravest, and of equal ones the last
// to finish; but on PermissionRequest it is the first to answer.
func deciderAmong(hooks []*hook) (decider *hook) {
	for _, h := range hooks {
		switch {
		case h.verdict.Decision == answer.None:
		case h.Group.Event.Name == permissionRequest:
			return h
		case decider == nil || h.verdict.Decision >= decider.verdict.Decision:
			decider = h
		}
	}
	return decider
}

// listOf counts a deferred call as asked about: it waits until the user resumes the session.
func listOf(decision answer.Decision) permission.List {
	return [...]permission.List{
		answer.None: permission.None, answer.Allow: permission.Allow, answer.Ask: permission.Ask,
		answer.Defer: permission.Ask, answer.Deny: permission.Deny,
	}[decision]
}

const byHook = "a hook decides so"

// decideBy accepts nil.
func (r run) decideBy(decider *hook) {
	if decider != nil {
		r.decider, r.Decision = decider, listOf(decider.verdict.Decision)
	}
	r.Final = claude.Outcome{Decision: r.Decision, Why: byHook}
}

// announce runs the hooks of one event. Where a block would keep the turn going, a hook that ends the turn beats it.
func (r run) announce(ctx context.Context) {
	decider := deciderAmong(r.fire(ctx, r.event, r.call))
	if r.event.Output().Repeats && r.halts() {
		decider = nil
	}
	r.decideBy(decider)
}

func (o *Outcome) halts() bool {
	return slices.ContainsFunc(o.hooks, func(h *hook) bool { return h.verdict.Halt })
}

// endsTurn reports whether the hooks leave no further request to the model, in which it could be told anything.
func (o *Outcome) endsTurn() bool {
	switch {
	case o.guardsCall():
		// The wish to halt is forgotten with a call that is refused by other than a hook.
		return o.halts() && (o.Final.Decision == permission.Allow || o.decider != nil && o.Decision == permission.Deny)
	case o.Decision == permission.Deny && o.event.Output().Blocked&schema.ToModel == 0:
		return true
	}
	return o.halts()
}
