package schema

// The GitHub actions that run Claude Code, as of August 2026. The first adds servers of its own to a run that a
// comment starts.
const (
	Action     = "anthropics/claude-code-action"
	BaseAction = "anthropics/claude-code-base-action"
)

// OldActionInput is an input of the actions' beta that version 1 no longer has.
type OldActionInput struct{ Name, Instead string }

// OldActionInputs lists them.
var OldActionInputs = [...]OldActionInput{
	{"allowed_tools", "--allowedTools in claude_args"},
	{"anthropic_model", "--model in claude_args"},
	{"append_system_prompt", "--append-system-prompt in claude_args"},
	{"claude_env", "env in settings"},
	{"custom_instructions", "--append-system-prompt in claude_args"},
	{"direct_prompt", "prompt"},
	{"disallowed_tools", "--disallowedTools in claude_args"},
	{"fallback_model", "--fallback-model in claude_args"},
	{"max_turns", "--max-turns in claude_args"},
	{"mcp_config", "--mcp-config in claude_args"},
	{"model", "--model in claude_args"},
	{"override_prompt", "prompt"},
	{"system_prompt", "--system-prompt in claude_args"},
	{"timeout_minutes", "the job's timeout-minutes"},
}
