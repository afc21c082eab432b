package schema

// State describes the keys of ~/.claude.json that people write by hand. The rest is the program's own.
var State = Field{Type: Object, BadType: LosesSilently, Doc: "The state of Claude Code, with the user's servers.",
	Fields: []Field{
		{Name: ServersKey, Type: Object, Role: RoleServers, Doc: "The user's servers, for every project."},
		{Name: "projects", Type: Object, Doc: "The state of each project, by its folder.",
			Item: &Field{Type: Object, Fields: []Field{
				{Name: ServersKey, Type: Object, Role: RoleServers, Doc: "The user's servers for this project alone."},
				{Name: DisabledServersKey, Type: Array, Item: &Field{Type: String, Role: RoleServerName},
					Doc: "Servers that are turned off in this project."},
				{Name: "hasTrustDialogAccepted", Type: Boolean, Doc: "Whether the user trusts this folder."},
			}}},
		{Name: "autoConnectIde", Type: Boolean, Scopes: Global,
			Doc: "Connects to a running IDE from an outside terminal."},
		{Name: "autoInstallIdeExtension", Type: Boolean, Scopes: Global,
			Doc: "Installs the extension when run in an IDE's terminal."},
		{Name: "diffTool", Type: String, Values: []string{"auto", "terminal"}, Scopes: Global,
			Doc: "Where proposed changes are shown."},
		{Name: "externalEditorContext", Type: Boolean, Scopes: Global,
			Doc: "Puts Claude's last answer into the outside editor."},
		{Name: "leftArrowOpensAgents", Type: Boolean, Scopes: Global,
			Doc: "Opens the list of agents with the left arrow key."},
		{Name: "permissionExplainerEnabled", Type: Boolean, Scopes: Global,
			Doc: "Offers an explanation of the command in a permission prompt."},
		{Name: "teammateDefaultModel", Type: String, NoEffect: true, Deprecated: true, Scopes: Global,
			Doc: "Chose the model of an agent team's members."},
	}}

// HistoryKey holds the past prompts of a project, which can make up nearly all of ~/.claude.json.
const HistoryKey = "history"

// IsDeadInState reports whether a top-level key of settings is known to do nothing in ~/.claude.json.
func IsDeadInState(key string) bool { return key == "permissions" || key == "hooks" || key == "model" }
