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
	// DesktopServersReserved reserved the names Claude Preview and Claude Browser.
	DesktopServersReserved = Version{2, 1, 205}
	// BuiltinServersReserved reserved the names claude-in-chrome, computer-use and hearthbot, which 2.1.150 loads.
	BuiltinServersReserved = Version{2, 1, 240}
	// RemoteDevicesReserved reserved the name remote-devices, which 2.1.240 loads.
	RemoteDevicesReserved = Version{2, 1, 300}
)
