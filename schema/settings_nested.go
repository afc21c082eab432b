package schema

import "math"

// The keys inside the objects of a settings file, but for the sandbox and marketplaces.

var modelPickerKeys = []Field{
	{Name: "options", Type: Array, Required: true, Doc: "The rows, in order.",
		Item: &Field{Type: Object, Fields: []Field{
			{Name: "model", Type: String, Required: true, Role: RoleModel, Doc: "The model that the row chooses."},
			{Name: "label", Type: String, Doc: "The row's title."},
			{Name: "description", Type: String, Doc: "The line below the title."},
			{Name: "behavesAs", Type: String, Doc: "A known model to treat this one like."},
		}}},
	{Name: "replaceBuiltInOptions", Type: Boolean, Doc: "Hides the built-in rows."},
}

var modelPricingKeys = []Field{
	{Name: "multiplier", Type: Number, Range: &Range{Above: true, Max: 10}, Doc: "A factor for all list prices."},
	{Name: "overrides", Type: Object, Doc: "Prices for single models.", Item: &Field{Type: Object}},
}

var modelSettingKeys = []Field{
	{Name: "effortLevel", Type: String, Values: savedEfforts, Doc: "How hard this model works by default."},
	{Name: "maxEffortLevel", Type: String, Values: efforts,
		Since: Version{2, 1, 267},
		Doc:   "This model's highest effort level."},
	{Name: "autoCompactWindow", Type: Number | String, Range: &Range{Min: 100000, Integer: true},
		Values: []string{"auto"},
		Since:  Version{2, 1, 288},
		Doc:    `The number of tokens at which to summarise, or "auto".`},
}

// ManagedRulesOnlyKey is the switch that shuts out the permission rules of all other scopes.
const ManagedRulesOnlyKey = "allowManagedPermissionRulesOnly"

var grantsBesideRules = []string{"allow", "additionalDirectories", "defaultMode"}

var permissionKeys = []Field{
	{Name: "allow", Type: Array, LockedBy: ManagedRulesOnlyKey, Power: Grants, FormerNames: []string{"allowedTools"},
		Doc:  "Rules for calls that run without asking.",
		Item: &Field{Type: String, BadType: LosesKey, Role: RolePermissionRule}},
	{Name: "deny", Type: Array, LockedBy: ManagedRulesOnlyKey, Withholds: grantsBesideRules, Power: Guards,
		FormerNames: []string{"disallowedTools", IgnorePatterns},
		Doc:         "Rules for calls that are refused; they beat ask and allow.",
		Item:        &Field{Type: String, BadType: LosesKey, Role: RolePermissionRule}},
	{Name: "ask", Type: Array, LockedBy: ManagedRulesOnlyKey, Withholds: grantsBesideRules, Power: Guards,
		Doc:  "Rules for calls that always ask; they beat allow.",
		Item: &Field{Type: String, BadType: LosesKey, Role: RolePermissionRule}},
	{Name: "defaultMode", Type: String, Newer: &manualMode, Barred: barredModes, Fallback: `"default"`, Power: Grants,
		Values: []string{"acceptEdits", "auto", "bypassPermissions", "default", "dontAsk", "plan", "manual"},
		Doc:    "The mode that a session starts in; a project cannot choose auto or bypassPermissions."},
	{Name: "disableBypassPermissionsMode", Type: String, Fallback: `"disable"`, Power: Guards,
		Values: []string{"disable"}, Doc: "Keeps permissions from being bypassed."},
	{Name: "blockReadsOutsideWorkingDirectories", Type: Boolean, Fallback: "true", Power: Guards, Strictest: onWins,
		Since: Version{2, 1, 257},
		Doc:   "Refuses reads by file tools outside the working folders, in every mode."},
	{Name: "blockWritesOutsideWorkingDirectories", Type: Boolean, Fallback: "true", Power: Guards, Strictest: onWins,
		Since: Version{2, 1, 314},
		Doc:   "Refuses writes by file tools outside the working folders, in every mode."},
	{Name: "blockReadsExemptPaths", Type: Array, Power: Grants, BadType: LosesSilently, Scopes: Flag,
		Doc: "Paths that stay readable, for a program that embeds Claude Code.", Item: anyString},
	{Name: "workingDirectoriesAsGiven", Type: Array, Power: Grants, BadType: LosesSilently, Scopes: Flag,
		Doc: "Reserved for a program that embeds Claude Code.", Item: anyString},
	{Name: "workingDirectoriesExclude", Type: Array, BadType: LosesSilently, Scopes: Flag,
		Doc: "Reserved for a program that embeds Claude Code.", Item: anyString},
	{Name: "disableAutoMode", Type: String, Fallback: `"disable"`, Power: Guards, Values: []string{"disable"},
		Doc: "Keeps auto mode from being chosen."},
	{Name: "denyInsteadOfPrompting", Type: Boolean, Fallback: "true", Power: Guards, Scopes: personal,
		Since: Version{2, 1, 319}, Doc: "Refuses every call that would ask."},
	{Name: "webFetchAllowRulesSkipAsk", Type: Boolean, Fallback: "false", Power: Grants, Scopes: Managed,
		Since: Version{2, 1, 345}, Doc: "Lets managed allow rules for sites beat a managed ask rule for WebFetch."},
	{Name: "additionalDirectories", Type: Array, Divisible: true, Power: Grants,
		Doc: "More folders that count as working folders.", Item: anyString},
}

