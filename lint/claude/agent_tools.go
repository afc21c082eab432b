package claude

import (
	"slices"
	"strings"

	"mcplint/lint/claude/permission"
	"mcplint/schema"
)

// ToolFate is what becomes of an entry of an agent's tools. The zero value means that the agent gets the tool.
type ToolFate uint8

// The ways to lose an entry.
const (
	ToolUnknown    ToolFate = iota + 1 // it never named a tool
	ToolRetired                        // it no longer does
	ToolWithheld                       // subagents do not get it
	ToolDisallowed                     // disallowedTools takes it away again
)

// AgentTool is an entry of an agent's tools or disallowedTools.
type AgentTool struct {
	ListEntry
	Rule permission.Rule
	Fate ToolFate
}

// Tools resolves the entries of the two fields. The entry "*" stands for every tool.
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
			tool.Fate = 0
		} else if tool.Fate == 0 && removed[tool.Rule.Tool] {
			tool.Fate = ToolDisallowed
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
		resolved.Fate = ToolWithheld
	case f.Target().HasTool(name):
	case tool != nil && tool.Status == schema.ToolRemoved:
		resolved.Fate = ToolRetired
	default:
		resolved.Fate = ToolUnknown
	}
	return resolved
}

// Inabilities words what an agent with a list of tools cannot do, or is empty.
func (a *Agent) Inabilities() (cannot []string) {
	tools, _ := a.Tools()
	if len(tools) == 0 {
		return nil
	}
	for _, ability := range [...]struct{ tool, words string }{
		{"Write", "write files"}, {"Bash", "run commands"}, {"Skill", "invoke skills"}, {"Agent", "start agents"},
		{schema.MCPPrefix, "use MCP servers"},
	} {
		gives := func(tool AgentTool) bool {
			return tool.Fate == 0 && (tool.Text == "*" || strings.HasPrefix(tool.Rule.Tool, ability.tool))
		}
		if !slices.ContainsFunc(tools, gives) {
			cannot = append(cannot, ability.words)
		}
	}
	return cannot
}
