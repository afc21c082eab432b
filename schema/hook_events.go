package schema

import "slices"

// Blocking says how a hook stops the action of its event. The zero value means that it cannot.
type Blocking uint8

// The ways to block.
const (
	BlocksOnExit2   Blocking = iota + 1
	BlocksOnJSON             // only by a decision in its output
	BlocksOnFailure          // by any exit status but 0
)

// ToolSubject is the Subject of the events that are about a tool call. Only they take "if".
const ToolSubject = "tool name"

// Event is how one hook event behaves. Its description and first release are in its Field.
type Event struct {
	Name string
	// Subject describes what a matcher is compared with. Without one, matchers are ignored.
	Subject string
	// Values are all the subjects there are, or with Open the ones that are known.
	Values []string
	// Refuses lists the types of handler that the event cannot run.
	Refuses  []string
	Blocking Blocking
	// LongestTimeout, if it is set, caps the timeout of any handler, in seconds.
	LongestTimeout int
	Open           bool
	// BarsOnly means that a list of names takes neither commas, spaces nor hyphens.
	BarsOnly bool
	// Guard means that a malformed hook takes its whole file with it.
	Guard bool
	// AtStart means that the event comes before Claude can change directory, and before servers are connected.
	AtStart bool
}

// FindEvent returns the event of that name, or nil.
func FindEvent(name string) *Event {
	for i := range events {
		if events[i].Name == name {
			return &events[i]
		}
	}
	return nil
}

// EventNames lists the events.
func EventNames() []string { return Names(eventFields) }

// Field is the event's key below "hooks".
func (e *Event) Field() *Field { return Find(eventFields, e.Name) }

// IsAboutTools reports whether the event's subject is the name of a tool.
func (e *Event) IsAboutTools() bool { return e.Subject == ToolSubject }

// ValuesFor is Values as the target release has them.
func (e *Event) ValuesFor(target *Target) []string {
	if e.Name == "SessionEnd" && !target.Has(SessionEndReasonRemoved) {
		return append(slices.Clone(e.Values), "bypass_permissions_disabled")
	}
	return e.Values
}

var (
	modelHandlers = []string{PromptHandler, AgentHandler}
	startHandlers = []string{HTTPHandler, PromptHandler, AgentHandler}
)

