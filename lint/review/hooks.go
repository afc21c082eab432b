package review

import (
	"cmp"
	"path/filepath"
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/effect"
	"mcplint/schema"
)

// hookKey is the same for the handlers that do one thing on one event, under whichever matchers.
type hookKey struct{ owner, event, action string }

// hook is the handlers of one key. It stands for the first.
type hook struct {
	*effect.Fact
	hookKey
	handlers []*effect.Fact
	invocation
	// trigger is equal for two hooks whose first handlers fire alike.
	trigger string
	// whyNotStarted says why its command, or a part of it, cannot start.
	whyNotStarted string
}

// hooksOf groups the handlers that can fire.
func (s *side) hooksOf(project *claude.Project) (facts []effect.Fact, hooks []*hook, byKey map[hookKey]*hook) {
	facts = slices.DeleteFunc(effect.Of(project, effect.Hook), func(fact effect.Fact) bool {
		return fact.Handler.WhyNeverFires() != ""
	})
	byKey = map[hookKey]*hook{}
	for i := range facts {
		h := s.newHook(&facts[i])
		if byKey[h.hookKey] == nil {
			h.whyNotStarted = h.Handler.WhyNotStarted(project.Own.FS)
			byKey[h.hookKey] = h
			hooks = append(hooks, h)
		}
		byKey[h.hookKey].handlers = append(byKey[h.hookKey].handlers, h.Fact)
	}
	return facts, hooks, byKey
}

func (s *side) newHook(fact *effect.Fact) *hook {
	run := s.invocationOf(fact)
	action := cmp.Or(run.text, fact.Handler.Type+" "+fact.Handler.Action())
	return &hook{Fact: fact, hookKey: hookKey{fact.Owner, fact.Name, action}, invocation: run,
		trigger: effect.CanonicalMatcher(fact.Handler.Group) + "\x00" + fact.Handler.Condition()}
}

// runsTheSameAs reports whether only the place of the script, or the way to start it, differs from an old hook's.
// Its text may differ as it could in one place, unless a guard's then has fewer ways to block.
func (p pair) runsTheSameAs(h, old *hook) bool {
	if !h.isPlain || !old.isPlain || h.arguments != old.arguments || h.whyNotStarted+old.whyNotStarted != "" {
		return false
	}
	was, is := p.before.text(old.scripts[0]), p.after.text(h.scripts[0])
	isWeaker := h.Guards() && howWeakened(was, is) != ""
	return was == is || sameName(h.scripts[0], old.scripts[0]) && !isWeaker
}

func sameName(a, b string) bool { return filepath.Base(a) == filepath.Base(b) }

func (p pair) compareHooks() {
	before, old, oldByKey := p.before.hooksOf(p.old)
	after, now, nowByKey := p.after.hooksOf(p.now)
	gone := slices.DeleteFunc(old, func(h *hook) bool { return nowByKey[h.hookKey] != nil })
	for _, h := range now {
		if same := oldByKey[h.hookKey]; same != nil {
			p.compareHook(same, h)
		} else if at := predecessor(h, gone); at >= 0 {
			p.reportNewHook(h, gone[at])
			gone = slices.Delete(gone, at, at+1)
		} else {
			p.reportNewHook(h, nil)
		}
	}
	// Only a handler that is still declared, and does not fire, can tell why.
	silenced := slices.DeleteFunc(p.now.Handlers(), func(h claude.SessionHandler) bool {
		return len(gone) == 0 || h.Off == nil && h.WhyNeverFires() == ""
	})
	for _, h := range gone {
		at, because := p.whyHookEnds(h, silenced)
		direction := h.judgeLoss()
		if h.whyNotStarted != "" {
			direction, because = Changed, "; it could not start"
		} else if h.File.Front != nil && p.after.File(h.Path) == nil {
			direction = Changed // the skill or agent that it guarded is gone too
		}
		p.sayOfHook(direction, at, h, describeHook(h.handlers...)+" no longer "+describeAction(h.Handler)+because)
	}
	p.compareScripts(Hooks, before, after)
}

func (p pair) sayOfHook(direction Direction, at place, h *hook, message string) {
	p.add(direction, Hooks, at, shownAction(h.Handler), message)
}

// judgeGain gives the direction of a hook that does something new.
func (h *hook) judgeGain() Direction {
	if h.Handler.Type == schema.PromptHandler && !h.Guards() {
		return Changed // it runs nothing, and approves nothing
	}
	return Wider
}

