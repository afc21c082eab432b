package permission

import (
	"strings"

	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

// Describe says in one sentence of Markdown what the rule does.
func (r *Rule) Describe() string {
	if r.Skip != 0 {
		return "Claude Code skips this rule: " + r.Skip.String() + "."
	}
	verb := [...]string{Deny: "Denies ", Ask: "Asks before ", Allow: "Allows ", None: "Matches "}[r.List]
	tool := schema.FindTool(r.Tool)
	field, value, _ := r.parameter()
	switch {
	case tool != nil && !tool.Exists():
		return "Matches nothing. " + tool.Describe()
	case r.WholeTool():
		return verb + r.describeTools() + "."
	case r.ComparesField():
		return verb + "calls of " + code(r.Tool) + " whose " + code(field) + " is " + code(value) + "."
	case r.Specifier() == 0 && tool != nil && tool.PathsUnder != "":
		return "Matches nothing: only " + code(tool.PathsUnder) + " rules take a path for this tool."
	case r.Specifier() == 0:
		return "Matches nothing: " + code(r.Tool) + " takes no pattern."
	case r.IsIgnoredAskRule():
		return "Matches nothing: ask rules are not consulted for the name of an agent or a skill."
	case isPathRule(r) && r.Path().Negated:
		return "Exempts " + code(r.Path().Text) + " from the earlier " + code(r.Tool) + " rules of this list."
	}
	return verb + r.describeContent() + "."
}

func code(text string) string { return phrase.CodeSpan(text) }

func (r *Rule) describeTools() string {
	server, tool, isMCP := schema.SplitMCPTool(r.Tool)
	switch {
	case isMCP && !strings.Contains(server, "*") && (tool == "*" || r.Tool == schema.MCPPrefix+server):
		return "every tool of the MCP server " + code(server)
	case strings.Contains(r.Tool, "*"):
		return "every tool whose name fits " + code(r.Tool)
	case isMCP:
		return "the tool " + code(tool) + " of the MCP server " + code(server)
	}
	return "every call of " + code(r.Tool)
}

func (r *Rule) describeContent() string {
	switch r.Specifier() {
	case schema.ByCommand:
		return r.describeCommands()
	case schema.ByDomain:
		if parent, found := strings.CutPrefix(r.Host(), "*."); found {
			return "fetching from the hosts below " + code(parent) + ", but not from that one"
		}
		if strings.Contains(r.Host(), "*") {
			return "fetching from the hosts that fit " + code(r.Host())
		}
		return "fetching from " + code(r.Host()) + ", but not from the hosts below it"
	case schema.ByAgent:
		return "the agent " + code(r.Content)
	case schema.BySkill:
		if start, open := strings.CutSuffix(string(r.skillGlob()), star); open {
			return "every skill whose name starts with " + code(start)
		}
		return "the skill " + code(string(r.skillGlob()))
	default:
		return r.describePaths()
	}
}

func (r *Rule) describeCommands() string {
	switch pattern := r.Command(); {
	case pattern.Form == Exact:
		return "exactly the command " + code(r.Content)
	case pattern.Stem != "":
		return code(pattern.Stem) + ", alone or with any arguments"
	}
	return "the commands that fit " + code(r.Content) + ", where `*` is any text, spaces included"
}

func (r *Rule) describePaths() string {
	pattern, action := r.Path(), "reading "
	switch r.Tool {
	case "Edit":
		action = "changing "
	case "Cd":
		action = "moving to "
	}
	place := [...]string{
		InWork: "the working folder", InOrigin: "the project (in user settings, `~/.claude`)",
		InHome: "the home folder", InRoot: "the root of the file system",
	}[pattern.Anchor]
	depth := ", starting from "
	if matchesAtAnyDepth(pattern.ignoreLine(r.List, &schema.Target{})) {
		depth = " at any depth of "
	}
	return action + code(strings.TrimPrefix(pattern.Text, "/")) + depth + place
}