var events = [...]Event{
	{Name: "PreToolUse", Subject: ToolSubject, Blocking: BlocksOnExit2, Guard: true},
	{Name: "PermissionRequest", Subject: ToolSubject, Blocking: BlocksOnJSON, Guard: true},
	{Name: "PreSkillShellCommand", Subject: ToolSubject, Blocking: BlocksOnExit2, Guard: true},
	{Name: "PostToolUse", Subject: ToolSubject},
	{Name: "PostToolUseFailure", Subject: ToolSubject},
	{Name: "PermissionDenied", Subject: ToolSubject},
	{Name: "PostToolBatch", Blocking: BlocksOnExit2},
	{Name: "UserPromptSubmit", Blocking: BlocksOnExit2},
	{Name: "UserPromptExpansion", Subject: "skill or command name", Blocking: BlocksOnExit2},
	{
		Name: "SessionStart", Subject: "source", Refuses: startHandlers, AtStart: true,
		Values: []string{"startup", "resume", "clear", "compact", "fork"},
	},
	{Name: "Setup", Subject: "trigger", Refuses: startHandlers, AtStart: true, Values: []string{"init", "maintenance"}},
	{
		Name: "SessionEnd", Subject: "reason", LongestTimeout: 60, Refuses: modelHandlers,
		Values: []string{"clear", "resume", "logout", "prompt_input_exit", "other"},
	},
	{Name: "Stop", Blocking: BlocksOnExit2},
	{
		Name: "StopFailure", Subject: "kind of error", BarsOnly: true, Refuses: modelHandlers,
		Values: []string{
			"rate_limit", "overloaded", "authentication_failed", "oauth_org_not_allowed", "account_on_hold",
			"verification_required", "billing_error", "invalid_request", "model_not_found", "server_error",
			"max_output_tokens", "cloud_credential_error", "unknown",
		},
	},
	{Name: "Interrupt", Subject: "subject"},
	{Name: "SubagentStart", Subject: "agent type", Refuses: modelHandlers},
	{Name: "SubagentStop", Subject: "agent type", Blocking: BlocksOnExit2},
	{
		Name: "Notification", Subject: "notification type", Open: true, Refuses: modelHandlers,
		Values: []string{
			"permission_prompt", "idle_prompt", "auth_success", "elicitation_dialog", "elicitation_url_dialog",
			"elicitation_complete", "elicitation_response", "agent_needs_input", "agent_completed",
		},
	},
	{Name: "PreCompact", Subject: "trigger", Refuses: modelHandlers, Blocking: BlocksOnExit2,
		Values: []string{"manual", "auto"}},
	{Name: "PostCompact", Subject: "trigger", Refuses: modelHandlers, Values: []string{"manual", "auto"}},
	{Name: "PreModelSwitch", Subject: "id of the new model", Blocking: BlocksOnExit2},
	{Name: "PostModelSwitch", Subject: "id of the new model"},
	{Name: "TeammateIdle", Blocking: BlocksOnExit2},
	{Name: "TaskCreated", Blocking: BlocksOnExit2},
	{Name: "TaskCompleted", Blocking: BlocksOnExit2},
	{Name: "Elicitation", Subject: "MCP server name", Refuses: modelHandlers, Blocking: BlocksOnExit2},
	{Name: "ElicitationResult", Subject: "MCP server name", Refuses: modelHandlers, Blocking: BlocksOnExit2},
	{
		Name: "ConfigChange", Subject: "source", Refuses: modelHandlers, Blocking: BlocksOnExit2,
		Values: []string{"user_settings", "project_settings", "local_settings", "policy_settings", "skills"},
	},
	{Name: "WorktreeCreate", Refuses: modelHandlers, Blocking: BlocksOnFailure},
	{Name: "WorktreeRemove", Refuses: modelHandlers},
	{
		Name: "InstructionsLoaded", Subject: "load reason", Refuses: modelHandlers,
		Values: []string{"session_start", "nested_traversal", "path_glob_match", "include", "compact"},
	},
	{Name: "CwdChanged", Refuses: modelHandlers},
	{Name: "FileChanged", Subject: "file name", BarsOnly: true, Refuses: modelHandlers},
	{Name: "DirectoryAdded", Subject: "source", Refuses: modelHandlers,
		Values: []string{"slash_command", "register_repo_root"}},
	{Name: "MessageDisplay", Refuses: modelHandlers},
}

