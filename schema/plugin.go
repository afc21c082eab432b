package schema

import (
	"slices"
	"strings"
)

// Manifest is .claude-plugin/plugin.json. LosesKey marks the metadata, whose faults fail
// `claude plugin validate` but, since LenientPluginMetadata, not the plugin.
var Manifest = Field{Type: Object, Doc: "The manifest of a plugin.",
	Fields: pluginKeys[:len(pluginKeys)-listingOnlyKeys]}

// listingOnlyKeys counts the keys at the end of pluginKeys that only a marketplace entry has.
const listingOnlyKeys = 7

// pluginKeys starts with the one key that a marketplace entry lacks.
var pluginKeys = [...]Field{
	{Name: "icon", Doc: "An image for Anthropic's plugin directory."},
	{Name: "name", Type: String, Required: true, NonEmpty: true,
		Doc: "Identifies the plugin, and prefixes its skills, commands and agents."},
	{Name: "$schema", Type: String, BadType: LosesKey, Doc: "The JSON Schema that editors check this file with."},
	{Name: "displayName", Type: String, BadType: LosesKey, Doc: "The name that people see in the list of plugins."},
	{Name: "version", Type: String, Example: `"1.0.0"`, Doc: "Any text; users get an update when it changes."},
	{Name: "description", Type: String, BadType: LosesKey, Doc: "Says what the plugin is for."},
	{Name: "author", Type: Object, BadType: LosesKey, Doc: "Who made the plugin.", Fields: personKeys},
	{Name: "homepage", Type: String, Example: `"https://example.com"`, BadType: LosesKey,
		Doc: "The URL of the plugin's documentation."},
	{Name: "repository", Type: String, BadType: LosesKey, Doc: "The URL of the plugin's source code."},
	{Name: "license", Type: String, BadType: LosesKey, Doc: "The SPDX identifier of the plugin's licence."},
	{Name: "keywords", Type: Array, BadType: LosesKey, Doc: "Words by which people find the plugin.", Item: anyString},
	{Name: "metadata", Type: Object, BadType: LosesSilently, Doc: "Data of your own, which Claude Code does not read."},
	{Name: "defaultEnabled", Type: Boolean, Since: Version{2, 1, 154},
		Doc: "With false, the plugin stays off until the user turns it on."},
	{Name: "skills", Type: String | Array, Role: RolePluginPath, Item: &pluginPath,
		Doc: "Folders of skills, or of one skill, in addition to skills/."},
	{Name: "commands", Type: String | Array | Object, Role: RolePluginPath, Item: &pluginPath,
		Doc: "Command files or folders, or commands by name, in place of commands/."},
	{Name: "agents", Type: String | Array, Role: RolePluginPath, Item: &pluginPath,
		Doc: "Agent files, never folders, in place of agents/."},
	{Name: "outputStyles", Type: String | Array, Role: RolePluginPath, Item: &pluginPath,
		Doc: "Files or folders of output styles, in place of output-styles/."},
	{Name: "workflows", Type: String | Array, Role: RolePluginPath, Item: &pluginPath,
		Doc: "Files or folders of workflows, in place of workflows/."},
	{Name: "hooks", Type: String | Array | Object, Role: RoleHooks, Item: &pathOrInline, Fields: eventFields,
		Doc: "Hooks by event, or JSON files that hold them, in addition to hooks/hooks.json."},
	{Name: ServersKey, Type: String | Array | Object, Role: RoleServers, Item: &pathOrInline,
		Doc: "MCP servers by name, or files that hold them, in addition to .mcp.json."},
	{Name: "lspServers", Type: String | Array | Object, Role: RolePluginPath, Item: &pathOrInline,
		Doc: "Language servers by name, or JSON files that hold them, in addition to .lsp.json."},
	{Name: "experimental", Type: Object, BadType: LosesSilently, Doc: "Components whose format may still change.",
		Fields: []Field{
			{Name: "themes", Type: String | Array, BadType: LosesFile, Role: RolePluginPath, Item: &pluginPath,
				Doc: "Files or folders of colour themes, in place of themes/."},
			{Name: "monitors", Type: String | Array, BadType: LosesFile, Role: RolePluginPath, Item: &monitor,
				Doc: "Background monitors, or the JSON file that lists them."},
		}},
	{Name: "themes", Type: String | Array, Role: RolePluginPath, Item: &pluginPath, Deprecated: true,
		Replacement: "experimental.themes",
		Doc:         "Files or folders of colour themes."},
	{Name: "monitors", Type: String | Array, Role: RolePluginPath, Item: &monitor, Deprecated: true,
		Replacement: "experimental.monitors",
		Doc:         "Background monitors."},
	{Name: "userConfig", Type: Object, Item: &userOption, Doc: "Values that the user is asked for, by identifier."},
	{Name: "channels", Type: Array, Item: &channel,
		Doc: "MCP servers of the plugin that push messages into a session."},
	{Name: "dependencies", Type: Array, Item: &dependency, Doc: "Plugins that must be installed for this one to load."},
	{Name: "settings", Type: Object, Doc: "Settings that apply while the plugin is enabled."},
	{Name: "types", Type: String, Example: `"./types.d.ts"`, Since: PluginTypes,
		Doc: "A TypeScript declaration file for the plugin's code."},
	{Name: "engines", Type: Object, BadType: LosesSilently,
		Doc: `The releases that the plugin works with, under "claude-code".`},
	{Name: "binaries", Type: Object, BadType: LosesSilently,
		Doc: "The checksums of the programs that the plugin ships, by file name."},

	{Name: "source", Type: String | Object, Example: `"./"`, Required: true, Tag: "source", Fields: sourceTag,
		Variants: sourceKinds,
		Doc:      `Where the plugin comes from: a folder that starts with "./", or a remote source.`},
	{Name: "strict", Type: Boolean,
		Doc: "With false, this entry alone lists the components, and the plugin may have no plugin.json."},
	{Name: "category", Type: String, Doc: "The group under which the plugin is listed."},
	{Name: "tags", Type: Array, Item: anyString, Doc: "Words by which people find the plugin."},
	{Name: "relevance", Type: Object, BadType: LosesSilently, Since: Version{2, 1, 152},
		Doc: "The signs on which Claude Code suggests the plugin."},
	{Name: "headers", Type: Object, Item: anyString, Since: MarketplaceHeaders,
		Doc: "HTTP headers to send when the plugin is downloaded."},
	{Name: "headersHelper", Type: String, Since: MarketplaceHeaders,
		Doc: "A command that prints further headers for the download."},
}

