package schema

import (
	"slices"
	"strings"
)

// Settings describes a settings file. The inside of the key with RoleHooks is described by Hooks.
var Settings = Field{Type: Object, Doc: "Settings of Claude Code.", Fields: settingKeys}

// personal are the scopes that a repository cannot write to.
const personal = Managed | Flag | User

var (
	anyString    = Field{Type: String}
	savedEfforts = []string{"low", "medium", "high", "xhigh"}
)

// SchemaURL is the only value of $schema that releases before AnySchemaURL accept.
const SchemaURL = "https://json.schemastore.org/claude-code-settings.json"

// OldMaxCompactWindow is the largest autoCompactWindow before AnyCompactWindow.
const OldMaxCompactWindow = 1_000_000

// NoAttribution is the value of attribution that leaves the credit out in every release.
const NoAttribution = `{"commit": "", "pr": ""}`

// FindSetting follows keys through the table of settings, and returns nil for an unknown one.
func FindSetting(keys ...string) *Field {
	field := &Settings
	for _, key := range keys {
		if field.Role == RoleHooks {
			field = &Hooks
		}
		field = field.Child(key, "")
		if field == nil {
			break
		}
	}
	return field
}

// SettingPaths lists the dotted names of all keys, but for those within lists and maps.
func SettingPaths() []string { return appendPaths(nil, settingKeys, "") }

func appendPaths(paths []string, fields []Field, prefix string) []string {
	for i := range fields {
		path := prefix + fields[i].Name
		paths = appendPaths(append(paths, path), fields[i].Fields, path+".")
	}
	return paths
}

// IsUnpublishedSetting reports whether Claude Code knows a top-level key that it does not publish.
// Such a key may change without notice, so its value is not judged.
func IsUnpublishedSetting(key string) bool {
	switch key {
	case "additionalDirectoryConfigRoots", "autoCompactOfferAnswer", "autoCompactRaisedForLoad", "breakReminder",
		"clawdFileProgressEnabled", "disableLocalMcpServers", "doneMeansMerged", "fiveHourStopPercent",
		"keepAwakeWhileWorking", "modelCatalogPublicKey", "modelCatalogUrl", "modelProposedGoals", "policyHelpers",
		"precomputeArmTokens", "quietHours", "remoteControl", "remoteMessageReceipts", "remoteTools",
		"responseComparisonEnabled", "sessionTitleUpdatesEnabled", "skipWorkflowUsageWarning", "totalTokensReminder",
		"totalTokensReminderAfterUserTurn", "totalTokensReminderBudget":
		return true
	}
	return false
}

// TakesNull reports whether null leaves a top-level key unset in the newest release. For any other key it is a wrong type.
func TakesNull(key string) bool {
	switch key {
	case "allowManagedHooksOnly", "allowManagedMcpServersOnly", "allowManagedPermissionRulesOnly", "allowedMarketplaces",
		"autoContinueAtUsageLimit", "autoUploadSessions", "blockedMarketplaces", "channelsEnabled", "disableAgentView",
		"disableArtifact", "disableAutoMode", "disableBundledSkills", "disableClaudeAiConnectors",
		"disableCommandPluginSources", "disableDeepLinkRegistration", "disableRemoteControl", "disableSideloadFlags",
		"disableSkillShellExecution", "disableWindowsBashCommandSplit", "disableWorkflows", ApproveAllKey,
		"enableArtifact", "enableWorkflows", "enforceAvailableModels", "fastModePerSessionOptIn", "feedbackDrafts",
		"fileCheckpointingEnabled", "isolatePeerMachines", "remoteControlAtStartup", "skipAutoPermissionPrompt",
		"skipDangerousModePermissionPrompt", "skipWebFetchPreflight", "strictKnownMarketplaces", "syncClaudeAiPlugins",
		"syncClaudeAiSkills", "useAutoModeDuringPlan":
		return true
	}
	return false
}

// NullSince is the release from which a key that TakesNull does so.
func NullSince(key string) Version {
	switch key {
	case "allowedMarketplaces", "blockedMarketplaces", "strictKnownMarketplaces":
		return Version{2, 1, 277}
	case "fileCheckpointingEnabled":
		return Version{2, 1, 331}
	}
	return NullSwitches
}

// SparesFileSince is the release before which a fault below a top-level key dropped the file, though its row says less.
func SparesFileSince(key string) Version {
	switch key {
	case AllowedServersKey, DeniedServersKey:
		return Version{2, 1, 154}
	case "forceLoginMethod":
		return Version{2, 1, 162}
	case "extraKnownMarketplaces":
		return Version{2, 1, 224}
	case "crossSessionInbound":
		return Version{2, 1, 225}
	case "policyHelper":
		return Version{2, 1, 232}
	case "spinnerTipsOverride":
		return Version{2, 1, 247}
	case "subagentStatusLine":
		return Version{2, 1, 323}
	}
	return Version{}
}

// SettingAlias is the other name of a top-level key, which counts only in a file without the key itself.
func SettingAlias(key string) string {
	switch key {
	case "extraKnownMarketplaces":
		return "additionalMarketplaces"
	case "strictKnownMarketplaces":
		return "allowedMarketplaces"
	}
	return ""
}

// IsTheme reports whether a text names a built-in theme or a custom one.
func IsTheme(name string) bool {
	return slices.Contains(FindSetting("theme").Values, name) || strings.HasPrefix(name, "custom:")
}

// IgnorePatterns is a former key, whose paths are now written as deny rules for Read.
const IgnorePatterns = "ignorePatterns"

// FormerSetting gives the keys of the list that took over from a key of early releases or of the command line.
func FormerSetting(key string) []string {
	switch key {
	case "allowedTools":
		return []string{"permissions", "allow"}
	case "disallowedTools", IgnorePatterns:
		return []string{"permissions", "deny"}
	}
	return nil
}

// HasNoEffect reports whether a deprecated key has stopped working.
func HasNoEffect(field *Field) bool {
	return field.Deprecated && field.Replacement == "" && field.Name != "subagentStatusLine"
}

// Merge is the way in which the values of one key in several files become one.
type Merge uint8

// The ways to merge.
const (
	// MergeByType joins lists, merges objects key by key, and takes any other value from the strongest file.
	MergeByType Merge = iota
	// MergeWhole takes even a list or an object from the strongest file alone.
	MergeWhole
	// MergeUnlessManaged is MergeByType, but a managed value stands alone.
	MergeUnlessManaged
	// MergeStrictest takes the strictest value of any file.
	MergeStrictest
)

// SettingMerge says how a key is merged. With MergeStrictest it also lists the values that restrict, strictest first.
func SettingMerge(keys ...string) (Merge, []string) {
	if len(keys) == 2 && (keys[0] == "env" || keys[0] == "extraKnownMarketplaces") {
		return MergeWhole, nil
	}
	switch strings.Join(keys, ".") {
	case "fallbackModel", "spellcheck", "modelPicker", "vimInsertModeRemaps":
		return MergeWhole, nil
	case "availableModels":
		return MergeUnlessManaged, nil
	case "disableClaudeAiConnectors", "disableRemoteControl", "disableArtifact", "isolatePeerMachines",
		"permissions.blockReadsOutsideWorkingDirectories", "permissions.blockWritesOutsideWorkingDirectories":
		return MergeStrictest, []string{"true"}
	case "enableArtifact", "syncClaudeAiSkills", "syncClaudeAiPlugins", "useAutoModeDuringPlan":
		return MergeStrictest, []string{"false"}
	case "maxEffortLevel":
		return MergeStrictest, savedEfforts
	}
	return MergeByType, nil
}
