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
func (in *interpreter) field(parent *value, key string, at place) *value {
	if !hasKnownKeys(parent.text) || key == in.extraKey || slices.Contains(in.addedKeys, key) || slices.Contains(in.addedKeys, anyKey) {
		return eventData
	}
	path := key
	if parent.text != "" {
		path = parent.text + "." + key
	}
	if !in.eventMayHave(parent.text, key) {
		read := in.missingRead(Field, key, at)
		read.HasFallback = read.HasFallback || schema.IsOtherClientsField(key)
		read.Parent = parent.text
		if parent.text != "" {
			read.Tools = in.tools
		}
		return absent.withMissing(read)
	}
	addOnce(&in.facts.Fields, path)
	switch {
	case path == "hook_event_name" && in.inputFields != nil:
		return &value{kind: textKind, text: in.Site.Event.Name, fromEvent: true}
	case path == toolName && len(in.tools) == 1:
		return &value{kind: textKind, text: in.tools[0], fromEvent: true}
	case path == StopHookActive && in.stopHookActive:
		return trueValue
	}
	return &value{kind: eventKind, text: path, at: at}
}

func addOnce(list *[]string, item string) {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}

// eventMayHave reports whether the event may have the key in that field.
func (in *interpreter) eventMayHave(parent, key string) bool {
	if parent == "" {
		return in.inputFields == nil || schema.FindInput(in.inputFields, key) != nil
	}
	mayHave := func(tool string) bool { return toolMayHave(tool, parent, key) }
	return in.tools == nil || slices.ContainsFunc(in.tools, mayHave)
}

// toolMayHave reports whether a call of the tool may have the key in its tool_input or its tool_response.
func toolMayHave(tool, parent, key string) bool {
	fields := schema.FindToolShape(tool).Fields(parent)
	return fields == nil || schema.FindInput(fields, key) != nil
}

// noteStopHookActive allows for a read of stop_hook_active in a way that is not followed, such as with grep.
func (in *interpreter) noteStopHookActive(text string) {
	if in.canRepeat && strings.Contains(text, StopHookActive) {
		addOnce(&in.facts.Fields, StopHookActive)
	}
}

// noteComparison remembers the names that the tool's is compared with, and finds the comparisons that never hold.
func (in *interpreter) noteComparison(a, b *value) {
	if b.comesFromEvent() {
		a, b = b, a
	}
	constant, isKnown := b.knownText()
	switch {
	case !isKnown || constant == "":
	case a.kind == jsonKind && in.isString(a.items[0]) && constant != "null" && constant[0] != '"':
		in.note(Quoted, a.at, "")
	case a.kind == eventKind && a.text == toolName, a.fromEvent && len(in.tools) == 1 && a.text == in.tools[0]:
		addOnce(&in.facts.comparedTools, constant)
		if meant := in.toolMeantBy(constant); meant != constant && !in.unit.containsName(meant) && !b.at.unit.containsName(meant) {
			in.note(WrongTool, b.at, meant)
		}
	}
}

// toolMeantBy is the name in the event for one that is in another case or is a former one, and else that name itself.
func (in *interpreter) toolMeantBy(name string) string {
	if meant := trigger.ToolsMeant(name); meant != name && near.Same(meant, name) {
		return meant
	}
	if meant := schema.CanonicalTool(name); in.tools == nil || slices.Contains(in.tools, meant) {
		return meant
	}
	return name
}

// containsName reports whether the code has the name as a string or a pattern, so that another spelling is a spare one.
// It accepts nil.
func (u *unit) containsName(name string) bool {
	return u != nil && anyof.Substring(u.text, name+`"`, name+"'", name+"|", name+" |", name+")")
}

// isString reports whether a value is a field of the event that holds a string.
func (in *interpreter) isString(v *value) bool {
	if v.kind != eventKind {
		return v.kind == textKind && v.fromEvent
	}
	field := schema.FindInput(in.inputFields, v.text)
	return field != nil && strings.HasPrefix(field.Sample, `"`)
}

// inheritedVariable is the value that the environment has for a name that the hook has not set.
func (in *interpreter) inheritedVariable(name string, at place) *value {
	if folder := in.Site.Folder(name); folder != "" {
		return newText(folder, place{})
	}
	if command.IsInvented(name) && !in.setsVariable(name) {
		return absent.withMissing(in.missingRead(Variable, name, at))
	}
	if schema.IsOtherClientsVariable(name) && !in.setsVariable(name) {
		return absent
	}
	for _, own := range [...]string{schema.ProjectDirVariable, schema.PluginRootVariable} {
		if name != own && len(name) == len(own) && near.Same(name, own) {
			in.note(WrongCase, at, own)
		}
	}
	return unknown
}

// argument is one of the process's, from 1 on.
func (in *interpreter) argument(index int, name string, at place) *value {
	switch {
	case index < len(in.arguments):
		return in.arguments[index]
	case in.arguments == nil:
		return unknown
	case len(in.arguments) == 1 && in.stdin == nil && in.shell.callDepth == 0:
		return absent.withMissing(in.missingRead(Argument, name, at))
	}
	return absent
}
