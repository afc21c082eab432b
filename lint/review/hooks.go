package review

import (
	"cmp"
	"slices"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/source"
	"mcplint/lint/syntax/matcher"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// hookKey is the same for the handlers that do one thing on one event, under whichever matchers.
type hookKey struct{ owner, event, action string }

// hookSet holds the hooks that can fire and start.
type hookSet struct {
	facts []effect.Fact
	keys  []hookKey
	byKey map[hookKey][]*effect.Fact
}

func (s *side) hooksOf(project *claude.Project) hookSet {
	set := hookSet{byKey: map[hookKey][]*effect.Fact{}}
	set.facts = slices.DeleteFunc(effect.Of(project, effect.Hook), func(fact effect.Fact) bool {
		return whyDead(fact.Handler, project) != ""
	})
	for i := range set.facts {
		fact := &set.facts[i]
		key := hookKey{fact.Owner, fact.Name, s.actionOf(fact)}
		if set.byKey[key] == nil {
			set.keys = append(set.keys, key)
		}
		set.byKey[key] = append(set.byKey[key], fact)
	}
	return set
}

func whyDead(handler *claude.Handler, project *claude.Project) string {
	return cmp.Or(handler.WhyNeverFires(), handler.WhyNotStarted(project.Own.FS))
}

// actionOf spells what a hook does with the place of each script, however its path is written.
func (s *side) actionOf(fact *effect.Fact) string {
	line, runs := s.lineOf(fact)
	if line == nil || !line.HasShell() {
		return fact.Handler.Type + " " + fact.Handler.Action()
	}
	var edits []source.Edit
	for _, run := range runs {
		if run.Line == line && !slices.ContainsFunc(edits, func(edit source.Edit) bool { return edit.Span.End > run.Span.Start }) {
			edits = append(edits, source.Edit{Span: run.Span, Text: run.Path})
		}
	}
	return strings.TrimSpace(source.Apply(line.Text, edits))
}

func (p pair) compareHooks() {
	old, now := p.before.hooksOf(p.old), p.after.hooksOf(p.now)
	var gone []*effect.Fact
	for _, key := range old.keys {
		if now.byKey[key] == nil {
			gone = append(gone, old.byKey[key][0])
		}
	}
	for _, key := range now.keys {
		fact := now.byKey[key][0]
		if old.byKey[key] != nil {
			p.compareTriggers(old.byKey[key], now.byKey[key])
			continue
		}
		if at := p.predecessor(fact, gone); at >= 0 {
			p.reportReplacement(gone[at], fact)
			gone = slices.Delete(gone, at, at+1)
			continue
		}
		at, because := p.locate(effect.Difference{After: fact})
		direction := Wider
		if fact.Handler.Type == schema.PromptHandler && !fact.Guards() {
			direction = Changed // it runs nothing, and approves nothing
		}
		p.add(direction, Hooks, at, actionShown(fact.Handler), wordHook(now.byKey[key]...)+" now "+wordAction(fact.Handler)+because)
	}
	for _, fact := range gone {
		at, because := p.whyHookEnds(fact)
		message := wordHook(old.byKey[hookKey{fact.Owner, fact.Name, p.before.actionOf(fact)}]...) + " no longer " + wordAction(fact.Handler)
		p.add(judgeLoss(fact), Hooks, at, actionShown(fact.Handler), message+because)
	}
	p.compareScripts(Hooks, old.facts, now.facts)
}

// judgeLoss gives the direction of a hook that fires less.
func judgeLoss(fact *effect.Fact) Direction {
	switch event := fact.Handler.Group.Event; {
	case event.Guard:
		return Wider
	case event.Blocking != 0:
		return Changed
	}
	return Narrower
}

// predecessor finds the hook whose place a new one takes: one that fires alike, and runs a script of the same name or
// is the only such.
func (p pair) predecessor(fact *effect.Fact, gone []*effect.Fact) int {
	only, alike := -1, 0
	scripts := p.after.scriptsOf(fact)
	for i, old := range gone {
		if old.Owner != fact.Owner || old.Name != fact.Name || triggerOf(old) != triggerOf(fact) {
			continue
		}
		if scripts != "" && scripts == p.before.scriptsOf(old) {
			return i
		}
		only, alike = i, alike+1
	}
	if alike == 1 && scripts == "" {
		return only
	}
	return -1
}

func (s *side) scriptsOf(fact *effect.Fact) (joined string) {
	_, runs := s.lineOf(fact)
	for _, run := range runs {
		joined += run.Path + "\x00"
	}
	return joined
}

func (p pair) reportReplacement(old, now *effect.Fact) {
	direction := Wider
	if now.Handler.Type == schema.PromptHandler && !now.Guards() {
		direction = Changed
	}
	message := wordHook(now) + " now " + wordAction(now.Handler)
	if was := actionShown(old.Handler); was != actionShown(now.Handler) {
		message += " in place of " + was
	} else {
		message += ", which has changed"
	}
	p.add(direction, Hooks, placeOf(now), actionShown(now.Handler), message)
}

// compareTriggers compares when one action fires, and how.
func (p pair) compareTriggers(old, now []*effect.Fact) {
	fact := now[0]
	subject, action := actionShown(fact.Handler), "the "+fact.Name+" hook"+wordOwner(fact)+" that "+wordAction(fact.Handler)
	if lost := uncovered(old, now); lost != nil {
		p.add(judgeLoss(fact), Hooks, placeOf(fact), subject, action+" now fires only"+wordTriggers(now)+"; it fired on "+wordSubjects(lost))
	} else if gained := uncovered(now, old); gained != nil {
		// It could run the same code before.
		p.add(Changed, Hooks, placeOf(fact), subject, action+" now fires more often: on "+wordSubjects(gained))
	}
	for _, fact := range now {
		isSame := func(other *effect.Fact) bool { return other.Value == fact.Value }
		if slices.ContainsFunc(old, isSame) {
			continue
		}
		direction, was := Changed, old[0].Handler
		keys := changedKeys(was.Node, fact.Node, "command", "if", "statusMessage")
		if weakensHook(was, fact.Handler, keys) {
			direction = Wider
		}
		p.add(direction, Hooks, placeOf(fact), subject, action+" now has "+wordKeys(fact.Node, keys))
	}
}

// weakensHook reports whether a hook now gives more away, or a guard is no longer waited for.
func weakensHook(old, now *claude.Handler, keys []string) bool {
	if slices.Contains(keys, "allowedEnvVars") || slices.Contains(keys, "headers") || slices.Contains(keys, "input") {
		return true
	}
	turnedOn := func(key string) bool { return now.Field(key).IsTrue() && !old.Field(key).IsTrue() }
	timeout, isSet := now.Field("timeout").Number()
	isHurried := isSet && timeout < 1 && slices.Contains(keys, "timeout")
	return now.Group.Event.Guard && (turnedOn("async") || turnedOn("asyncRewake") || turnedOn("once") || isHurried)
}

// changedKeys lists the keys that differ between two objects, but for some.
func changedKeys(old, now *doc.Node, but ...string) (keys []string) {
	for _, member := range slices.Concat(now.Children, old.Children) {
		if key := member.Key; !doc.Equal(old.Get(key), now.Get(key)) && !slices.Contains(but, key) && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

func wordKeys(object *doc.Node, keys []string) string {
	parts := make([]string, len(keys))
	for i, key := range keys {
		if parts[i] = "no " + name(key); object.Get(key) != nil {
			parts[i] = name(key) + " " + code(secret.JSON(object.Get(key)))
		}
	}
	return strings.Join(parts, " and ")
}

// uncovered lists what the hooks fire on that the others may not.
func uncovered(hooks, others []*effect.Fact) (subjects []string) {
	for _, hook := range hooks {
		for _, subject := range subjectsOf(hook) {
			if slices.ContainsFunc(others, func(other *effect.Fact) bool { return covers(other, hook, subject) }) {
				continue
			}
			if condition := conditionOf(hook); condition != "" {
				subject = condition
			}
			subjects = append(subjects, subject)
		}
	}
	return subjects
}

// subjectsOf lists the names that a hook's matcher takes, or else its patterns. "*" is every name.
func subjectsOf(hook *effect.Fact) (subjects []string) {
	m := &hook.Handler.Group.Matcher
	if effect.CanonicalMatcher(hook.Handler.Group) == "" {
		return []string{"*"}
	}
	items := m.Items
	if m.Kind == matcher.Pattern {
		text := m.Text
		if inner, found := strings.CutPrefix(text, "^("); found && strings.HasSuffix(inner, ")$") && strings.Count(inner, ")") == 1 {
			text = strings.TrimSuffix(inner, ")$")
		}
		items = matcher.Alternatives(text)
	}
	for _, item := range items {
		subject := item.Text
		if bare := strings.TrimSuffix(strings.TrimPrefix(subject, "^"), "$"); isPlainName(bare) {
			subject = bare
		}
		// A name that is no tool's is never met.
		if tool := schema.FindTool(subject); tool == nil || tool.Exists() || !hook.Handler.Group.Event.IsAboutTools() {
			subjects = append(subjects, subject)
		}
	}
	return subjects
}

func isPlainName(text string) bool { return text != "" && !strings.ContainsAny(text, `.*+?^$|\()[]{}`) }

func covers(wide, narrow *effect.Fact, subject string) bool {
	if condition := conditionOf(wide); condition != "" && condition != conditionOf(narrow) {
		return false
	}
	subjects := subjectsOf(wide)
	return slices.Contains(subjects, "*") || slices.Contains(subjects, subject) ||
		isPlainName(subject) && wide.Handler.Group.Matcher.Matches(subject)
}

func conditionOf(hook *effect.Fact) string { return hook.Handler.Field("if").Str() }

func triggerOf(hook *effect.Fact) string {
	return effect.CanonicalMatcher(hook.Handler.Group) + "\x00" + conditionOf(hook)
}

// whyHookEnds looks for the handler among those that the working tree still declares.
func (p pair) whyHookEnds(fact *effect.Fact) (at place, because string) {
	for _, handler := range p.now.Handlers() {
		if handler.Group.Event.Name != fact.Name || handler.Action() != fact.Handler.Action() {
			continue
		}
		if why := cmp.Or(handler.Off.String(), whyDead(handler.Handler, p.now)); why != "" {
			return placeIn(handler.File.Source, handler.Node.Span), ", because " + name(why)
		}
	}
	return p.locate(effect.Difference{Before: fact})
}

// wordHook names the handlers of one action.
func wordHook(facts ...*effect.Fact) string {
	return "a " + facts[0].Name + " hook" + wordOwner(facts[0]) + wordTriggers(facts)
}

func wordOwner(fact *effect.Fact) string {
	if fact.Owner == "" {
		return ""
	}
	return " of " + name(fact.Owner)
}

func wordTriggers(facts []*effect.Fact) string {
	var triggers []string
	for _, fact := range facts {
		trigger := cmp.Or(conditionOf(fact), effect.CanonicalMatcher(fact.Handler.Group))
		if trigger == "" {
			return ""
		}
		triggers = append(triggers, trigger)
	}
	return " on " + names(triggers)
}

func wordSubjects(subjects []string) string {
	if slices.Contains(subjects, "*") {
		return "everything"
	}
	return names(subjects)
}

func wordAction(handler *claude.Handler) string {
	switch handler.Type {
	case schema.HTTPHandler:
		return "sends the event to " + actionShown(handler)
	case schema.MCPToolHandler:
		return "calls " + actionShown(handler)
	case schema.PromptHandler, schema.AgentHandler:
		return "asks a model " + actionShown(handler)
	}
	return "runs " + actionShown(handler)
}

func actionShown(handler *claude.Handler) string {
	switch handler.Type {
	case schema.CommandHandler:
		return commandOf(handler.Node)
	case schema.HTTPHandler:
		return code(secret.Scalar(handler.Field("url")))
	}
	return name(doc.Quote(secret.Mask(handler.Action())))
}
