package schema

import "time"

// Gemini is Google's Gemini CLI, as observed on 0.72.0.
var Gemini = Client{
	ID: "gemini", Name: "Gemini CLI",
	Signs: []string{"GEMINI.md", ".gemini/*.json", ".gemini/GEMINI.md", ".gemini/skills", ".gemini/commands"},
	Files: []string{".gemini/settings.json"}, Misplaced: []string{".gemini/mcp.json"},
	UserFiles: []string{"${GEMINI_CLI_HOME:-~}/.gemini/settings.json"},
	Syntax:    Syntax{Comments: true, RefusesBOM: true, RefusesEmpty: true}, Halts: true,
	File: &Field{Type: Object, Fields: []Field{
		{Name: ServersKey, Type: Object, Role: RoleServers, Item: &geminiServer, Doc: serversDoc},
	}},
	Server: &geminiServer, Spellings: []Spelling{{"url", "httpUrl"}},
	Entries:   EntryRules{PrefersURL: true, TimeoutBoundsStart: true, WithholdsSecrets: true},
	Variables: BracedVariables | BareVariables | EmptiedVariables,
	EnvFiles:  []string{".gemini/.env", ".env"},
	BarredVariables: []string{
		"NODE_OPTIONS", "NODE_CLI_FLAGS", "_FORCE_NODE_OPTIONS", "NODE_PATH", "ELECTRON_RUN_AS_NODE", "PYTHONPATH",
		"PYTHONSTARTUP", "RUBYOPT", "RUBYLIB", "PERL5OPT", "PERL5LIB", "PERL5DB", "LD_PRELOAD", "LD_AUDIT", "LD_DEBUG",
		"LD_PROFILE", "LD_LIBRARY_PATH", "DYLD_INSERT_LIBRARIES", "DYLD_FORCE_FLAT_NAMESPACE", "DYLD_LIBRARY_PATH",
		"DYLD_FRAMEWORK_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "DYLD_FALLBACK_FRAMEWORK_PATH", "BASH_ENV", "ENV",
		"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "CLASSPATH", "DOTNET_STARTUP_HOOKS", "CORECLR_PROFILER_PATH",
		"CORECLR_ENABLE_PROFILING",
	},
	StartTimeout: 10 * time.Minute,
	Skills: SkillReader{
		Folders:     []string{".gemini/skills", SharedSkillsFolder},
		UserFolders: []string{".gemini/skills", SharedSkillsFolder},
		Parser:      ReadsLines, Fields: []Field{{Name: "name", Required: true}, {Name: "description", Required: true}},
	},
}

// It warns of any departure from this table, and then tries the entry all the same.
var geminiServer = Field{
	Type: Object, BadType: LosesEntry, Doc: "An MCP server. $NAME and ${NAME} are expanded in all its values.",
	Fields: []Field{
		{Name: "type", Type: String, Values: []string{"stdio", "http", "sse"}, BadType: LosesNothing, Doc: typeDoc},
		{Name: "timeout", Example: "60000", Type: Number, BadType: LosesNothing, Range: &Range{Above: true},
			BadValue: LosesEntry, Doc: startDoc},
		{Name: "trust", Type: Boolean, BadType: LosesNothing, Power: Grants,
			Doc: "Runs the server's tools without asking."},
		{Name: "includeTools", Type: Array, BadType: LosesKey, Item: &anyText, Doc: includeDoc},
		{Name: "excludeTools", Type: Array, BadType: LosesNothing, Item: &anyText, Doc: excludeDoc},
		{Name: "description", Doc: "A note on the server, for the list of servers."},
		{Name: "extension"}, {Name: "tcp"},
	},
	Variants: []Variant{
		{Tags: stdioTags, Fields: []Field{
			clientCommand, clientCwd,
			{Name: "args", Type: Array | Null, BadType: LosesKey, Item: &looseText, Doc: argsDoc},
			{Name: "env", Type: Object | Null, BadType: LosesKey, Item: &strictText, Doc: envDoc},
		}},
		{Tags: remoteTags, Fields: []Field{
			clientURL,
			{Name: "httpUrl", Example: `"https://example.com/mcp"`, Type: String, Role: RoleExpanded,
				Doc: `The older form of a url with the type "http".`},
			{Name: "headers", Type: Object | Null, BadType: LosesKey, Item: &strictText, Doc: headersDoc},
			{Name: "oauth", Type: Object, BadType: LosesNothing, Doc: oauthDoc},
			{Name: "authProviderType", Doc: "Signs in with Google's credentials or a service account."},
			{Name: "targetAudience"}, {Name: "targetServiceAccount"},
		}},
	},
}

var (
	looseText  = Field{Type: String, BadType: LosesNothing, Role: RoleExpanded}
	strictText = Field{Type: String, BadType: LosesEntry, Role: RoleExpanded}
)