var autoModeKeys = []Field{
	{Name: "allow", Type: Array, Divisible: true, Power: Grants, Doc: "Descriptions of actions to allow.",
		Item: anyString},
	{Name: "soft_deny", Type: Array, Divisible: true, Withholds: []string{"allow", "environment"},
		Power: Guards | EndsGuard, Doc: "Descriptions of actions to block unless the user asked for them.",
		Item: anyString},
	{Name: "hard_deny", Type: Array, Divisible: true, Withholds: []string{"allow", "environment"},
		Power: Guards | EndsGuard, Doc: "Descriptions of actions to block always.", Item: anyString},
	{Name: "environment", Type: Array, Divisible: true, Power: Grants,
		Doc: "Descriptions of the infrastructure that is trusted.", Item: anyString},
	{Name: "classifyAllShell", Type: Boolean, Fallback: "true", Power: Guards, Since: Version{2, 1, 193},
		Doc: "Sends every shell command to the classifier, despite allow rules."},
}

var serverFilterKeys = []Field{
	{Name: "serverName", Type: String, Role: RoleServerName, Doc: "The server's exact name."},
	{Name: "serverCommand", Type: Array, Example: `["program"]`,
		Doc: "The server's exact command and arguments.", Item: anyString},
	{Name: "serverUrl", Type: String, Doc: "A pattern for the server's URL."},
}

var channelPluginKeys = []Field{
	{Name: "marketplace", Type: String, Required: true, Doc: "The plugin's marketplace."},
	{Name: "plugin", Type: String, Required: true, Doc: "The plugin's name."},
}

var attributionKeys = []Field{
	{Name: "commit", Type: String, Doc: `The text for commits; "" leaves it out.`},
	{Name: "pr", Type: String, Doc: `The text for pull requests; "" leaves it out.`},
	{Name: "sessionUrl", Type: Boolean, Fallback: "false", Since: Version{2, 1, 182},
		Doc: "Whether a link to the session is added."},
}

var worktreeKeys = []Field{
	{Name: "symlinkDirectories", Type: Array, Divisible: true,
		Doc: "Folders to link into each worktree rather than copy.", Item: anyString},
	{Name: "sparsePaths", Type: Array, Divisible: true, Doc: "The only folders to check out.", Item: anyString},
	{Name: "baseRef", Type: String, Values: []string{"fresh", "head"},
		Doc: "Whether to branch from the remote's default branch or from HEAD."},
	{Name: "bgIsolation", Type: String, Fallback: `"worktree"`, Values: []string{"worktree", "none"},
		BadType: LosesSilently,
		Since:   Version{2, 1, 143},
		Doc:     "Whether background sessions must edit in a worktree."},
	{Name: "location", Type: String, BadType: LosesSilently, Since: Version{2, 1, 239},
		Doc: "Where the desktop app puts the worktrees of SSH sessions."},
}

