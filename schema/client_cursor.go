package schema

import "time"

// Cursor is the editor Cursor, as its documentation describes it.
var Cursor = Client{
	ID: "cursor", Name: "Cursor", Unverified: true,
	Signs: []string{".cursor", ".cursorrules"},
	Files: []string{".cursor/mcp.json"}, UserFiles: []string{"~/.cursor/mcp.json"},
	Syntax: Syntax{Comments: true, TrailingCommas: true}, // it may well take them
	File: &Field{Type: Object, Fields: []Field{
		{Name: ServersKey, Type: Object, Role: RoleServers, Item: &cursorServer, Required: true, Doc: serversDoc},
	}},
	Server:       &cursorServer,
	Variables:    EditorVariables,
	StartTimeout: time.Minute,
	Skills: SkillReader{
		Folders:     []string{".cursor/skills", SharedSkillsFolder, claudeSkills, ".codex/skills"},
		UserFolders: []string{".cursor/skills", SharedSkillsFolder, claudeSkills, ".codex/skills"},
		Nested:      true, Parser: ReadsLines, Fields: []Field{{Name: "description", Required: true}},
	},
}

var cursorServer = Field{
	Type: Object, BadType: LosesEntry, Doc: "An MCP server. ${env:NAME} and ${workspaceFolder} are expanded in it.",
	Fields: []Field{{Name: "type", Type: String, Values: []string{"stdio", "http", "sse"}, BadType: LosesNothing,
		Doc: typeDoc}},
	Variants: []Variant{
		{Tags: stdioTags, Fields: []Field{clientCommand, clientArgs, clientEnv, clientEnvFile}},
		{Tags: remoteTags, Fields: []Field{clientURL, clientHeaders, {Name: "auth", Doc: oauthDoc}}},
	},
}
