package schema

import "time"

// Limits on what a server answers. Lengths are in UTF-16 units.
const (
	// DescriptionLimit is the documented limit of a tool's description and of a server's instructions.
	DescriptionLimit       = 2048
	RaisedDescriptionLimit = 4096
	// SearchedDescriptionLimit holds in Latest for a tool that is loaded through ToolSearch.
	SearchedDescriptionLimit = 16384
	// ToolNameLimit bounds the full name, mcp__SERVER__TOOL.
	ToolNameLimit = 128
	// ToolPropertyLimit bounds the names of a tool's top-level properties.
	ToolPropertyLimit = 64
	// ListPageLimit is how many pages of one list Claude Code asks for.
	ListPageLimit = 20
)

// Tokens estimates the context that a text of that length takes, by the rule of thumb for English and JSON.
func Tokens(length int) int {
	const perToken = 4
	return (length + perToken - 1) / perToken
}

// How long Claude waits for a server.
const (
	// DesktopStartTimeout is Claude Desktop's wait for a reply to initialize. Claude Code's is MCP_TIMEOUT.
	DesktopStartTimeout = time.Minute
	// DiscoverTimeout is the wait for an answer to server/discover.
	DiscoverTimeout = 2500 * time.Millisecond
	// HeadersHelperTimeout is the wait for a server's headersHelper.
	HeadersHelperTimeout = 10 * time.Second
)

// The revisions of the protocol that Claude Code offers.
const (
	// DiscoverProtocol is offered in server/discover. It has no initialize request.
	DiscoverProtocol = "2026-07-28"
	// InitializeProtocol is offered in initialize.
	InitializeProtocol = "2025-11-25"
)

// AcceptedProtocols are the revisions that a reply to initialize may name.
var AcceptedProtocols = []string{InitializeProtocol, "2025-06-18", "2025-03-26", "2024-11-05", "2024-10-07"}

// DescriptionLimit is the length above which a description or instructions are reported, or 0 for none.
// Teams run mixed releases, so only a pinned release departs from the documented limit.
func (t *Target) DescriptionLimit() int {
	switch {
	case t.Pinned.IsZero():
		return DescriptionLimit
	case t.Has(DescriptionLimitRaised):
		return RaisedDescriptionLimit
	case t.Has(DescriptionsCut):
		return DescriptionLimit
	}
	return 0
}

// ToolFields are the members of a tool in a server's list, other than inputSchema.
// An optional one may also be null.
var ToolFields = []Field{
	{Name: "name", Type: String, Required: true},
	{Name: "title", Type: String},
	{Name: "description", Type: String},
	{Name: "outputSchema", Type: Object},
	{Name: "icons", Type: Array},
	{Name: "execution", Type: Object},
	{Name: "_meta", Type: Object},
	{Name: "annotations", Type: Object, Fields: []Field{
		{Name: "title", Type: String},
		{Name: "readOnlyHint", Type: Boolean},
		{Name: "destructiveHint", Type: Boolean},
		{Name: "idempotentHint", Type: Boolean},
		{Name: "openWorldHint", Type: Boolean},
	}},
}

// InitializeFields are the members of a reply to initialize. None may be null.
var InitializeFields = []Field{
	{Name: "protocolVersion", Type: String, Required: true},
	{Name: "instructions", Type: String},
	{Name: "serverInfo", Type: Object, Required: true, Fields: []Field{
		{Name: "name", Type: String, Required: true},
		{Name: "version", Type: String, Required: true},
	}},
	{Name: "capabilities", Type: Object, Required: true, Fields: []Field{
		{Name: "tools", Type: Object, Fields: listCapability},
		{Name: "prompts", Type: Object, Fields: listCapability},
		{Name: "resources", Type: Object, Fields: listCapability},
		{Name: "logging", Type: Object},
		{Name: "completions", Type: Object},
		{Name: "experimental", Type: Object},
	}},
}

var listCapability = []Field{{Name: "listChanged", Type: Boolean}}

// DesktopVariables are all that a server inherits from Claude Desktop. The second half exists only on Windows.
var DesktopVariables = []string{
	"HOME", "USER", "PATH",
	"USERPROFILE", "USERNAME", "PATHEXT", "SYSTEMDRIVE", "SYSTEMROOT", "TEMP",
}

// Override is a variable that beats a key of settings.
type Override struct {
	Variable, Setting string
	// Disables marks a switch that turns the setting off. Another variable gives the value itself.
	Disables bool
	// BothWays marks such a switch that, set to 0, also turns the setting on.
	BothWays bool
}

// Overrides are the variables that are documented to beat a key of settings.
var Overrides = []Override{
	{Variable: "ANTHROPIC_MODEL", Setting: "model"},
	{Variable: "CLAUDE_CODE_EFFORT_LEVEL", Setting: "effortLevel"},
	{Variable: "CLAUDE_CODE_AUTO_COMPACT_WINDOW", Setting: "autoCompactWindow"},
	{Variable: "CLAUDE_CODE_ENABLE_AWAY_SUMMARY", Setting: "awaySummaryEnabled"},
	{Variable: "CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION", Setting: "promptSuggestionEnabled"},
	{Variable: "CLAUDE_CODE_DISABLE_AUTO_MEMORY", Setting: "autoMemoryEnabled", Disables: true, BothWays: true},
	{Variable: "CLAUDE_CODE_DISABLE_FAST_MODE", Setting: "fastMode", Disables: true},
	{Variable: "CLAUDE_CODE_DISABLE_FILE_CHECKPOINTING", Setting: "fileCheckpointingEnabled", Disables: true},
	{Variable: "CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS", Setting: "includeGitInstructions", Disables: true},
	{Variable: "DISABLE_AUTO_COMPACT", Setting: "autoCompactEnabled", Disables: true},
}

// MillisecondsPerSecond converts between the units of timeouts: hooks count seconds, servers and variables milliseconds.
const MillisecondsPerSecond = 1000