var (
	pluginPath   = Field{Type: String, Role: RolePluginPath}
	pathOrInline = Field{Type: String | Object, Role: RolePluginPath}
)

var personKeys = []Field{
	{Name: "name", Type: String, Required: true, NonEmpty: true, Doc: "A person's or a team's name."},
	{Name: "email", Type: String, Doc: "An address for questions."},
	{Name: "url", Type: String, Doc: "A web page or profile."},
}

var monitor = Field{Type: Object, Fields: []Field{
	{Name: "name", Type: String, Required: true, NonEmpty: true, Doc: "Identifies the monitor within the plugin."},
	{Name: "command", Type: String, Required: true, NonEmpty: true, Role: RoleShellCommand,
		Doc: "Runs in the background; each line that it prints reaches Claude."},
	{Name: "description", Type: String, Required: true, NonEmpty: true, Doc: "Says what is watched."},
	{Name: "when", Type: String, Example: `"always"`, Doc: "When the monitor starts."},
}}

var userOption = Field{Type: Object, UnknownKey: LosesFile, Fields: []Field{
	{Name: "type", Type: String, Required: true, Values: []string{"string", "number", "boolean", "directory", "file"},
		Doc: "The kind of value."},
	{Name: "title", Type: String, Required: true, Doc: "The label in the dialog."},
	{Name: "description", Type: String, Required: true, Doc: "The help text in the dialog."},
	{Name: "sensitive", Type: Boolean, Doc: "Masks the input and keeps the value in secure storage."},
	{Name: "required", Type: Boolean, Doc: "Refuses an empty value."},
	{Name: "default", Type: String | Number | Boolean | Array, Doc: "The value until the user gives one."},
	{Name: "multiple", Type: Boolean, Doc: "Takes a list of strings."},
	{Name: "min", Type: Number, Doc: "The smallest number allowed."},
	{Name: "max", Type: Number, Doc: "The largest number allowed."},
	{Name: "options", Type: Array, Item: anyString, Since: Version{2, 1, 271},
		Doc: `The values to choose from; it needs a default among them, or "required".`},
}}

var channel = Field{Type: Object, UnknownKey: LosesFile, Fields: []Field{
	{Name: "server", Type: String, Required: true, NonEmpty: true, Doc: "A key of the plugin's mcpServers."},
	{Name: "displayName", Type: String, Doc: "The name that people see."},
	{Name: "userConfig", Type: Object, Item: &userOption, Doc: "Values that the user is asked for, by identifier."},
}}

var dependency = Field{Type: String | Object, Fields: []Field{
	{Name: "name", Type: String, Required: true, Doc: "The plugin that is needed."},
	{Name: "version", Type: String, Example: `"1.0.0"`, Doc: "A range of its versions."},
	{Name: "marketplace", Type: String, Doc: "Its marketplace, if that is another one."},
}}

