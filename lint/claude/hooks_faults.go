package claude

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// HookProblem is what is wrong with a part of a file's hooks.
type HookProblem uint8

// The problems.
const (
	HookShape           HookProblem = iota + 1 // a wrong container
	HookField                                  // a key or value of a group, a handler or the file
	HookEventUnknown                           // also one that is newer than the target
	HookMisplaced                              // hooks outside an event's list
	HookWrapperMissing                         // Node is the root of a plugin's hooks file
	HookTypeUnsupported                        // Node is the type
	HookIfWithoutTool                          // Node is the condition
)

// HookLoss is how much a fault takes with it.
type HookLoss uint8

// The losses, from least to most.
const (
	LosesField HookLoss = iota
	LosesHandler
	LosesGroup
	LosesEvent
	LosesHooks // all the hooks beside it
	LosesAll   // the file; of a skill its hooks and grants; of a marketplace the entry
)

// HookFault is one fault in a file's hooks.
type HookFault struct {
	Fault
	Problem HookProblem
	Lost    HookLoss
	// Event is set on a fault within a group.
	Event *schema.Event
}

// fail records a fault and takes away what goes with it, beyond its own group.
func (r *hookReader) fail(problem HookProblem, fault Fault, lost HookLoss) {
	r.record(HookFault{Fault: fault, Problem: problem, Lost: lost})
}

func (r *hookReader) record(fault HookFault) {
	f := r.file
	if fault.Lost == LosesAll && (f.Scope == schema.Managed && f.Kind == discover.Settings ||
		f.Kind&(discover.Hooks|discover.Agent) != 0 && !f.Target().Has(schema.LostGuardsDropFile)) {
		fault.Lost = LosesHooks
	}
	r.hooks.Faults = append(r.hooks.Faults, fault)
	if fault.Lost < LosesHooks {
		return
	}
	switch cause := causeOf(fault.Node); {
	case r.listing != nil:
		r.listing.Skipped = cmp.Or(r.listing.Skipped, cause)
	case f.Kind == discover.Hooks:
		f.drop(fault.Node.Head(), cause)
		r.hooks.failsPlugin = r.hooks.failsPlugin || fault.Lost == LosesAll && len(f.JSON.Faults) == 0
	case fault.Lost == LosesHooks, f.Kind&(discover.Skill|discover.Command) != 0:
		r.hooks.Void = cmp.Or(r.hooks.Void, cause)
	default:
		f.drop(fault.Node.Head(), cause)
	}
}

func causeOf(node *doc.Node) string {
	if node.Parent == nil {
		return `it has no "hooks"`
	}
	return node.Path() + " is not valid"
}

// unless is the loss of a fault that costs everything if it may hide a guard.
func (r *hookReader) unless(hidesGuard bool, otherwise HookLoss) HookLoss {
	if hidesGuard && r.file.Target().Has(schema.LostGuardsDropFile) {
		return LosesAll
	}
	return otherwise
}

// containerLoss is what goes when "hooks" is no map of events.
func (r *hookReader) containerLoss(node *doc.Node) HookLoss {
	holdsObject := slices.ContainsFunc(node.Items(), func(item *doc.Node) bool { return item.Is(schema.Object) })
	switch kind := r.file.Kind; {
	case kind == discover.Agent && isFalsy(node):
		return LosesEvent
	case kind == discover.Agent, kind == discover.Hooks && node.Is(schema.Array):
		return LosesAll
	case kind&(discover.Skill|discover.Command) != 0:
		return r.unless(!isFalsy(node), LosesEvent)
	case kind == discover.Hooks:
		return r.unless(node.Is(schema.Object), LosesHooks)
	default:
		return r.unless(holdsObject || node.Is(schema.Object), LosesEvent)
	}
}

// isFalsy reports whether JavaScript takes a scalar for false.
func isFalsy(node *doc.Node) bool {
	number, isNumber := node.Number()
	return node.IsFalse() || isNumber && number == 0 || node.Is(schema.String) && node.Text == ""
}

// malformed is the loss of a malformed group or handler.
func (r *hookReader) malformed(event *schema.Event, own HookLoss) HookLoss {
	if event.Guard || !r.file.Target().Has(schema.HookFaultsContained) {
		return LosesAll
	}
	return own
}

