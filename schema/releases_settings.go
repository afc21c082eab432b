package schema

// Changes to settings. Where only a bracket is known, the release is the first one seen to have the change.
var (
	// ZeroCleanupRefused made cleanupPeriodDays: 0 drop the file.
	ZeroCleanupRefused = Version{2, 1, 89}
	// ManualMode added "manual" as a name for the default mode.
	ManualMode = Version{2, 1, 200}
	// LocalSettingsAtRoot made a session in a sub-folder read settings.local.json of the repository's root, except on Windows.
	LocalSettingsAtRoot = Version{2, 1, 211}
	// AnySchemaURL stopped a foreign $schema from dropping the file.
	AnySchemaURL = Version{2, 1, 240}
	// BadEntriesSkipped made a bad marketplace, or a bad entry of a list of servers, cost only itself.
	BadEntriesSkipped = Version{2, 1, 240}
	// NullSwitches let null stand for "not set" in the switches that restrict something.
	NullSwitches = Version{2, 1, 300}
	// LoneServerName allowed a string for enabledMcpjsonServers and disabledMcpjsonServers.
	LoneServerName = Version{2, 1, 300}
	// BooleanAttribution allowed true and false for attribution.
	BooleanAttribution = Version{2, 1, 300}
	// ProjectBypassIgnored stopped project and local files from choosing bypassPermissions.
	ProjectBypassIgnored = Version{2, 1, 300}
	// ProjectEnvFiltered stopped project and local files from setting telemetry, folders and other sensitive variables.
	ProjectEnvFiltered = Version{2, 1, 300}
	// BooleanDeepLinks allowed true and false for disableDeepLinkRegistration.
	BooleanDeepLinks = Version{2, 1, 358}
	// ProjectTimeoutFloor stopped project and local files from shortening MCP_TIMEOUT.
	ProjectTimeoutFloor = Version{2, 1, 358}
)
