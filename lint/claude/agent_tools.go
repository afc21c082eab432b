package claude

import (
	"slices"
	"strings"

	"mcplint/lint/claude/permission"
	"mcplint/schema"
)

// ToolStatus says why an agent does not get a tool that it lists. The zero value means that it does get it.
type ToolStatus uint8

// The ways to lose an entry.
const (
	ToolUnknown    ToolStatus = iota + 1 // it never named a tool
	ToolRetired                          // it no longer does
	ToolWithheld                         // subagents do not get it
	ToolDisallowed                       // disallowedTools takes it away again
)

// AgentTool is an entry of an agent's tools or disallowedTools.
type AgentTool struct {
	ListEntry
	Rule   permission.Rule
	Status ToolStatus
}

// Tools resolves the entries of tools and disallowedTools. The entry "*" stands for every tool.
func (a *Agent) Tools() (tools, disallowed []AgentTool) {
	f, removed := a.file, map[string]bool{}
	for entry := range f.Front.ListEntries(f.Tree.Get("disallowedTools")) {
		tool := resolveTool(f, entry)
		disallowed = append(disallowed, tool)
		removed[tool.Rule.Tool] = true
	}
	for entry := range f.Front.ListEntries(f.Tree.Get("tools")) {
		tool := resolveTool(f, entry)
		if entry.Text == "*" {
			tool.Status = 0
		} else if tool.Status == 0 && removed[tool.Rule.Tool] {
			tool.Status = ToolDisallowed
		}
		tools = append(tools, tool)
	}
	return tools, disallowed
}

func resolveTool(f *File, entry ListEntry) AgentTool {
	resolved := AgentTool{ListEntry: entry, Rule: permission.Parse(entry.Text, permission.Deny, f.Target())}
	name := resolved.Rule.Tool
	switch tool := schema.FindTool(name); {
	case slices.Contains(schema.WithheldFromAgents, name):
		resolved.Status = ToolWithheld
	case f.Target().HasTool(name):
	case tool != nil && tool.Status == schema.ToolRemoved:
		resolved.Status = ToolRetired
	default:
		resolved.Status = ToolUnknown
	}
	return resolved
}

// MissingAbilities lists, as phrases, the things that the agent's list of tools keeps it from doing.
func (a *Agent) MissingAbilities() (cannot []string) {
	tools, _ := a.Tools()
	if len(tools) == 0 {
		return nil
	}
	for _, ability := range [...]struct{ tool, words string }{
		{"Write", "write files"}, {"Bash", "run commands"}, {"Skill", "invoke skills"}, {"Agent", "start agents"},
		{schema.MCPPrefix, "use MCP servers"},
	} {
		gives := func(tool AgentTool) bool {
			return tool.Status == 0 && (tool.Text == "*" || strings.HasPrefix(tool.Rule.Tool, ability.tool))
		}
		if !slices.ContainsFunc(tools, gives) {
			cannot = append(cannot, ability.words)
		}
	}
	return cannot
}
