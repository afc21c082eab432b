package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/claude/command"
	"mcplint/lint/claude/trigger"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

// The fields of an event that have a meaning here.
const (
	toolName     = "tool_name"
	toolInput    = "tool_input"
	toolResponse = "tool_response"
	// StopHookActive tells a Stop hook that it has blocked before.
	StopHookActive = "stop_hook_active"
)

// hasKnownKeys reports whether the path is the event's own, or that of an object in it whose keys are listed.
func hasKnownKeys(path string) bool { return path == "" || path == toolInput || path == toolResponse }

// anyKey stands for a key that is added to the event and is not known.
const anyKey = ""

// field reads a key of the event, or of a part of it.
func (m *machine) field(parent *value, key string, at place) *value {
	if !hasKnownKeys(parent.text) || key == m.supplied || slices.Contains(m.added, key) || slices.Contains(m.added, anyKey) {
		return eventData
	}
	path := key
	if parent.text != "" {
		path = parent.text + "." + key
	}
	if !m.has(parent.text, key) {
		miss := m.miss(Field, key, at)
		miss.HasFallback = miss.HasFallback || schema.IsOtherClientsField(key)
		miss.Parent = parent.text
		if parent.text != "" {
			miss.Tools = m.tools
		}
		return absent.missing(miss)
	}
	addOnce(&m.facts.Fields, path)
	switch {
	case path == "hook_event_name" && m.input != nil:
		return &value{kind: textKind, text: m.Site.Event.Name, fromEvent: true}
	case path == toolName && len(m.tools) == 1:
		return &value{kind: textKind, text: m.tools[0], fromEvent: true}
	case path == StopHookActive && m.continuing:
		return yes
	}
	return &value{kind: eventKind, text: path, at: at}
}

func addOnce(list *[]string, item string) {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}

// has reports whether the event may have the key in that field.
func (m *machine) has(parent, key string) bool {
	if parent == "" {
		return m.input == nil || schema.FindInput(m.input, key) != nil
	}
	mayHave := func(tool string) bool { return toolMayHave(tool, parent, key) }
	return m.tools == nil || slices.ContainsFunc(m.tools, mayHave)
}

// toolMayHave reports whether a call of the tool may have the key in its tool_input or its tool_response.
func toolMayHave(tool, parent, key string) bool {
	fields := schema.FindToolShape(tool).Fields(parent)
	return fields == nil || schema.FindInput(fields, key) != nil
}

// mention allows for a read of stop_hook_active in a way that is not followed, such as with grep.
func (m *machine) mention(text string) {
	if m.repeats && strings.Contains(text, StopHookActive) {
		addOnce(&m.facts.Fields, StopHookActive)
	}
}

// noteComparison remembers the names that the tool's is compared with, and finds the comparisons that never hold.
func (m *machine) noteComparison(a, b *value) {
	if b.comesFromEvent() {
		a, b = b, a
	}
	constant, isKnown := b.known()
	switch {
	case !isKnown || constant == "":
	case a.kind == jsonKind && m.isString(a.items[0]) && constant != "null" && constant[0] != '"':
		m.note(Quoted, a.at, "")
	case a.kind == eventKind && a.text == toolName, a.fromEvent && len(m.tools) == 1 && a.text == m.tools[0]:
		addOnce(&m.facts.comparedTools, constant)
		if meant := m.toolMeantBy(constant); meant != constant && !m.unit.spells(meant) && !b.at.unit.spells(meant) {
			m.note(WrongTool, b.at, meant)
		}
	}
}

// toolMeantBy is the name in the event for one that is in another case or is a former one, and else that name itself.
func (m *machine) toolMeantBy(name string) string {
	if meant := trigger.ToolsMeant(name); meant != name && near.Same(meant, name) {
		return meant
	}
	if meant := schema.CanonicalTool(name); m.tools == nil || slices.Contains(m.tools, meant) {
		return meant
	}
	return name
}

// spells reports whether the code has the name as a string or a pattern, so that another spelling is a spare one.
// It accepts nil.
func (u *unit) spells(name string) bool {
	return u != nil && anyof.Substring(u.text, name+`"`, name+"'", name+"|", name+" |", name+")")
}

// isString reports whether a value is a field of the event that holds a string.
func (m *machine) isString(v *value) bool {
	if v.kind != eventKind {
		return v.kind == textKind && v.fromEvent
	}
	field := schema.FindInput(m.input, v.text)
	return field != nil && strings.HasPrefix(field.Sample, `"`)
}

// variable is the value that the environment has for a name that the hook has not set.
func (m *machine) variable(name string, at place) *value {
	if folder := m.Site.Folder(name); folder != "" {
		return text(folder, place{})
	}
	if command.IsInvented(name) && !m.defines(name) {
		return absent.missing(m.miss(Variable, name, at))
	}
	if schema.IsOtherClientsVariable(name) && !m.defines(name) {
		return absent
	}
	for _, own := range [...]string{schema.ProjectDirVariable, schema.PluginRootVariable} {
		if name != own && len(name) == len(own) && near.Same(name, own) {
			m.note(WrongCase, at, own)
		}
	}
	return unknown
}

// argument is one of the process's, from 1 on.
func (m *machine) argument(index int, name string, at place) *value {
	switch {
	case index < len(m.arguments):
		return m.arguments[index]
	case m.arguments == nil:
		return unknown
	case len(m.arguments) == 1 && m.stdin == nil && m.shell.depth == 0:
		return absent.missing(m.miss(Argument, name, at))
	}
	return absent
}