// InlineCommands is the form of a manifest's "commands" that gives them by name.
var InlineCommands = Field{Type: Object, Item: &Field{Type: Object, Example: `{"content": "text"}`, Fields: []Field{
	{Name: "source", Type: String, Role: RolePluginPath, Doc: "The command's file."},
	{Name: "content", Type: String, Doc: "The command's text, in place of a file."},
	{Name: "description", Type: String, Role: RoleDescription, Doc: "Says what the command does."},
}}}

// LSPFile is a plugin's .lsp.json, and the inline form of "lspServers".
var LSPFile = Field{Type: Object,
	Doc: "The language servers of a plugin, by name.",
	Item: &Field{Type: Object, UnknownKey: LosesFile, Fields: []Field{
		{Name: "command", Type: String, Required: true, NonEmpty: true, Role: RoleProgram,
			Doc: "The server's program, without arguments."},
		{Name: "extensionToLanguage", Type: Object, Example: `{".go": "go"}`, Required: true,
			Item: &Field{Type: String, NonEmpty: true},
			Doc:  `The language of each file extension, such as ".go": "go".`},
		{Name: "args", Type: Array, Item: &Field{Type: String, NonEmpty: true}, Doc: "The program's arguments."},
		{Name: "transport", Type: String, Values: []string{"stdio", "socket"},
			Doc: "How Claude Code talks to the server."},
		{Name: "env", Type: Object, Item: anyString, Doc: "Variables for the server."},
		{Name: "initializationOptions", Doc: "Sent with the initialize request."},
		{Name: "settings", Doc: "Sent as the workspace's configuration."},
		{Name: "workspaceFolder", Type: String, Doc: "The folder that the server works on."},
		{Name: "startupTimeout", Type: Number, Example: "30000", Range: &Range{Above: true, Integer: true},
			Doc: "How long the start may take, in milliseconds."},
		{Name: "requestTimeout", Type: Number, Example: "30000", Range: &Range{Above: true, Integer: true},
			Since: Version{2, 1, 288},
			Doc:   "How long an answer may take, in milliseconds."},
		{Name: "shutdownTimeout", Type: Number, Example: "30000", Range: &Range{Above: true, Integer: true},
			Since: Version{2, 1, 205},
			Doc:   "How long the stop may take, in milliseconds."},
		{Name: "restartOnCrash", Type: Boolean, Since: Version{2, 1, 205},
			Doc: "Starts the server again after a crash."},
		{Name: "maxRestarts", Type: Number, Range: &Range{Integer: true}, Doc: "How often it is started again."},
		{Name: "diagnostics", Type: Boolean, Since: Version{2, 1, 169},
			Doc: "With false, the server's diagnostics stay out of the context."},
	}}}

// PathSuffixes are the endings of which a path under that key of a manifest must have one. Nil allows any.
func PathSuffixes(key string) []string {
	switch key {
	case "agents":
		return []string{".md"}
	case "hooks", "lspServers", "monitors":
		return []string{".json"}
	case ServersKey:
		return []string{".json", ".mcpb", ".dxt"}
	}
	return nil
}

// IsMonitorTrigger reports whether a text is a value of a monitor's "when".
func IsMonitorTrigger(when string) bool {
	skill, onSkill := strings.CutPrefix(when, "on-skill-invoke:")
	return when == "always" || onSkill && skill != ""
}

// IsInertPluginKey reports whether a key of a manifest changes nothing in a session.
func IsInertPluginKey(key string) bool {
	return slices.Contains([]string{
		"icon", "$schema", "author", "homepage", "repository", "license", "keywords", "metadata", "types", "engines",
		"binaries", "category", "tags", "email", "url",
	}, key)
}

// IsReservedPluginName reports whether `claude plugin validate` keeps the name for Anthropic.
func IsReservedPluginName(name string) bool {
	name = strings.ToLower(name)
	first, _, _ := strings.Cut(name, "-")
	return first == "claude" || first == "anthropic" || first == "anthropics" ||
		strings.HasPrefix(name, "cc-plugin-") ||
		claimsOfficial(strings.ReplaceAll(name, "-", ""))
}

// claimsOfficial takes a name in lower case without its separators.
func claimsOfficial(letters string) bool {
	return slices.ContainsFunc([]string{"officialclaude", "claudeofficial", "officialanthropic", "anthropicofficial"},
		func(claim string) bool { return strings.Contains(letters, claim) })
}

// OtherPluginParts are what a plugin's root may hold beside the components that mcplint reads.
var OtherPluginParts = []string{"bin", "monitors", "themes", "workflows", SettingsFileName}

// PluginLockFiles are the files at a plugin's top from which Claude Code installs its packages.
var PluginLockFiles = []string{"package-lock.json", "npm-shrinkwrap.json", "bun.lock", "bun.lockb"}
