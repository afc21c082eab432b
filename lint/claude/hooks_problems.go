package claude

import (
	"cmp"
	"fmt"
	"slices"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/address"
	"mcplint/schema"
)

// record adds a problem and drops whatever is lost with it: the hooks, the marketplace entry or the file. LosesFile is
// first capped at the most that hooks can cost in this kind of file.
func (r *hookReader) record(problem *Problem) {
	f := r.file
	if problem.Lost == schema.LosesFile {
		problem.Lost = r.worstLoss()
	}
	r.hooks.Problems = append(r.hooks.Problems, problem)
	switch {
	case problem.Lost < schema.LosesHooks:
	case r.listing != nil:
		r.listing.Skipped = cmp.Or(r.listing.Skipped, problem)
	case problem.Lost == schema.LosesFile, f.Kind == discover.Hooks:
		f.drop(problem)
		if problem.Lost == schema.LosesFile && f.JSON != nil && len(f.JSON.Faults) == 0 {
			r.hooks.failsPlugin = true
		}
	default:
		r.hooks.Dropped = cmp.Or(r.hooks.Dropped, problem)
	}
}

func (r *hookReader) worstLoss() schema.Loss {
	switch f := r.file; {
	case r.listing != nil:
		return schema.LosesListing
	case f.Scope == schema.Managed && f.Kind == discover.Settings, f.Kind&(discover.Skill|discover.Command) != 0,
		f.Kind&(discover.Hooks|discover.Agent) != 0 && !f.Target().Has(schema.LostGuardsDropFile):
		return schema.LosesHooks
	}
	return schema.LosesFile
}

// unknownEvent makes the problem of a key of "hooks". The event is nil unless a later release has it.
func (r *hookReader) unknownEvent(member *doc.Node, event *schema.Event, lost schema.Loss) *Problem {
	why := fmt.Sprintf("%s is no hook event of Claude Code %s", doc.Quote(member.Key), schema.Latest)
	if event != nil {
		why = fmt.Sprintf("the event %s needs Claude Code %s, but the target is %s", event.Name, event.Field().Since,
			r.file.Target().Version())
	}
	problem := r.file.problem(UnknownEvent, member, lost, why)
	problem.Span = member.KeySpan
	return problem
}

// guardLoss is the whole file if a fault may hide a guard, in releases that fail closed. Else it is the given loss.
func (r *hookReader) guardLoss(mayHoldGuard bool, otherwise schema.Loss) schema.Loss {
	if mayHoldGuard && r.file.Target().Has(schema.LostGuardsDropFile) {
		return schema.LosesFile
	}
	return otherwise
}

// containerLoss is what is lost when "hooks" is not a map of events.
func (r *hookReader) containerLoss(node *doc.Node) schema.Loss {
	holdsObject := slices.ContainsFunc(node.Items(), func(item *doc.Node) bool { return item.Is(schema.Object) })
	switch kind := r.file.Kind; {
	case kind == discover.Agent && isFalsy(node):
		return schema.LosesEvent
	case kind == discover.Agent, kind == discover.Hooks && node.Is(schema.Array):
		return schema.LosesFile
	case kind&(discover.Skill|discover.Command) != 0:
		return r.guardLoss(!isFalsy(node), schema.LosesEvent)
	case kind == discover.Hooks:
		return r.guardLoss(node.Is(schema.Object), schema.LosesHooks)
	default:
		return r.guardLoss(holdsObject || node.Is(schema.Object), schema.LosesEvent)
	}
}

// isFalsy reports whether JavaScript takes a scalar for false.
func isFalsy(node *doc.Node) bool {
	number, isNumber := node.Number()
	return node.IsFalse() || isNumber && number == 0 || node.Is(schema.String) && node.Text == ""
}

// malformedLoss is the loss of a malformed group or handler.
func (r *hookReader) malformedLoss(event *schema.Event, own schema.Loss) schema.Loss {
	if event.Guard || !r.file.Target().Has(schema.HookFaultsContained) {
		return schema.LosesFile
	}
	return own
}

func (r *hookReader) validate(group *HookGroup) {
	problems := append(r.file.Validate(group.Node, &schema.HookGroup), r.commentKeys(group.Node, &schema.HookGroup)...)
	for _, handler := range group.Handlers {
		problems = append(problems, r.commentKeys(handler.Node, &schema.HookHandler)...)
	}
	// When a required key is missing, an unknown key beside it is usually that same key, misnamed or misplaced.
	incomplete := map[*doc.Node]bool{}
	for _, problem := range problems {
		if problem.Code == MissingKey {
			incomplete[problem.Node] = true
		}
	}
	for _, problem := range problems {
		if problem.Code == MisspeltKey && problem.Node.Key == "id" { // a label, and only by chance close to "if"
			problem.Code = UnknownKey
		}
		if problem.Code != UnknownKey || !incomplete[problem.Node.Parent] {
			r.recordInGroup(group, problem)
		}
	}
}

// commentKeys lists the comment keys of an object, which Validate skips.
func (r *hookReader) commentKeys(node *doc.Node, field *schema.Field) (problems []*Problem) {
	for member := range node.Members() {
		if schema.IsCommentKey(member.Key) {
			problems = append(problems, r.file.mismatch(UnknownKey, member, field, schema.LosesNothing))
		}
	}
	return problems
}

// recordInGroup records a problem, and marks the handlers that are lost with it as skipped.
func (r *hookReader) recordInGroup(group *HookGroup, problem *Problem) {
	if problem.Lost >= schema.LosesEntry {
		lost, handlers := schema.LosesGroup, group.Handlers
		for node := problem.Node; node != group.Node; node = node.Parent {
			if node.Parent == group.Node.Get("hooks") {
				lost, handlers = schema.LosesHandler, handlers[node.Index():][:1]
			}
		}
		problem.Lost = r.malformedLoss(group.Event, lost)
		for _, handler := range handlers {
			handler.Skipped = cmp.Or(handler.Skipped, problem)
		}
	}
	r.record(problem)
}

// readHandler checks what the schema cannot express.
func (r *hookReader) readHandler(h *Handler) {
	f, event, typeNode := r.file, h.Group.Event, h.Node.Get("type")
	if !slices.Contains(schema.HookHandler.Child("type", "").Values, typeNode.Str()) {
		return
	}
	if since := schema.HandlerSince(typeNode.Text); !f.Target().Has(since) {
		why := fmt.Sprintf("handlers of type %q need Claude Code %s, but the target is %s", typeNode.Text, since,
			f.Target().Version())
		r.recordInGroup(h.Group, f.problem(Refused, typeNode, schema.LosesEntry, why))
		return
	}
	h.Type = typeNode.Text
	if url := h.Field("url"); url.Is(schema.String) && !address.IsURL(url.Text) {
		why := "url must be an absolute URL as it is written, not " + doc.Quote(url.Text)
		r.recordInGroup(h.Group, f.problem(Refused, url, schema.LosesEntry, why))
	}
	switch condition := h.Field("if"); {
	case h.Skipped != nil:
	case slices.Contains(event.Refuses, h.Type):
		why := fmt.Sprintf("%s cannot run a handler of type %q", event.Name, h.Type)
		h.Skipped = f.problem(UnsupportedHandler, typeNode, schema.LosesHandler, why)
		r.record(h.Skipped)
	case condition.Str() != "" && !event.IsAboutTools():
		h.Skipped = f.problem(IfWithoutTool, condition, schema.LosesHandler,
			event.Name+` has no tool call that "if" could match`)
		h.Skipped.Span = condition.Whole()
		r.record(h.Skipped)
	}
}
