package schema

// The releases that changed how settings are read. Those that brought a key stand in its row.
var (
	// ZeroCleanupRefused made cleanupPeriodDays: 0 drop the file.
	ZeroCleanupRefused = Version{2, 1, 89}
	// ManualMode added "manual" as a name for the default mode.
	ManualMode = Version{2, 1, 200}
	// LocalSettingsAtRoot made a session in a sub-folder read settings.local.json of the repository's root, except on
	// Windows.
	LocalSettingsAtRoot = Version{2, 1, 211}
	// ManagedFaultsContained stopped a bad value from dropping a managed file.
	ManagedFaultsContained = Version{2, 1, 166}
	// ManagedFailsClosed gave most restrictions of a managed file their Fallback. Those of the sandbox came one release
	// later.
	ManagedFailsClosed = Version{2, 1, 282}
	// MarketplaceOwners let "owner/*" stand for all of an owner's repositories in the managed lists of marketplaces.
	MarketplaceOwners = Version{2, 1, 223}
	// AnySchemaURL stopped a foreign $schema from dropping the file.
	AnySchemaURL = Version{2, 1, 174}
	// NullSwitches let null stand for "not set" in the switches that restrict something.
	NullSwitches = Version{2, 1, 282}
	// LoneServerName allowed a string for enabledMcpjsonServers and disabledMcpjsonServers.
	LoneServerName = Version{2, 1, 299}
	// BooleanAttribution allowed true and false for attribution.
	BooleanAttribution = Version{2, 1, 281}
	// ProjectBypassIgnored stopped project and local files from choosing bypassPermissions.
	ProjectBypassIgnored = Version{2, 1, 257}
	// ProjectFoldersFiltered stopped project and local files from moving folders such as HOME and TMPDIR.
	ProjectFoldersFiltered = Version{2, 1, 251}
	// ProjectEnvFiltered did the same for telemetry and the other sensitive variables.
	ProjectEnvFiltered = Version{2, 1, 282}
	// AnyCompactWindow lifted OldMaxCompactWindow.
	AnyCompactWindow = Version{2, 1, 327}
	// BooleanDeepLinks allowed true and false for disableDeepLinkRegistration.
	BooleanDeepLinks = Version{2, 1, 339}
	// ProjectTimeoutFloor stopped project and local files from shortening MCP_TIMEOUT.
	ProjectTimeoutFloor = Version{2, 1, 328}
)
