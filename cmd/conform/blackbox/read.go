package blackbox

import (
	"cmp"
	"encoding/json"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"mcplint/cmd/conform/input"
)

func (s *session) readDefinitions(facts *input.Facts) error {
	var reply struct {
		Commands, Agents []struct {
			Name, Description string
			Aliases           []string
			ArgumentHint      any
		}
	}
	if err := s.request("initialize", &reply); err != nil {
		return err
	}
	for _, command := range reply.Commands {
		for _, name := range append(command.Aliases, command.Name) {
			// The menu also offers a plugin's skill without its prefix.
			if strings.Contains(name, ":") || !strings.Contains(command.Name, ":") {
				facts.Add(input.SkillLoads, name)
			}
		}
		facts.Add(input.Description, command.Name, asWritten(command.Description))
		if command.ArgumentHint != nil && command.ArgumentHint != "" {
			facts.Add(input.SkillHint, command.Name)
		}
	}
	for _, agent := range reply.Agents {
		facts.Add(input.AgentLoads, agent.Name)
		facts.Add(input.Description, agent.Name, agent.Description)
	}
	return nil
}

// asWritten undoes what Claude Code does to a skill's description for its menu.
func asWritten(description string) string {
	return html.UnescapeString(strings.TrimSuffix(strings.TrimSuffix(description, " (project)"), " (user)"))
}

// readSettings makes the session reread its settings files, and records what it kept of each.
func (s *session) readSettings(facts *input.Facts) error {
	var reply struct {
		Sources []struct {
			Source   string
			Settings any
		}
	}
	err := s.request("get_settings", &reply)
	for _, source := range reply.Sources {
		scope := strings.NewReplacer("policySettings", "managed", "Settings", "").Replace(source.Source)
		if scope != "flag" {
			facts.Add(input.SettingsLoad, scope)
			addValues(facts, scope, "", source.Settings)
		}
	}
	return err
}

func addValues(facts *input.Facts, scope string, at jsontext.Pointer, value any) {
	facts.Add(input.ValueKept, scope, string(at))
	facts.Add(input.ValueIs, scope, string(at), input.JSON(value))
	switch value := value.(type) {
	case object:
		for key, member := range value {
			addValues(facts, scope, at.AppendToken(key), member)
		}
	case []any:
		for i, item := range value {
			addValues(facts, scope, at.AppendToken(strconv.Itoa(i)), item)
		}
	}
}

func readEvents(facts *input.Facts, events []event, calls []string) {
	outcomes := map[string]string{}
	for _, event := range events {
		switch {
		case event.Subtype == "init":
			readStart(facts, event)
		case event.Subtype == "hook_response":
			facts.Add(input.HookFires, event.Stdout)
		case event.Type == "result":
			for _, call := range event.Refused {
				outcomes[call.ToolUseID] = cmp.Or(outcomes[call.ToolUseID], input.Prompts)
			}
		case event.Type == "user":
			readDenials(outcomes, event.Message)
		}
	}
	for i, call := range calls {
		facts.Add(input.CallEnds, call, cmp.Or(outcomes[callID(i)], input.Runs))
	}
}

func readStart(facts *input.Facts, start event) {
	facts.Add(input.SessionMode, start.PermissionMode)
	for _, plugin := range start.Plugins {
		facts.Add(input.PluginLoads, plugin.Name)
	}
	for _, fault := range start.PluginErrors {
		name, _, _ := strings.Cut(fault.Plugin, "@")
		facts.Add(input.PluginFault, name)
	}
	for _, tool := range start.Tools {
		facts.Add(input.ToolOffered, tool)
	}
}

// readDenials recognises denials by their wording, because a session without a terminal also refuses every call that
// would prompt.
func readDenials(outcomes map[string]string, message json.RawMessage) {
	var results struct {
		Content []struct {
			ToolUseID string `json:"tool_use_id"`
			IsError   bool   `json:"is_error"`
			Content   json.RawMessage
		}
	}
	if json.Unmarshal(message, &results) != nil {
		return
	}
	for _, result := range results.Content {
		if result.IsError && slices.ContainsFunc(denials,
			func(words string) bool { return strings.Contains(string(result.Content), words) }) {
			outcomes[result.ToolUseID] = input.Denied
		}
	}
}

var denials = []string{
	"denied", "deny rule", "No such tool available", "hook error", "because onFailure", "failed schema validation",
}
