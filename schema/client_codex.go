package schema

import "time"

// Codex is OpenAI's agent, as observed on 0.177.4.
var Codex = Client{
	ID: "codex", Name: "Codex",
	Signs: []string{".codex/*"}, // its sandbox leaves an empty file of that name
	Files: []string{".codex/config.toml"}, Misplaced: []string{".codex/mcp.json", ".codex/config.json"},
	UserFiles:    []string{"${CODEX_HOME:-~/.codex}/config.toml"},
	ReadsPlugins: true, Marketplace: ".agents/plugins/marketplace.json",
	Syntax: Syntax{TOML: true}, Halts: true,
	File: &Field{Type: Object, Fields: []Field{
		{Name: "mcp_servers", Type: Object, Role: RoleServers, Item: &codexServer, Doc: serversDoc},
	}},
	Server: &codexServer,
	Spellings: []Spelling{
		{"headers", "http_headers"}, {"timeout", "startup_timeout_sec"}, {"timeout", "startup_timeout_ms"},
		{"includeTools", "enabled_tools"}, {"excludeTools", "disabled_tools"},
	},
	Entries: EntryRules{RefusesMixedKeys: true, TimeoutBoundsStart: true, Merges: true}, NameCharacters: "_:@/.-",
	Inherits: []string{
		"HOME", "LOGNAME", "PATH", "SHELL", "USER", "LANG", "LC_ALL", "TERM", "TMPDIR", "TZ",
		"USERPROFILE", "USERNAME", "PATHEXT", "SYSTEMDRIVE", "SYSTEMROOT", "TEMP", "APPDATA", "LOCALAPPDATA", "COMSPEC",
	},
	StartTimeout: 30 * time.Second,
	Skills: SkillReader{
		Folders:     []string{".codex/skills", SharedSkillsFolder},
		UserFolders: []string{".codex/skills", SharedSkillsFolder},
		Nested:      true, Parser: QuotesValues, RefusesBOM: true, NameLimit: 64,
		Fields: []Field{
			{Name: "name", Type: String | Number | Boolean | Null},
			{Name: "description", Type: String | Number | Boolean, Required: true, NonEmpty: true},
			{Name: "metadata", Type: Object | Null},
		},
	},
}

var codexServer = Field{
	Type: Object, BadType: LosesFile, Doc: "An MCP server. Codex expands no variable in it.",
	Fields: []Field{
		{Name: "enabled", Type: Boolean, Doc: enabledDoc},
		{Name: "required", Type: Boolean, Doc: "Makes a session fail if the server does not start."},
		{Name: "startup_timeout_sec", Example: "60", Type: Number, Range: &Range{},
			Doc: "How long the start may take, in seconds."},
		{Name: "startup_timeout_ms", Example: "60000", Type: Number, Range: &Range{Integer: true},
			Doc: "How long the start may take, in milliseconds."},
		{Name: "tool_timeout_sec", Example: "60", Type: Number, Range: &Range{},
			Doc: "How long one tool call may take, in seconds."},
		{Name: "enabled_tools", Type: Array, Item: &anyText, Doc: includeDoc},
		{Name: "disabled_tools", Type: Array, Item: &anyText, Doc: excludeDoc},
		{Name: "default_tools_approval_mode", Type: String, Values: []string{"auto", "prompt", "writes", "approve"},
			Power: Grants, Doc: "Whether the server's tools need approval."},
		{Name: "tools", Type: Object, Item: &Field{Type: Object}, Power: Grants,
			Doc: "The approval of single tools, each under its name."},
		{Name: "supports_parallel_tool_calls", Type: Boolean, Doc: "Lets the server's tools run at the same time."},
		{Name: "scopes", Type: Array, Item: &anyText, Doc: "The OAuth scopes to ask for."},
		{Name: "name", Type: String}, {Name: "environment_id"}, {Name: "omit_tools_from"}, {Name: "startup_readiness"},
		{Name: "tool_input_schema_max_bytes"},
	},
	Variants: []Variant{
		{Tags: stdioTags, Fields: []Field{
			clientCommand, clientArgs, clientEnv, clientCwd,
			{Name: PassedEnvKey, Type: Array, Item: &Field{Type: String | Object, Role: RoleEnvName},
				Doc: "The names of the variables that the program gets from Codex's own environment."},
		}},
		{Tags: remoteTags, Fields: []Field{
			clientURL,
			{Name: "http_headers", Type: Object, Item: &anyText, Doc: headersDoc},
			{Name: HeaderEnvKey, Type: Object, Item: &Field{Type: String, Role: RoleEnvName},
				Doc: "Headers whose values come from variables, each given by its bare name."},
			{Name: BearerEnvKey, Type: String, Role: RoleEnvName,
				Doc: "The bare name of the variable that holds the bearer token."},
			{Name: "http_headers_helper", Power: Runs, Doc: "A command that prints more headers."},
			{Name: "oauth", Type: Object, Doc: oauthDoc},
			{Name: "oauth_resource", Type: String, Doc: "The resource to name when signing in."},
			{Name: "auth", Type: String}, {Name: "http_headers_helper_env_vars"},
		}},
		{Fields: []Field{{Name: "bearer_token"}}}, // no transport takes a token by value
	},
}
