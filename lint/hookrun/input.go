package hookrun

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

const toolInputKey, modeKey = "tool_input", "permission_mode"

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
		known[modeKey] = doc.String(mode.Str())
	}
	if call != nil {
		known["tool_name"], known[toolInputKey] = doc.String(call.Tool), call.input
		known["tool_response"] = s.response(call)
	}
	fields := event.Input()
	server := schema.FindInput(fields, "mcp_server")
	if server != nil && call != nil && schema.IsMCPTool(call.Tool) {
		name, _, _ := schema.SplitMCPTool(call.Tool)
		server.Sample = `{"name":` + doc.String(name) + `,"source":"project"}`
	}
	input := s.object(fields, known)
	for _, field := range s.overrides {
		if field.keys[0] != toolInputKey && schema.FindInput(fields, field.keys[0]) != nil {
			input = withValue(input, field.keys, field.value)
		}
	}
	return input
}

// object builds a JSON object of the fields that have a sample. Values in known replace the samples.
func (s *Scenario) object(fields []schema.InputField, known map[string]string) string {
	var members []string
	for _, field := range fields {
		if field.Sample != "" {
			members = append(members, doc.String(field.Name)+":"+cmp.Or(known[field.Name], s.sample(field)))
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

// chooseSample picks the tool or other subject of a sample event: the default one, or else the first that triggers a
// hook.
func (s *Scenario) chooseSample() (err error) {
	key := s.event.SubjectKey()
	if key == "" || s.overridden(key) != nil {
		return nil
	}
	usual, given := s.subject(), slices.Clip(s.overrides)
	candidates := slices.Concat([]string{usual}, s.event.Values)
	for _, handler := range s.declared(s.event.Name) {
		if s.event.IsAboutTools() {
			candidates = append(candidates, handler.Group.Matcher.Tools()...)
		}
		for name := range strings.SplitSeq(handler.Group.Matcher.Text, "|") {
			if ascii.IsName(name, "_-.:") {
				candidates = append(candidates, name)
			}
		}
	}
	for _, subject := range append(candidates, usual) {
		s.overrides = given
		if s.event.IsAboutTools() {
			s.call, err = s.newCall(subject, "{}")
		} else if subject != usual {
			s.overrides = append(s.overrides, s.subjectOverride(key, subject))
		}
		if err != nil || len(s.firings(s.event, s.call)) > 0 {
			break
		}
	}
	return err
}

func (s *Scenario) subjectOverride(key, subject string) override {
	if key == "file_path" {
		subject = filepath.Join(s.Session.Dir, subject)
	}
	return override{[]string{key}, doc.String(subject)}
}

// subject is what the event's matchers are compared with.
func (s *Scenario) subject() string {
	key := s.event.SubjectKey()
	subject := doc.ParseJSON(s.input(s.event, s.call, &workspace{})).Root.Get(key).Str()
	if key == "file_path" {
		return filepath.Base(subject)
	}
	return subject
}
