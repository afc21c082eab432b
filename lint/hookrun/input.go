package hookrun

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"mcplint/lint/claude/answer"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/machine"
	"mcplint/schema"
)

const toolInputKey = "tool_input"

// assignment gives a field of an event a value, which is JSON.
type assignment struct {
	keys  []string
	value string
}

// parseAssignments takes a value for JSON if it is that, unless the field is known to hold a string.
func parseAssignments(event *schema.Event, texts []string) (assignments []assignment, err error) {
	fields := event.Input()
	for _, text := range texts {
		path, value, found := strings.Cut(text, "=")
		keys := strings.Split(path, ".")
		field := schema.FindInput(fields, keys[0])
		switch {
		case !found:
			return nil, fmt.Errorf("--set %s: write KEY=VALUE", path)
		case field == nil:
			return nil, fmt.Errorf("--set %s: %s has only %s", path, event.Name, strings.Join(namesOf(fields), ", "))
		case path == "tool_name", path == toolInputKey:
			return nil, fmt.Errorf("--set %s: give the call as TOOL INPUT", path)
		}
		isString := len(keys) == 1 && strings.HasPrefix(field.Sample, `"`)
		if isString || !jsontext.Value(value).IsValid() {
			value = doc.String(value)
		}
		assignments = append(assignments, assignment{keys, compact(value)})
	}
	return assignments, nil
}

func namesOf(fields []schema.InputField) (names []string) {
	for _, field := range fields {
		names = append(names, field.Name)
	}
	return names
}

// assigned is the value that the user has given a field, or nil.
func (s *Scenario) assigned(key string) *doc.Node {
	for _, field := range slices.Backward(s.fields) {
		if len(field.keys) == 1 && field.keys[0] == key {
			return doc.ParseJSON(field.value).Root
		}
	}
	return nil
}

// compact writes JSON on one line without spaces, as Claude Code does. Scripts that use grep rely on that.
func compact(text string) string {
	value := jsontext.Value(text)
	_ = value.Compact() // It has been parsed.
	return string(value)
}

// withValue sets a member below an object, and keeps the order of the others.
func withValue(object string, keys []string, value string) string {
	if len(keys) == 0 {
		return value
	}
	root := doc.ParseJSON(object).Root
	if member := root.Get(keys[0]); member != nil {
		return object[:member.Span.Start] + withValue(member.Span.In(object), keys[1:], value) + object[member.Span.End:]
	}
	added := doc.String(keys[0]) + ":" + withValue("{}", keys[1:], value) + "}"
	if !root.Is(schema.Object) || len(root.Children) == 0 {
		return "{" + added
	}
	return object[:root.Span.End-1] + "," + added
}

// toolCall is a call with its input as hooks get it.
type toolCall struct {
	*permission.Call
	input, title string
}

// newCall completes what the user gave to the input that Claude Code would send.
func (s *Scenario) newCall(tool, given string) (*toolCall, error) {
	parsed, err := s.policy.Call(tool, given)
	if err != nil {
		return nil, err
	}
	input, subjectKey := "{}", ""
	if known := schema.FindTool(parsed.Tool); known.Exists() {
		subjectKey = known.Input
	}
	if given = strings.TrimSpace(given); answer.Parse(given) != nil {
		input = compact(given)
	} else if given != "" {
		input = withValue(input, []string{subjectKey}, doc.String(given))
	}
	for _, field := range s.fields {
		if field.keys[0] == toolInputKey {
			input = withValue(input, field.keys[1:], field.value)
		}
	}
	for _, field := range missingFields(parsed.Tool, answer.Parse(input)) {
		input = withValue(input, []string{field.Name}, s.sample(field))
	}
	call, err := s.callWith(parsed.Tool, s.normalize(parsed.Tool, input))
	if err != nil {
		return nil, err
	}
	if object := answer.Parse(given); given == "" || len(s.fields) > 0 || object != nil && len(object.Children) < 2 {
		given = cmp.Or(strings.TrimPrefix(call.Subject, s.Session.Dir+string(filepath.Separator)), call.input)
	}
	call.title = call.Tool + "(" + given + ")"
	return call, nil
}