func (r *hookReader) validate(group *HookGroup) {
	faults := append(r.file.Validate(group.Node, &schema.HookGroup), commentFaults(group.Node, &schema.HookGroup)...)
	for _, handler := range group.Handlers {
		faults = append(faults, commentFaults(handler.Node, &schema.HookHandler)...)
	}
	// The keys of an entry that lacks a required one are mostly that one, under another name or at another level.
	incomplete := map[*doc.Node]bool{}
	for _, fault := range faults {
		if fault.Kind == MissingKey {
			incomplete[fault.Node] = true
		}
	}
	for _, fault := range faults {
		if fault.Kind == MisspeltKey && fault.Node.Key == "id" { // a label, and only by chance close to "if"
			fault.Kind = UnknownKey
		}
		if fault.Kind != UnknownKey || !incomplete[fault.Node.Parent] {
			r.failInGroup(group, fault)
		}
	}
}

// commentFaults lists the comment keys of an object, which Validate passes over.
func commentFaults(node *doc.Node, field *schema.Field) (faults []Fault) {
	for member := range node.Members() {
		if schema.IsCommentKey(member.Key) {
			faults = append(faults, Fault{Kind: UnknownKey, Node: member, Field: field})
		}
	}
	return faults
}

func (r *hookReader) failInGroup(group *HookGroup, fault Fault) {
	problem, lost, handlers := HookField, LosesGroup, group.Handlers
	list := group.Node.Get("hooks")
	for node := fault.Node; node != group.Node; node = node.Parent {
		if node.Parent == list {
			lost, handlers = LosesHandler, handlers[node.Index():][:1]
		}
	}
	if fault.Node == group.Node || fault.Node == list || fault.Node.Parent == list && fault.Kind == WrongType {
		problem = HookShape
	}
	if fault.Loss < schema.LosesEntry {
		lost = LosesField
	} else {
		lost = r.malformed(group.Event, lost)
		for _, handler := range handlers {
			handler.Skipped = cmp.Or(handler.Skipped, causeOf(fault.Node))
		}
	}
	r.record(HookFault{fault, problem, lost, group.Event})
}

// readHandler finds what the table cannot say.
func (r *hookReader) readHandler(h *Handler) {
	event, typeNode := h.Group.Event, h.Node.Get("type")
	typeField := schema.HookHandler.Child("type", "")
	if !slices.Contains(typeField.Values, typeNode.Str()) {
		return
	}
	if since := schema.HandlerSince(typeNode.Text); !r.file.Target().Has(since) {
		r.failInGroup(h.Group, Fault{TooNew, typeNode, &schema.Field{Since: since}, schema.LosesEntry})
		return
	}
	h.Type = typeNode.Text
	if url := h.Field("url"); url.Is(schema.String) && !isAbsoluteURL(url.Text) {
		r.failInGroup(h.Group, Fault{BadValue, url, schema.HookHandler.Child("url", h.Type), schema.LosesEntry})
	}
	switch condition := h.Field("if"); {
	case h.Skipped != "":
	case slices.Contains(event.Refuses, h.Type):
		h.Skipped = event.Name + " cannot run a handler of type " + h.Type
		r.record(HookFault{Fault{Node: typeNode}, HookTypeUnsupported, LosesHandler, event})
	case condition.Str() != "" && !event.IsAboutTools():
		h.Skipped = event.Name + ` has no tool call that "if" could match`
		r.record(HookFault{Fault{Node: condition}, HookIfWithoutTool, LosesHandler, event})
	}
}

// isAbsoluteURL reports whether JavaScript's URL takes the text, as far as a scheme, a host and a port decide that.
func isAbsoluteURL(text string) bool {
	scheme, rest, found := strings.Cut(strings.ToLower(strings.TrimSpace(text)), ":")
	if !found || !ascii.IsName(scheme, "+-.") || !ascii.IsLetter(scheme[0]) {
		return false
	}
	if scheme != "http" && scheme != "https" {
		return true
	}
	authority := strings.TrimLeft(rest, `/\`)
	if end := strings.IndexAny(authority, `/\?#`); end >= 0 {
		authority = authority[:end]
	}
	host, port, _ := strings.Cut(authority[strings.LastIndex(authority, "@")+1:], ":")
	if strings.HasPrefix(host, "[") {
		return true
	}
	_, err := strconv.ParseUint(cmp.Or(port, "0"), 10, 16)
	return err == nil && host != "" && !strings.ContainsAny(host, " <>^|[]")
}
