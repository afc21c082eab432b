package schema

import "time"

// VSCode is Visual Studio Code, as observed on 1.114.0.
var VSCode = Client{
	ID: "vscode", Name: "VS Code",
	Signs: []string{".vscode/mcp.json"},
	Files: []string{".vscode/mcp.json"}, Misplaced: []string{".vscode/settings.json"},
	UserFiles: []string{
		"~/Library/Application Support/Code/User/mcp.json", "${APPDATA:-~/AppData/Roaming}/Code/User/mcp.json",
		"${XDG_CONFIG_HOME:-~/.config}/Code/User/mcp.json",
	},
	Syntax: Syntax{Comments: true, TrailingCommas: true},
	File: &Field{Type: Object, Fields: []Field{
		{Name: "servers", Type: Object, Role: RoleServers, Item: &vsCodeServer, Required: true, Doc: serversDoc},
		{Name: "inputs", Type: Array,
			Doc: "The values that the user is asked for, each with the id that ${input:id} names."},
	}},
	Server:    &vsCodeServer,
	Variables: EditorVariables, Tildes: []string{"command", "args", "cwd"},
	SocketSchemes: []string{"unix", "pipe"},
	StartTimeout:  time.Minute,
	Skills: SkillReader{
		Folders:     []string{".github/skills", SharedSkillsFolder, claudeSkills},
		UserFolders: []string{".copilot/skills", SharedSkillsFolder, claudeSkills},
	},
}

var vsCodeServer = Field{
	Type: Object, BadType: LosesEntry,
	Doc: "An MCP server. ${env:NAME}, ${input:id} and ${workspaceFolder} are expanded in it.",
	Fields: []Field{
		{Name: "type", Type: String, Values: []string{"stdio", "http", "sse"}, BadType: LosesNothing, Doc: typeDoc},
		{Name: "dev", Doc: "Watches and debugs a server that is being developed."},
		{Name: "gallery"}, {Name: "version"},
	},
	Variants: []Variant{
		{Tags: stdioTags, Fields: []Field{
			clientCommand, clientArgs, clientCwd, clientEnvFile,
			{Name: "env", Type: Object, BadType: LosesKey, Item: &Field{Role: RoleExpanded}, Doc: envDoc},
			{Name: "sandboxEnabled", Doc: "Starts the server in a sandbox."},
		}},
		{Tags: remoteTags, Fields: []Field{
			clientURL, {Name: "headers", Type: Object, BadType: LosesKey, Item: &looseText, Doc: headersDoc},
			{Name: "oauth", Type: Object, BadType: LosesNothing, Doc: oauthDoc},
		}},
	},
}
