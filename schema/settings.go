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
	anyString    = &Field{Type: String}
	savedEfforts = []string{"low", "medium", "high", "xhigh"}
	onWins       = []string{"true"}
	offWins      = []string{"false"}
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

// SettingsCalled lists the places, among those of SettingPaths, whose last key is that name.
func SettingsCalled(name string) [][]string { return placesCalled(name, settingKeys) }

func placesCalled(name string, fields []Field) (places [][]string) {
	for i := range fields {
		if fields[i].Name == name {
			places = append(places, []string{name})
		}
		for _, keys := range placesCalled(name, fields[i].Fields) {
			places = append(places, append([]string{fields[i].Name}, keys...))
		}
	}
	return places
}

// UnpublishedSettings are top-level keys that Claude Code knows but does not publish. They have no rows, because they
// may change without notice.
var UnpublishedSettings = []string{
	"additionalDirectoryConfigRoots", "autoCompactOfferAnswer", "autoCompactRaisedForLoad", "breakReminder",
	"clawdFileProgressEnabled", "disableLocalMcpServers", "doneMeansMerged", "fiveHourStopPercent",
	"keepAwakeWhileWorking", "modelCatalogPublicKey", "modelCatalogUrl", "modelProposedGoals", "policyHelpers",
	"precomputeArmTokens", "quietHours", "remoteControl", "remoteMessageReceipts", "remoteTools",
	"responseComparisonEnabled", "sessionTitleUpdatesEnabled", "skipWorkflowUsageWarning", "totalTokensReminder",
	"totalTokensReminderAfterUserTurn", "totalTokensReminderBudget",
}

// IsTheme reports whether a text names a built-in theme or a custom one.
func IsTheme(name string) bool {
	return slices.Contains(FindSetting("theme").Values, name) || strings.HasPrefix(name, "custom:")
}

// IgnorePatterns is a former key, whose paths are now written as deny rules for Read.
const IgnorePatterns = "ignorePatterns"

// FormerSetting gives the keys of the permission list that has this among its FormerNames, or nil.
func FormerSetting(name string) []string {
	for i := range permissionKeys {
		if slices.Contains(permissionKeys[i].FormerNames, name) {
			return []string{"permissions", permissionKeys[i].Name}
		}
	}
	return nil
}
