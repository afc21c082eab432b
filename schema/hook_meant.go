package schema

import (
	"slices"
	"strings"
)

// fieldMixUps pairs a field with the wrong names that scripts use for it, in lower case and without "_".
var fieldMixUps = [...]struct {
	field string
	names []string
}{
	{"tool_name", []string{"tool", "name"}},
	{"tool_input", []string{"input", "params", "parameters", "arguments", "args", "toolargs", "toolparams", "inputs",
		"toolarguments"}},
	{"tool_response", []string{"toolresult", "tooloutput", "result", "output", "response"}},
	{"error", []string{"toolresponse", "toolresult", "toolerror", "errormessage", "stderr"}},
	{"prompt", []string{"userprompt", "usermessage", "message", "userinput", "input", "content", "text", "query"}},
	{"hook_event_name", []string{"event", "eventname", "hookevent", "hooktype", "eventtype", "hookname", "type"}},
	{"agent_type", []string{"subagenttype", "agentname", "subagentname", "agent"}},
	{"agent_id", []string{"subagentid"}},
	{"cwd", []string{"workingdirectory", "workingdir", "projectdir", "workspace"}},
	{"session_id", []string{"session", "conversationid"}},
	{"transcript_path", []string{"transcript"}},
	{"last_assistant_message", []string{"lastmessage", "assistantmessage", "response", "message", "output", "result"}},
	{"source", []string{"trigger", "matcher", "type", "sessiontype"}},
	{"notification_type", []string{"type"}},
	{"tool_input.command", []string{"cmd", "script"}},
	{"tool_input.file_path", []string{"path", "file", "filename", "targetfile", "notebookpath", "absolutepath"}},
	{"tool_input.content", []string{"newstring", "newcontent", "contents", "text", "filetext"}},
	{"tool_input.new_string", []string{"content", "newcontent", "newstr", "newtext"}},
	{"tool_input.old_string", []string{"oldstr", "oldtext", "oldcontent"}},
	{"tool_input.subagent_type", []string{"agenttype", "agent", "subagent"}},
	{"tool_input.skill", []string{"name", "skillname", "command"}},
	{"tool_response.stdout", []string{"output", "content", "result", "text"}},
	{"tool_response.result", []string{"output", "content", "text", "body"}},
}

// MeantField is the path of the field that a script means by a key that the event does not have in that parent,
// or "". The tool may be "".
func MeantField(event *Event, tool, parent, key string) string {
	input, shape := event.Input(), FindToolShape(tool)
	fields := input
	if parent != "" {
		fields, parent = shape.Fields(parent), parent+"."
	}
	for _, field := range fields {
		if foldField(field.Name) == foldField(key) {
			return parent + field.Name
		}
	}
	for _, mixUp := range fieldMixUps {
		name, inParent := strings.CutPrefix(mixUp.field, parent)
		if inParent && FindInput(fields, name) != nil && slices.Contains(mixUp.names, foldField(key)) {
			return mixUp.field
		}
	}
	// A key of the call is looked for at the top.
	isOfCall := FindInput(shape.Fields(toolInput.Name), key) != nil ||
		shape == nil && ToolsWith(toolInput.Name, key) != nil
	if parent == "" && event.IsAboutTools() && isOfCall {
		return toolInput.Name + "." + key
	}
	return ""
}

func foldField(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
