package claude

import (
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/syntax/phrase"
)

// DropCost says what is lost when Claude discards this whole file.
func (f *File) DropCost() string {
	switch {
	case f.Kind == discover.State:
		return "Claude Code does not start"
	case f.Kind == discover.Desktop:
		return "Claude Desktop starts none of this file's servers"
	case f.Kind == discover.Marketplace:
		return MarketplaceNotAdded
	case f.Kind == discover.Manifest, f.FailsPlugin():
		return PluginNotLoaded
	case f.Kind == discover.Agent:
		return AgentNotLoaded
	case f.Kind == discover.ToolList:
		return "its tools cannot be checked"
	}
	return "Claude Code drops this whole file" + f.Casualties()
}

// Casualties counts the guards and servers that go with the file, as the end of a sentence.
func (f *File) Casualties() string {
	var lost []string
	total := 0
	for _, part := range []struct {
		count int
		noun  string
	}{{f.Permissions.denyCount(), "deny rule"}, {f.Hooks.Count(), "hook"}, {f.Servers.Count(), "server"}} {
		total += part.count
		if part.count > 0 {
			lost = append(lost, phrase.Counted(part.count, part.noun))
		}
	}
	switch total {
	case 0:
		return ""
	case 1:
		return ": " + lost[0] + " is off"
	}
	return ": " + strings.Join(lost, " and ") + " are off"
}
