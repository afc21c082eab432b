package claude

import (
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/matcher"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// Hooks holds the hooks of a file of any kind.
type Hooks struct {
	// Groups are those of the known events, whether they load or not.
	Groups   []*HookGroup
	Problems []*Problem
	// Dropped says why none of the hooks load although the file does, or is nil. A skill then loses its grants too.
	Dropped *Problem

	handlers    []*Handler
	failsPlugin bool
	misplaced   map[*doc.Node]bool
	budget      matcher.Budget
}

// HookGroup is a matcher with its handlers.
type HookGroup struct {
	Node *doc.Node
	// Event is the one that the group runs on: in an agent, Stop stands for SubagentStop.
	Event    *schema.Event
	Matcher  matcher.Matcher
	Handlers []*Handler
	// Listing is the marketplace entry that holds the group, if any.
	Listing *Listing
}

// Handler is one command, request, tool call or prompt.
type Handler struct {
	File  *File
	Group *HookGroup
	Node  *doc.Node
	// Type is "" unless the target release knows it.
	Type string
	// Skipped says why the handler never runs even if its file loads, or is nil.
	Skipped *Problem
}

// Count is the number of handlers that the file declares. It accepts nil.
func (h *Hooks) Count() int { return len(h.Handlers()) }

// Handlers lists the handlers that the file declares. It accepts nil.
func (h *Hooks) Handlers() []*Handler {
	if h == nil {
		return nil
	}
	return h.handlers
}

// Field returns a key of the handler, or nil if its type or the target release has no such key.
func (h *Handler) Field(key string) *doc.Node {
	if field := schema.HookHandler.Child(key, h.Type); field == nil || !h.File.Target().Has(field.Since) {
		return nil
	}
	return h.Node.Get(key)
}

// Action is what the handler does, as it is written: its command, URL, tool or prompt.
func (h *Handler) Action() string {
	switch h.Type {
	case schema.HTTPHandler:
		return h.Field("url").Str()
	case schema.MCPToolHandler:
		return h.Field("server").Str() + " " + h.Field("tool").Str()
	case schema.PromptHandler, schema.AgentHandler:
		return h.Field("prompt").Str()
	}
	words := append([]string{h.Node.Get("command").Str()}, doc.Texts(h.Field("args").Items())...)
	return strings.Join(words, " ")
}

// FailsPlugin reports whether the file keeps its whole plugin from loading. A hooks file that is dropped
// for any other cause than a lost guard takes only its hooks with it.
func (f *File) FailsPlugin() bool {
	if f.Kind == discover.Hooks {
		return f.Hooks != nil && f.Hooks.failsPlugin
	}
	return f.Kind == discover.Manifest && f.Dropped != nil
}

func readHooks(f *File) {
	node := f.Tree.Get("hooks")
	noneInFrontMatter := f.Kind&discover.FrontMatterKinds != 0 && (node == nil || node.Is(schema.Null))
	isPluginAgent := f.Kind == discover.Agent && f.Scope == schema.Plugin
	if f.Tree == nil || noneInFrontMatter || isPluginAgent {
		return
	}
	hooks := &Hooks{}
	r := hookReader{file: f, hooks: hooks}
	switch f.Kind {
	case discover.Marketplace:
		for _, r.listing = range f.Marketplace.Entries {
			r.readInline(r.listing.Node.Get("hooks"))
		}
	case discover.Manifest:
		r.readInline(node)
		for _, item := range node.Items() {
			r.readInline(item)
		}
	case discover.Settings, discover.Hooks:
		r.readTopLevel()
		fallthrough
	default:
		r.readEvents(node)
	}
	if len(hooks.Groups)+len(hooks.Problems) > 0 {
		f.Hooks = hooks
	}
}

// HookProblemsAs lists the problems that a member of "hooks" would have if its key were that event's name.
func HookProblemsAs(f *File, member *doc.Node, event *schema.Event) []*Problem {
	r := hookReader{file: &File{Entry: f.Entry, Syntax: f.Syntax, Source: f.Source}, hooks: &Hooks{}}
	r.readEvent(member, event)
	return r.hooks.Problems
}

// hookReader reads the hooks of one file.
type hookReader struct {
	file    *File
	hooks   *Hooks
	listing *Listing
}

// readInline leaves paths, and values of other types, to the plugin's own reader.
func (r *hookReader) readInline(node *doc.Node) {
	if node.Is(schema.Object) {
		r.readEvents(node)
	}
}

func (r *hookReader) readEvents(node *doc.Node) {
	if node == nil {
		return
	}
	if !node.Is(schema.Object) || isGroup(node) {
		r.record(r.file.departure(WrongType, node, &schema.Hooks, r.containerLoss(node)))
		return
	}
	for member := range node.Members() {
		event := schema.FindEvent(member.Key)
		if event == nil || !r.file.Target().Has(event.Field().Since) {
			hides := hidesGuard(member, !member.Is(schema.Array), guardDepth)
			r.record(r.unknownEvent(member, event, r.unless(hides, schema.LosesEvent)))
		} else {
			r.readEvent(member, event)
		}
	}
}

func (r *hookReader) readEvent(node *doc.Node, event *schema.Event) {
	if !node.Is(schema.Array) {
		guards := event.Guard && !node.Is(schema.Null) || hidesGuard(node, false, guardDepth)
		r.record(r.file.departure(WrongType, node, event.Field(), r.unless(guards, schema.LosesEvent)))
		return
	}
	if event.Name == "Stop" && r.file.Kind == discover.Agent {
		event = schema.FindEvent("SubagentStop")
	}
	for _, item := range node.Children {
		r.readGroup(item, event)
	}
}

func (r *hookReader) readGroup(node *doc.Node, event *schema.Event) {
	group := &HookGroup{Node: node, Event: event, Listing: r.listing}
	group.Matcher = matcher.Parse(node.Get("matcher").Str(), event, r.file.Target(), &r.hooks.budget)
	r.hooks.Groups = append(r.hooks.Groups, group)
	for _, item := range node.Get("hooks").Items() {
		group.Handlers = append(group.Handlers, &Handler{File: r.file, Group: group, Node: item})
	}
	r.hooks.handlers = append(r.hooks.handlers, group.Handlers...)
	if !event.Guard && hidesGuard(node, false, guardDepth) && r.file.Target().Has(schema.LostGuardsDropFile) {
		r.record(r.file.problem(MisplacedHooks, node, schema.LosesFile,
			node.Label()+" holds a guard event where a group belongs"))
		return
	}
	r.validate(group)
	for _, handler := range group.Handlers {
		r.readHandler(handler)
	}
}

// MaskedAction is Action for output.
func (h *Handler) MaskedAction() string {
	if url := h.Field("url"); url != nil {
		return secret.Scalar(url)
	}
	return secret.MaskFrom(h.File.Source, h.Action())
}
