package schema

// The variables that only hooks get.
const (
	// EnvFileVariable names the file in which a hook can export variables for the session.
	EnvFileVariable = "CLAUDE_ENV_FILE"
	// PluginOptionPrefix starts the variable of each option of a plugin that the user has set.
	PluginOptionPrefix = "CLAUDE_PLUGIN_OPTION_"
)

// DefaultTimeout is how many seconds a command or a request gets that has no timeout of its own.
func (e *Event) DefaultTimeout() float64 {
	switch e.Name {
	case "UserPromptSubmit":
		return 30
	case "MessageDisplay":
		return 10
	case "SessionEnd":
		return 1.5
	}
	return 600
}

// HasEnvFile reports whether the event's hooks get EnvFileVariable.
func (e *Event) HasEnvFile() bool {
	return e.AtStart || e.Name == "CwdChanged" || e.Name == "FileChanged"
}

// SubjectKey is the key of the event's input that matchers are compared with, or "". Of a path only the name counts.
func (e *Event) SubjectKey() string {
	for _, key := range [...]string{
		"tool_name", "command_name", "to_model", "mcp_server_name", "notification_type", "load_reason", "trigger",
		"source",
		"reason", "error", "file_path", "agent_type",
	} {
		if field := FindInput(e.contract().input, key); e.Subject != "" && field != nil && field.Sample != "" {
			return key
		}
	}
	return ""
}
