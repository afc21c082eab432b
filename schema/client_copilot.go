package schema

import "time"

// Copilot is GitHub's Copilot CLI, as observed on 1.0.102.
var Copilot = Client{
	ID: "copilot", Name: "Copilot CLI",
	Signs: []string{
		".github/copilot-instructions.md", ".github/mcp.json", ".github/skills", ".github/agents",
		copilotHookFiles, ".github/instructions", ".github/copilot",
	},
	Marketplace: ".github/plugin/marketplace.json",
	Files:       []string{ServersFileName, ".github/mcp.json"}, FirstFileOnly: true,
	UserFiles:    []string{"${COPILOT_HOME:-~/.copilot}/mcp-config.json"},
	ReadsPlugins: true,
	Syntax:       Syntax{BareMap: true, RefusesBOM: true},
	File: &Field{Type: Object, Fields: []Field{
		{Name: ServersKey, Type: Object, Role: RoleServers, Item: &copilotServer, Required: true, Doc: serversDoc},
	}},
	Server:    &copilotServer,
	Variables: BracedVariables | BareVariables, Tildes: []string{"cwd"},
	StartTimeout: time.Minute,
	Skills: SkillReader{
		Folders:     []string{".github/skills", SharedSkillsFolder, claudeSkills, ClaudeFolder + "/" + CommandsFolder},
		UserFolders: []string{".copilot/skills", SharedSkillsFolder},
		Nested:      true, Parser: StrictYAML, NameLimit: 64, DescriptionLimit: 1024, NameCharacters: "-_.: ",
		Fields: []Field{
			{Name: "name", Type: String, NonEmpty: true},
			{Name: "description", Type: String},
			{Name: "argument-hint", Type: String | Null},
			{Name: "allowed-tools", Type: String | Array},
			{Name: "user-invocable", Type: Boolean},
			{Name: "disable-model-invocation", Type: Boolean},
		},
	},
	OwnHooks: copilotHookFiles,
	Hooks: []HookReader{
		{Event: "PreToolUse", RefusesEmptyMatcher: true, NeedsHTTPS: true},
		{Event: "PermissionRequest", RefusesEmptyMatcher: true, NeedsHTTPS: true},
		{Event: "PostToolUse", RefusesEmptyMatcher: true}, {Event: "Notification", RefusesEmptyMatcher: true},
		{Event: "PreCompact", RefusesEmptyMatcher: true}, {Event: "SubagentStart", RefusesEmptyMatcher: true},
		{Event: "SessionStart", TakesPrompt: true},
		{Event: "SessionEnd"}, {Event: "UserPromptSubmit"}, {Event: "PostToolUseFailure"}, {Event: "Stop"},
		{Event: "SubagentStop"},
	},
}

// The folder may as well hold git's hooks.
const copilotHookFiles = copilotHooks + "/*.json"

var copilotServer = Field{
	Type: Object, BadType: LosesEntry, Doc: "An MCP server. $NAME and ${NAME} are expanded in its values.",
	Fields: []Field{
		{Name: "type", Type: String, Values: []string{"stdio", "local", "http", streamableHTTP, "sse"}, Doc: typeDoc},
		{Name: "tools", Type: Array, Item: &anyText, Doc: `The tools of the server that are offered; "*" is all.`},
		{Name: "timeout", Example: "60000", Type: Number, Range: &Range{Above: true, Integer: true},
			Doc: "How long one tool call may take, in milliseconds."},
		{Name: "disabled", Type: Boolean, Doc: disabledDoc},
		{Name: "deferTools"}, {Name: "filterMapping"}, {Name: "oidc"},
	},
	Variants: []Variant{
		{Tags: stdioTags, Fields: []Field{clientCommand, clientArgs, clientEnv, clientCwd}},
		{Tags: remoteTags, Fields: []Field{
			clientURL, clientHeaders,
			{Name: "oauthClientId", Doc: "The client that is registered with the authorization server."},
			{Name: "oauthPublicClient"}, {Name: "oauthGrantType"}, {Name: "oauth"}, {Name: "auth"},
		}},
	},
}
