package schema

import (
	"slices"
	"strings"
	"unicode/utf16"
)

// ToolStatus says whether a name stands for a tool. The zero value is a documented tool of today.
type ToolStatus uint8

// The statuses. Those before ToolRemoved can be called.
const (
	ToolUndocumented ToolStatus = iota + 1
	ToolConditional             // only some sessions have it
	ToolAlias                   // an old name that is rewritten to its Replacement
	ToolRemoved
	ToolInvented // it never was a tool
)

// Specifier is what a permission rule's parentheses hold for a tool. The zero value is nothing.
type Specifier uint8

// The specifiers.
const (
	ByCommand Specifier = iota + 1
	ByPath
	ByDirectory
	ByDomain
	ByAgent
	BySkill
)

// Tool is one name of the Tools table.
type Tool struct {
	Name string
	// Doc says what a documented tool does; Describe has a sentence for every name.
	Doc string
	// Replacement is what to write for an alias, or for a name that is no tool.
	Replacement string
	// PathsUnder is the tool whose path rules govern this one.
	PathsUnder string
	// Input is the field of the tool's input that says what a call is about.
	Input string
	// Fields are the other fields of its input that a rule can compare, where they must be told from a pattern.
	Fields    []string
	Status    ToolStatus
	Specifier Specifier
	// Prompts marks a documented tool that needs approval although it takes neither a command nor a path.
	Prompts bool
	// Unstoppable marks a tool that deny and ask rules do not reach.
	Unstoppable bool
}

// MCPPrefix starts the name of every MCP tool, and MCPSeparator parts its server from its own name.
const (
	MCPPrefix    = "mcp" + MCPSeparator
	MCPSeparator = "__"
)

// DefaultAgent runs when a call of Agent names none.
const DefaultAgent = "general-purpose"

// FindTool returns the entry of a name, whatever its status, or nil.
func FindTool(name string) *Tool {
	// Most names differ in length, so this is quicker than a binary search.
	for i := range Tools {
		if Tools[i].Name == name {
			return &Tools[i]
		}
	}
	return nil
}

// Exists reports whether the name reaches a tool, in some session. It accepts nil.
func (t *Tool) Exists() bool { return t != nil && t.Status < ToolRemoved }

// ToolNames lists the names that reach a tool, aliases included.
func ToolNames() []string {
	names := make([]string, 0, len(Tools))
	for i := range Tools {
		if Tools[i].Exists() {
			names = append(names, Tools[i].Name)
		}
	}
	return names
}

// CanonicalTool turns an alias into today's name, and leaves any other name alone.
func CanonicalTool(name string) string {
	if tool := FindTool(name); tool != nil && tool.Status == ToolAlias {
		return tool.Replacement
	}
	return name
}

// Describe says in a sentence what the name stands for.
func (t *Tool) Describe() string {
	instead := "."
	if t.Replacement != "" {
		instead = "; use " + t.Replacement + "."
	}
	switch t.Status {
	case ToolUndocumented:
		return "An undocumented tool."
	case ToolConditional:
		return "A tool that only some sessions have."
	case ToolAlias:
		return "The old name of " + t.Replacement + ", which still works."
	case ToolRemoved:
		return "A tool that was removed" + instead
	case ToolInvented:
		return "Not a tool" + instead
	}
	return t.Doc
}

// MCPName spells a server's or a tool's own name as it appears within an MCP tool's full name.
// Each UTF-16 unit that is not allowed there becomes "_", so an emoji gives two.
func MCPName(name string) string { return plainName(name, "__") }

// PluginSkillName is the name that a plugin's skill gets from its folder's. Other skills and commands keep theirs.
func PluginSkillName(folder string) string { return plainName(folder, "--") }

// plainName keeps letters, digits, "-" and "_", and puts a byte of fill for each other UTF-16 unit.
func plainName(name, fill string) string {
	spelt := make([]byte, 0, len(name))
	for _, r := range name {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-' || r == '_' {
			spelt = append(spelt, byte(r))
		} else {
			spelt = append(spelt, fill[:utf16.RuneLen(r)]...)
		}
	}
	return string(spelt)
}

// IsPrimaryField reports whether a field of a tool's input is one that field:value rules cannot compare.
func IsPrimaryField(field string) bool {
	switch field {
	case "command", "file_path", "path", "notebook_path", "url":
		return true
	}
	return false
}

// IsMCPTool reports whether a name is that of a server's tool, or of all its tools.
func IsMCPTool(name string) bool { return strings.HasPrefix(name, MCPPrefix) }

// HasTool reports whether a name reaches a built-in tool, one that the user vouches for, or a server's.
func (t *Target) HasTool(name string) bool {
	return FindTool(name).Exists() || IsMCPTool(name) || slices.Contains(t.Tools, name)
}

// MCPTool writes mcp__SERVER__TOOL. Without a tool, that is the prefix of all the server's.
func MCPTool(server, tool string) string { return MCPPrefix + server + MCPSeparator + tool }

// SplitMCPTool reads mcp__SERVER and mcp__SERVER__TOOL.
func SplitMCPTool(name string) (server, tool string, ok bool) {
	rest, ok := strings.CutPrefix(name, MCPPrefix)
	if !ok {
		return "", "", false
	}
	server, tool, _ = strings.Cut(rest, MCPSeparator)
	return server, tool, true
}