var attributionProjectPolicyKeys = []Field{
	{Name: "default", Type: String, Doc: "The project's ID."},
}

var policyHelperKeys = []Field{
	{Name: "path", Type: String, Required: true, Role: RoleProgram, Doc: "The program's absolute path."},
	{Name: "timeoutMs", Type: Number, Example: "10000", Range: &Range{Min: 1000, Integer: true},
		Doc: "How many milliseconds it may take."},
	{Name: "refreshIntervalMs", Type: Number, Example: "60000",
		Doc: "How many milliseconds pass before it runs again."},
}

var remoteKeys = []Field{
	{Name: "defaultEnvironmentId", Type: String, Doc: "The cloud environment to use."},
}

var sshKeys = []Field{
	{Name: "id", Type: String, Required: true, Doc: "A name that identifies the connection across files."},
	{Name: "name", Type: String, Required: true, Doc: "The name that is shown."},
	{Name: "sshHost", Type: String, Required: true, Doc: `The host, with an optional "user@".`},
	{Name: "sshPort", Type: Number, Example: "22", Range: &Range{Min: math.MinInt32, Integer: true}, Doc: "The port."},
	{Name: "sshIdentityFile", Type: String, Doc: "The private key's file."},
	{Name: "startDirectory", Type: String, Doc: "The folder to start in."},
}

var statusLineKeys = []Field{
	{Name: "type", Type: String, Values: []string{"command"}, Required: true, Doc: `Always "command".`},
	{Name: "command", Type: String, Required: true, Role: RoleShellCommand, Doc: "The shell command to run."},
	{Name: "padding", Type: Number, Doc: "Columns of space beside the text."},
	{Name: "refreshInterval", Type: Number, Range: &Range{Min: 1}, BadType: LosesSilently,
		Doc: "Seconds after which the command runs again."},
	{Name: "hideVimModeIndicator", Type: Boolean, Doc: "Hides the built-in display of vim's mode."},
}

var commandKeys = []Field{
	{Name: "type", Type: String, Values: []string{"command"}, Required: true, Doc: `Always "command".`},
	{Name: "command", Type: String, Required: true, Role: RoleShellCommand, Doc: "The shell command to run."},
}

var footerLinkKeys = []Field{
	{Name: "type", Type: String, Values: []string{"regex"}, Required: true, Doc: `Always "regex".`},
	{Name: "pattern", Type: String, Required: true, Doc: "A regular expression to look for in the output."},
	{Name: "url", Type: String, Required: true, Doc: "The link, with the expression's named groups in braces."},
	{Name: "label", Type: String, Doc: "The link's text."},
}

var spellcheckKeys = []Field{
	{Name: "enabled", Type: Boolean, Doc: "Turns the check on."},
	{Name: "checker", Type: String, Power: Runs, Doc: "The program: aspell, hunspell, ispell or auto."},
	{Name: "language", Type: String, Doc: "The dictionary."},
	{Name: "color", Type: String, Doc: "The colour of misspelt words."},
}

var voiceKeys = []Field{
	{Name: "enabled", Type: Boolean, Doc: "Turns on dictation."},
	{Name: "mode", Type: String, Values: []string{"hold", "tap"}, Doc: "Whether the key is held or tapped."},
	{Name: "autoSubmit", Type: Boolean, Doc: "Sends the prompt when the key is let go."},
}

var spinnerTipKeys = []Field{
	{Name: "excludeDefault", Type: Boolean, Doc: "Hides the built-in tips."},
	{Name: "tips", Type: Array, Doc: "The tips.", Item: &Field{Type: Object | String}},
	{Name: "tipsFile", Type: String, Scopes: personal, Doc: "A JSON file with more tips."},
	{Name: "label", Type: String, Doc: "The word in front of each tip."},
}

var spinnerVerbKeys = []Field{
	{Name: "mode", Type: String, Values: []string{"append", "replace"}, Required: true,
		Doc: "Whether the words join or replace the built-in ones."},
	{Name: "verbs", Type: Array, Required: true, Doc: "The words.", Item: anyString},
}
