package schema

// The types of hook handler.
const (
	CommandHandler = "command"
	HTTPHandler    = "http"
	MCPToolHandler = "mcp_tool"
	PromptHandler  = "prompt"
	AgentHandler   = "agent"
)

// HandlerSince is the release that brought a type of handler.
func HandlerSince(handlerType string) Version {
	switch handlerType {
	case PromptHandler:
		return Version{2, 0, 30}
	case AgentHandler:
		return Version{2, 1, 0}
	case HTTPHandler:
		return Version{2, 1, 63}
	case MCPToolHandler:
		return Version{2, 1, 118}
	}
	return Version{}
}

// Hooks is the key "hooks" of settings and of front matter. How much a fault in it costs depends on the event
// and the release, so its losses here are only the least.
var Hooks = Field{
	Name: "hooks", Type: Object, Role: RoleHooks, Fields: eventFields, BadType: LosesKey,
	Doc: "Commands, requests and prompts that run at fixed points of a session, by event.",
}

// HooksFile is a plugin's hooks/hooks.json.
var HooksFile = Field{Type: Object, Fields: []Field{
	{Name: "description", Type: String, Doc: "Says what the plugin's hooks are for."},
	Hooks,
	{Name: "modules", Doc: "Code that the plugin loads to register its hooks."},
}}

// HookGroup is an item of an event's list.
var HookGroup = Field{Type: Object, BadType: LosesEntry, Fields: []Field{
	{
		Name: "matcher", Type: String, Role: RoleMatcher,
		Doc: `Says when the group runs: exact names joined by "|", or a JavaScript regular expression. ` +
			`Without it the group always runs.`,
	},
	{Name: "hooks", Type: Array, Required: true, Item: &HookHandler, Doc: "The handlers, which run in parallel."},
}}

// HookHandler is an item of a group's "hooks".
var HookHandler = Field{
	Type: Object, BadType: LosesEntry, Tag: "type",
	Fields: []Field{
		{
			Name: "type", Type: String, Required: true, Doc: "What kind of handler this is.",
			Values: []string{CommandHandler, HTTPHandler, MCPToolHandler, PromptHandler, AgentHandler},
		},
		{
			Name: "if", Type: String, Role: RolePermissionRule, Since: Version{2, 1, 85},
			Doc: "One permission rule that the tool call must match, such as Bash(git *). Only " +
				"events about a tool call take it.",
		},
		{
			Name: "timeout", Type: Number, Example: "30", Range: &Range{Above: true},
			Doc: "Seconds after which the handler is cancelled. On most events the default is 600, " +
				"for a prompt 30 and for an agent 60.",
		},
		{Name: "statusMessage", Type: String, Doc: "Text beside the spinner while the handler runs."},
		{Name: "once", Type: Boolean, Doc: "In a skill, removes the handler after its first run."},
	},
	Variants: []Variant{
		{Tags: []string{CommandHandler}, Fields: []Field{
			{
				Name: "command", Type: String, Required: true, Role: RoleShellCommand,
				Doc: "A line for /bin/sh, or with args a program. It gets the event as JSON on " +
					"standard input; exit status 2 blocks.",
			},
			{
				Name: "args", Type: Array, Item: &Field{Type: String}, Since: Version{2, 1, 139},
				Doc: "The program's arguments. With this key, even if it is empty, no shell is used.",
			},
			{Name: "shell", Type: String, Values: []string{"bash", "powershell"},
				Doc: "The family of shell that runs the command; on Unix, bash means /bin/sh."},
			{Name: "async", Type: Boolean, Doc: "Runs the command in the background, where it cannot block."},
			{Name: "asyncRewake", Type: Boolean,
				Doc: "Runs the command in the background, and wakes Claude if it exits with 2."},
			{Name: "rewakeMessage", Type: String, NonEmpty: true,
				Doc: "What Claude is told when asyncRewake wakes it."},
			{Name: "rewakeSummary", Type: String, NonEmpty: true,
				Doc: "What the user is shown when asyncRewake wakes Claude."},
			onFailure,
		}},
		{Tags: []string{HTTPHandler}, Fields: []Field{
			{Name: "url", Type: String, Example: `"http://localhost:8080/hook"`, Required: true,
				Doc: "The absolute URL that the event is posted to. Variables in it are not expanded."},
			{
				Name: "headers", Type: Object, Item: &Field{Type: String},
				Doc: "Headers of the request. Their values may use the variables that allowedEnvVars lists.",
			},
			{Name: "allowedEnvVars", Type: Array, Item: &Field{Type: String},
				Doc: "The variables that headers may use; any other becomes empty."},
			onFailure,
		}},
		{Tags: []string{MCPToolHandler}, Fields: []Field{
			{Name: "server", Type: String, Required: true, Role: RoleServerName,
				Doc: "The MCP server, which must already be connected."},
			{Name: "tool", Type: String, Required: true, Doc: "The tool to call, by the server's own name for it."},
			{Name: "input", Type: Object,
				Doc: "The tool's arguments. Strings may take values from the event, as in ${tool_input.file_path}."},
			{Name: "onFailure", Type: String, Values: failureModes, Since: HookOnFailure, BadType: LosesSilently,
				Doc: onFailureDoc},
		}},
		{Tags: []string{PromptHandler}, Fields: []Field{
			hookPrompt,
			hookModel,
			{Name: "continueOnBlock", Type: Boolean,
				Doc: "Tells Claude the reason for a refusal and lets the turn go on."},
		}},
		{Tags: []string{AgentHandler}, Fields: []Field{hookPrompt, hookModel}},
	},
}

const onFailureDoc = "Whether the action goes ahead when the handler fails or times out; by default it does."

var (
	failureModes = []string{"continue", "block"}
	onFailure    = Field{Name: "onFailure", Type: String, Values: failureModes, Since: HookOnFailure, Doc: onFailureDoc}
	hookPrompt   = Field{Name: "prompt", Type: String, Required: true,
		Doc: "What the model is to judge. $ARGUMENTS stands for the event as JSON."}
	hookModel = Field{Name: "model", Type: String, Role: RoleModel,
		Doc: "The model that judges; by default a fast one."}
)