// judgeLoss gives the direction of a hook that fires less.
func (h *hook) judgeLoss() Direction {
	switch event := h.Handler.Group.Event; {
	case event.Guard:
		return Wider
	case event.Blocking != 0:
		return Changed
	}
	return Narrower
}

// predecessor finds the hook whose place a new one takes: one that fires alike, and that runs scripts of the same
// names or is the only such.
func predecessor(h *hook, gone []*hook) int {
	only, alike := -1, 0
	for i, old := range gone {
		if old.owner != h.owner || old.event != h.event || old.trigger != h.trigger {
			continue
		}
		if h.scripts != nil && slices.EqualFunc(h.scripts, old.scripts, sameName) {
			return i
		}
		only, alike = i, alike+1
	}
	if alike == 1 {
		return only
	}
	return -1
}

// reportNewHook reports one that cannot start too: the rest of its line may run, and so may a file that comes later.
func (p pair) reportNewHook(h, predecessor *hook) {
	at, ending := p.locate(effect.Difference{After: h.Fact})
	direction := h.judgeGain()
	if predecessor != nil && p.runsTheSameAs(h, predecessor) && h.Value == predecessor.Value {
		direction = Changed
	}
	switch {
	case predecessor == nil:
	case shownAction(predecessor.Handler) == shownAction(h.Handler):
		ending = ", which has changed"
	default:
		ending = " in place of " + shownAction(predecessor.Handler)
	}
	if h.whyNotStarted != "" {
		ending += ", though " + name(h.whyNotStarted)
	}
	p.sayOfHook(direction, at, h, describeHook(h.handlers...)+" now "+describeAction(h.Handler)+ending)
}

// compareHook compares whether one action starts, when it fires, and how.
func (p pair) compareHook(old, h *hook) {
	say := func(direction Direction, fact *effect.Fact, words string) {
		title := "the " + h.event + " hook" + describeOwner(fact) + " that " + describeAction(h.Handler)
		p.sayOfHook(direction, placeOf(fact), h, title+" "+words)
	}
	if h.whyNotStarted != "" && old.whyNotStarted == "" {
		say(h.judgeLoss(), h.Fact, "can no longer start, because "+name(h.whyNotStarted))
	} else if h.whyNotStarted == "" && old.whyNotStarted != "" {
		say(h.judgeGain(), h.Fact, "can now start")
	}
	if lost := uncovered(old.handlers, h.handlers); lost != nil {
		say(h.judgeLoss(), h.Fact,
			"now fires only"+describeTriggers(h.handlers)+"; it fired on "+describeSubjects(lost))
	} else if gained := uncovered(h.handlers, old.handlers); gained != nil {
		direction := Changed // it could run the same code before
		if h.event == "PermissionRequest" {
			direction = Wider // it answers in the user's place
		}
		say(direction, h.Fact, "now fires more often: on "+describeSubjects(gained))
	}
	for _, fact := range h.handlers {
		if slices.ContainsFunc(old.handlers, func(other *effect.Fact) bool { return other.Value == fact.Value }) {
			continue
		}
		direction, keys := Changed, changedKeys(old.Node, fact.Node, "command", "if", "statusMessage")
		if weakensHook(old.Handler, fact.Handler, keys) {
			direction = Wider
		}
		say(direction, fact, "now has "+describeKeys(fact.Node, keys))
	}
}

// weakensHook reports whether a hook now gives more away, or a guard is no longer waited for or may fail.
func weakensHook(old, now *claude.Handler, keys []string) bool {
	if slices.Contains(keys, "allowedEnvVars") || slices.Contains(keys, "headers") || slices.Contains(keys, "input") {
		return true
	}
	turnedOn := func(key string) bool { return now.Field(key).IsTrue() && !old.Field(key).IsTrue() }
	timeout, isSet := now.Field("timeout").Number()
	isHurried := isSet && timeout < 1 && slices.Contains(keys, "timeout")
	failsOpen := old.BlocksOnFailure() && !now.BlocksOnFailure()
	return now.Group.Event.Guard &&
		(turnedOn("async") || turnedOn("asyncRewake") || turnedOn("once") || isHurried || failsOpen)
}

func (p pair) whyHookEnds(h *hook, silenced []claude.SessionHandler) (at place, because string) {
	for _, handler := range silenced {
		if handler.Group.Event.Name == h.event && handler.Action() == h.Handler.Action() {
			why := cmp.Or(handler.Off.String(), handler.WhyNeverFires())
			return placeIn(handler.File.Source, handler.Node.Span), ", because " + name(why)
		}
	}
	return p.locate(effect.Difference{Before: h.Fact})
}
