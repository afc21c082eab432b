package claude

import "mcplint/lint/source"

// What it costs when Claude passes over or discards a file.
const (
	FileNotRead         = "Claude Code does not read the file"
	AgentNotLoaded      = "Claude Code does not load the agent"
	PluginNotLoaded     = "Claude Code does not load the plugin"
	MarketplaceNotAdded = "the marketplace cannot be added"
)

// Reasons why a file of any kind does not load.
const (
	Unreadable    = "it cannot be read"
	SourceLeftOut = "--setting-sources leaves it out"
)

// WhenReadBelow says when the files of a nested folder load, for a session that starts in dir.
func WhenReadBelow(dir, nested string) string {
	return "when Claude reads a file below " + source.Rel(dir, nested)
}