// callWith takes the input as it is.
func (s *Scenario) callWith(tool, input string) (*toolCall, error) {
	call, err := s.policy.Call(tool, input)
	if err != nil {
		return nil, err
	}
	call.Mode = cmp.Or(s.assigned("permission_mode").Str(), call.Mode)
	return &toolCall{Call: call, input: input}, nil
}

// missingFields are those that a call of the tool must have, and the input lacks.
func missingFields(tool string, input *doc.Node) (missing []schema.InputField) {
	if shape := schema.FindToolShape(tool); shape != nil {
		for _, field := range shape.Input {
			if field.Sample != "" && input.Get(field.Name) == nil {
				missing = append(missing, field)
			}
		}
	}
	return missing
}

// normalize changes an input as Claude Code does before any hook sees it.
func (s *Scenario) normalize(tool, input string) string {
	root, dir := answer.Parse(input), s.Session.Dir
	switch tool {
	case "Bash":
		if rest, found := strings.CutPrefix(root.Get("command").Str(), "cd "+dir+" && "); found {
			return withValue(input, []string{"command"}, doc.String(rest))
		}
	case "Read", "Write", "Edit":
		path := root.Get("file_path").Str()
		if rest, found := strings.CutPrefix(path, "~/"); found {
			path = filepath.Join(s.Session.Locations.Home, rest)
		}
		input = withValue(input, []string{"file_path"}, doc.String(filepath.Clean(machine.Absolute(dir, path))))
		if tool == "Edit" && root.Get("replace_all") == nil {
			return withValue(input, []string{"replace_all"}, "false")
		}
	}
	return input
}

func (s *Scenario) sample(field schema.InputField) string {
	return strings.ReplaceAll(field.Sample, schema.SampleDir, strings.Trim(doc.String(s.Session.Dir), `"`))
}

// input is the JSON that the hooks of an event get.
func (s *Scenario) input(event *schema.Event, call *toolCall, space *workspace) string {
	known := map[string]string{
		"session_id": doc.String(space.SessionID), "transcript_path": doc.String(space.transcript),
		"agent_transcript_path": doc.String(space.transcript),
	}
	if mode := s.Session.Project.Setting("permissions", "defaultMode").Node(); mode != nil {
		known["permission_mode"] = doc.String(mode.Str())
	}
	if call != nil {
		known["tool_name"], known[toolInputKey], known["tool_response"] = doc.String(call.Tool), call.input, s.response(call)
	}
	fields := event.Input()
	if server := schema.FindInput(fields, "mcp_server"); server != nil && call != nil && strings.HasPrefix(call.Tool, schema.MCPPrefix) {
		name, _, _ := strings.Cut(strings.TrimPrefix(call.Tool, schema.MCPPrefix), schema.MCPSeparator)
		server.Sample = `{"name":` + doc.String(name) + `,"source":"project"}`
	}
	input := s.object(fields, known)
	for _, field := range s.fields {
		if field.keys[0] != toolInputKey && schema.FindInput(fields, field.keys[0]) != nil {
			input = withValue(input, field.keys, field.value)
		}
	}
	return input
}

// object writes the fields that have a sample, with the known value in its place where there is one.
func (s *Scenario) object(fields []schema.InputField, known map[string]string) string {
	var members []string
	for _, field := range fields {
		if field.Sample != "" {
			members = append(members, doc.String(field.Name)+":"+cmp.Or(known[field.Name], s.sample(field)))
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

// response is a sample of what the call would return, which repeats its input where the real one does.
func (s *Scenario) response(call *toolCall) string {
	if strings.HasPrefix(call.Tool, schema.MCPPrefix) {
		return `[{"type":"text","text":"ok"}]`
	}
	shape := schema.FindToolShape(call.Tool)
	if shape == nil {
		return "{}"
	}
	known := map[string]string{}
	for member := range answer.Parse(call.input).Members() {
		value := member.Span.In(call.input)
		known[member.Key], known[camelCase(member.Key)] = value, value
	}
	delete(known, "type")
	response := s.object(shape.Response, known)
	if call.Tool == "Read" {
		return withValue(response, []string{"file", "filePath"}, known["filePath"])
	}
	return response
}

func camelCase(key string) string {
	first, rest, found := strings.Cut(key, "_")
	if !found || rest == "" {
		return key
	}
	return first + strings.ToUpper(rest[:1]) + rest[1:]
}
