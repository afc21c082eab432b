package schema

// The releases that changed how Claude Code reads MCP servers.
var (
	// ServerAlwaysLoad brought the key alwaysLoad.
	ServerAlwaysLoad = Version{2, 1, 121}
	// WorkspaceServerReserved reserved the name workspace.
	WorkspaceServerReserved = Version{2, 1, 128}
	// ServerSkippedAlone made an invalid entry cost only itself, not its file.
	ServerSkippedAlone = Version{2, 1, 141}
	// ShortServerTimeoutIgnored ignores a timeout below a second, which was raised to a second before.
	ShortServerTimeoutIgnored = Version{2, 1, 162}
	// ServerApprovalNeedsTrust made the approvals of a project's shared settings wait until its folder is trusted.
	ServerApprovalNeedsTrust = Version{2, 1, 196}
	// ServerToolPolicies brought the key tools of a remote server.
	ServerToolPolicies = Version{2, 1, 191}
	// PreviewServerReserved reserved the name Claude Preview.
	PreviewServerReserved = Version{2, 1, 196}
	// BrowserServerReserved reserved the name Claude Browser.
	BrowserServerReserved = Version{2, 1, 205}
	// BuiltinServersReserved reserved the names claude-in-chrome and computer-use.
	BuiltinServersReserved = Version{2, 1, 161}
	// HearthbotReserved reserved the name hearthbot.
	HearthbotReserved = Version{2, 1, 239}
	// RemoteDevicesReserved reserved the name remote-devices.
	RemoteDevicesReserved = Version{2, 1, 242}
	// AnyCrossAppValue stopped checking that oauth.xaa is a boolean.
	AnyCrossAppValue = Version{2, 1, 352}
)