var eventFields = []Field{
	{Name: "PreToolUse", Type: Array, Item: &HookGroup, Since: Version{1, 0, 38},
		Doc: "Runs before a tool call, and can block it, allow it or change its input."},
	{Name: "PermissionRequest", Type: Array, Item: &HookGroup, Since: Version{2, 0, 45},
		Doc: "Runs when a call is about to ask for permission, and can answer in place of the user."},
	{Name: "PreSkillShellCommand", Type: Array, Item: &HookGroup, Since: Version{2, 1, 332},
		Doc: "Runs before a command that a skill injects, and can block it."},
	{Name: "PostToolUse", Type: Array, Item: &HookGroup, Since: Version{1, 0, 38},
		Doc: "Runs after a tool call that succeeded."},
	{Name: "PostToolUseFailure", Type: Array, Item: &HookGroup, Doc: "Runs after a tool call that failed."},
	{Name: "PermissionDenied", Type: Array, Item: &HookGroup, Since: Version{2, 1, 89},
		Doc: "Runs after auto mode has refused a tool call."},
	{Name: "PostToolBatch", Type: Array, Item: &HookGroup,
		Doc: "Runs once all parallel tool calls have ended, before the model is asked again."},
	{Name: "UserPromptSubmit", Type: Array, Item: &HookGroup, Since: Version{1, 0, 54},
		Doc: "Runs on each prompt before the model sees it, and can block it or add context."},
	{Name: "UserPromptExpansion", Type: Array, Item: &HookGroup,
		Doc: "Runs when a typed skill or command turns into its prompt, and can block it."},
	{Name: "SessionStart", Type: Array, Item: &HookGroup, Since: Version{1, 0, 62},
		Doc: "Runs when a session begins or resumes; its output becomes context."},
	{Name: "Setup", Type: Array, Item: &HookGroup, Since: Version{2, 1, 10},
		Doc: "Runs when Claude Code is started to initialise or maintain a repository."},
	{Name: "SessionEnd", Type: Array, Item: &HookGroup, Since: Version{1, 0, 85},
		Doc: "Runs when a session ends, with little time to finish."},
	{Name: "Stop", Type: Array, Item: &HookGroup, Since: Version{1, 0, 38},
		Doc: "Runs when Claude is about to end its turn, and can make it go on."},
	{Name: "StopFailure", Type: Array, Item: &HookGroup, Since: Version{2, 1, 78},
		Doc: "Runs when an API error ends the turn."},
	{Name: "Interrupt", Type: Array, Item: &HookGroup, Since: Version{2, 1, 335},
		Doc: "Runs when a turn is interrupted."},
	{Name: "SubagentStart", Type: Array, Item: &HookGroup, Since: Version{2, 0, 43},
		Doc: "Runs when a subagent starts."},
	{Name: "SubagentStop", Type: Array, Item: &HookGroup, Since: Version{1, 0, 41},
		Doc: "Runs when a subagent is about to finish, and can make it go on."},
	{Name: "Notification", Type: Array, Item: &HookGroup, Since: Version{1, 0, 38},
		Doc: "Runs when Claude Code notifies the user."},
	{Name: "PreCompact", Type: Array, Item: &HookGroup, Since: Version{1, 0, 48},
		Doc: "Runs before the conversation is compacted, and can prevent it."},
	{Name: "PostCompact", Type: Array, Item: &HookGroup, Since: Version{2, 1, 76},
		Doc: "Runs after the conversation has been compacted."},
	{Name: "PreModelSwitch", Type: Array, Item: &HookGroup, Since: Version{2, 1, 251},
		Doc: "Runs before the model changes, and can prevent it."},
	{Name: "PostModelSwitch", Type: Array, Item: &HookGroup, Since: Version{2, 1, 251},
		Doc: "Runs after the model has changed."},
	{Name: "TeammateIdle", Type: Array, Item: &HookGroup, Since: Version{2, 1, 33},
		Doc: "Runs when a member of an agent team is about to go idle, and can keep it working."},
	{Name: "TaskCreated", Type: Array, Item: &HookGroup, Since: Version{2, 1, 84},
		Doc: "Runs when a task is being created, and can refuse it."},
	{Name: "TaskCompleted", Type: Array, Item: &HookGroup, Since: Version{2, 1, 33},
		Doc: "Runs when a task is being marked as done, and can refuse that."},
	{Name: "Elicitation", Type: Array, Item: &HookGroup, Since: Version{2, 1, 76},
		Doc: "Runs when an MCP server asks the user for input, and can answer or decline."},
	{Name: "ElicitationResult", Type: Array, Item: &HookGroup, Since: Version{2, 1, 76},
		Doc: "Runs on the user's answer before it goes back to the MCP server."},
	{Name: "ConfigChange", Type: Array, Item: &HookGroup, Since: Version{2, 1, 49},
		Doc: "Runs when settings or skills change during a session, and can reject the change."},
	{Name: "WorktreeCreate", Type: Array, Item: &HookGroup, Since: Version{2, 1, 50},
		Doc: "Makes a worktree in place of git, and prints its path."},
	{Name: "WorktreeRemove", Type: Array, Item: &HookGroup, Since: Version{2, 1, 50},
		Doc: "Runs when a worktree is removed."},
	{Name: "InstructionsLoaded", Type: Array, Item: &HookGroup, Since: Version{2, 1, 69},
		Doc: "Runs when a memory file or a rule enters the context."},
	{Name: "CwdChanged", Type: Array, Item: &HookGroup, Since: Version{2, 1, 83},
		Doc: "Runs when the working directory changes."},
	{Name: "FileChanged", Type: Array, Item: &HookGroup, Since: Version{2, 1, 83},
		Doc: "Runs when a file that the matcher names changes on disk."},
	{Name: "DirectoryAdded", Type: Array, Item: &HookGroup, Since: Version{2, 1, 219},
		Doc: "Runs when a working directory is added to the session."},
	{Name: "MessageDisplay", Type: Array, Item: &HookGroup, Since: Version{2, 1, 152},
		Doc: "Runs as Claude's text is shown, and can change what is displayed."},
}
