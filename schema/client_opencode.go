package schema

import "time"

// OpenCode is the agent opencode, as observed on 1.19.5.
var OpenCode = Client{
	ID: "opencode", Name: "opencode",
	Signs:     []string{"opencode.json", "opencode.jsonc", ".opencode"},
	Files:     []string{".opencode/opencode.jsonc", ".opencode/opencode.json", "opencode.jsonc", "opencode.json"},
	Misplaced: []string{".opencode.json", ".opencode/mcp.json"},
	UserFiles: []string{
		"${XDG_CONFIG_HOME:-~/.config}/opencode/opencode.jsonc", "${XDG_CONFIG_HOME:-~/.config}/opencode/opencode.json",
	},
	UserSubfolders: []string{"agent", "agents", "command", "commands", "plugin", "skill", "themes"},
	Syntax:         Syntax{Comments: true, TrailingCommas: true, NestedServers: true}, Halts: true,
	File: &Field{Type: Object, Fields: []Field{
		{Name: "mcp", Type: Object, Role: RoleServers, Item: &openCodeServer, Doc: serversDoc},
	}},
	Server: &openCodeServer, Spellings: []Spelling{{"env", "environment"}},
	Entries:      EntryRules{EnabledExcusesEntry: true, TimeoutBoundsStart: true, Merges: true},
	Variables:    CurlyVariables,
	StartTimeout: 30 * time.Second,
	Skills: SkillReader{
		Folders:     []string{".opencode/skills", ".opencode/skill", SharedSkillsFolder, claudeSkills},
		UserFolders: []string{".config/opencode/skills", ".opencode/skills", SharedSkillsFolder, claudeSkills},
		Nested:      true, Parser: QuotesColons,
		Fields: []Field{{Name: "name", Type: String, Required: true}, {Name: "description", Type: String}},
	},
}

var openCodeServer = Field{
	Type: Object, BadType: LosesFile, Doc: "An MCP server. {env:NAME} and {file:path} are replaced in it.",
	Fields: []Field{
		{Name: "type", Type: String, Required: true, Values: []string{"local", "remote"},
			Doc: "Whether it is a program or an address."},
		{Name: "enabled", Type: Boolean, Doc: enabledDoc},
		{Name: "disabled", BadType: LosesNothing, Type: Boolean, Doc: disabledDoc},
		{Name: "timeout", Example: "60000", Type: Number | Object, Range: &Range{Above: true, Integer: true},
			Doc: startDoc},
		{Name: "codemode"},
	},
	Variants: []Variant{
		{Tags: stdioTags, Fields: []Field{
			{Name: "command", Example: `["npx"]`, Type: Array, Required: true, Item: expandedText, Power: Runs,
				NonEmpty: true, BadValue: LosesEntry, Doc: "The program, and then its arguments."},
			{Name: "environment", Type: Object, Item: expandedText, Doc: envDoc},
			clientCwd,
		}},
		{Tags: remoteTags, Fields: []Field{
			clientURL, clientHeaders, {Name: "oauth", Type: Object | Boolean, OnlyFalse: true, Example: "false",
				Doc: "How to sign in, or false for no sign-in."},
		}},
	},
}
