package assist

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// symbol is a name that means something in a role.
type symbol struct {
	name string
	// about is our own sentence, and description the one that the user wrote.
	about, description string
	// at is where the user defines it, if anywhere.
	at Location
}

// names lists what Claude knows in a role, the project's own first.
func (q *Query) names(role schema.Role) []symbol {
	switch role {
	case schema.RoleToolName:
		return append(builtinTools(), q.serverTools()...)
	case schema.RoleServerName:
		return q.servers()
	case schema.RoleSkillName:
		return append(defined(q.project.Skills(), "A skill or command."), words(schema.BundledSkills, "A skill of Claude Code's own.")...)
	case schema.RoleAgentName:
		return append(defined(q.project.Agents(), "A subagent."), words(schema.BuiltinAgents, "A subagent of Claude Code's own.")...)
	case schema.RoleOutputStyle:
		return append(defined(q.project.Styles(), "An output style."), words(schema.BuiltinStyles, "An output style of Claude Code's own.")...)
	case schema.RoleRuleName:
		return q.ruleNames()
	case schema.RoleModel:
		return q.models()
	case schema.RoleEnvName:
		return q.settableVariables()
	default:
		return nil
	}
}

// named finds the name at the cursor. An MCP tool leads to its server.
func (q *Query) named() (symbol, bool) {
	at := q.name()
	text := at.span.In(q.text)
	if server, _, isMCP := schema.SplitMCPTool(text); isMCP && at.role == schema.RoleToolName {
		text = schema.MCPPrefix + server + schema.MCPSeparator + q.wildcard()
	} else if tool := schema.FindTool(text); tool != nil && at.role == schema.RoleToolName {
		return symbol{name: text, about: tool.Describe()}, true
	} else if variable := schema.FindEnvVar(text); variable != nil && at.role == schema.RoleEnvName {
		return describeVariable(variable), true
	}
	names := q.names(at.role)
	if i := slices.IndexFunc(names, func(other symbol) bool { return other.name == text }); i >= 0 {
		return names[i], true
	}
	return symbol{}, false
}

func words(list []string, about string) []symbol {
	names := make([]symbol, len(list))
	for i, word := range list {
		names[i] = symbol{name: word, about: about}
	}
	return names
}

func defined(definitions []claude.Definition, about string) []symbol {
	names := make([]symbol, 0, len(definitions))
	for _, definition := range definitions {
		if file := definition.File; definition.ShadowedBy == nil {
			names = append(names, symbol{definition.Name, about, descriptionOf(file), Location{Path: file.Path}})
		}
	}
	return names
}

func descriptionOf(file *claude.File) string {
	switch {
	case file.Skill != nil:
		return file.Skill.Description.Text
	case file.Agent != nil:
		return file.Agent.Description
	}
	return file.Style.Description
}

func builtinTools() (names []symbol) {
	for i := range schema.Tools {
		if tool := &schema.Tools[i]; tool.Status == 0 {
			names = append(names, symbol{name: tool.Name, about: tool.Describe()})
		}
	}
	return names
}

func (q *Query) servers() (names []symbol) {
	for _, server := range q.visibleServers() {
		names = append(names, describeServer(server, server.FullName()))
	}
	return names
}

// serverTools has one name for all the tools of each server, because only a running server can list them.
func (q *Query) serverTools() (names []symbol) {
	for _, server := range q.visibleServers() {
		names = append(names, describeServer(server, server.ToolPrefix()+q.wildcard()))
	}
	return names
}

func (q *Query) visibleServers() []claude.SessionServer {
	return slices.DeleteFunc(slices.Clone(q.project.Servers()), func(server claude.SessionServer) bool {
		return server.State == claude.ServerShadowed
	})
}

func (q *Query) wildcard() string {
	if q.role() == schema.RoleMatcher {
		return ".*"
	}
	return "*"
}

func describeServer(server claude.SessionServer, name string) symbol {
	about := "An MCP server (" + server.State.String() + ")."
	return symbol{name: name, about: about, at: locate(server.File, server.Node)}
}

func (q *Query) ruleNames() (names []symbol) {
	for _, rule := range q.Rules {
		names = append(names, symbol{name: rule.Name, about: rule.Summary + " (" + rule.Severity.String() + ")."})
	}
	return names
}

func (q *Query) models() []symbol {
	own := symbol{name: schema.InheritModel, about: "The model of the conversation."}
	if q.inJSON() {
		own = symbol{name: schema.DefaultModel, about: "The account's default model."}
	}
	return append(words(schema.ModelAliases, "An alias that Claude Code turns into a model."), own)
}

func (q *Query) settableVariables() (names []symbol) {
	for i := range schema.EnvVars {
		variable := &schema.EnvVars[i]
		barred := variable.Limit == schema.NotInSettings ||
			variable.Limit == schema.NotInProject && q.file.Scope&(schema.Project|schema.Local) != 0
		if variable.Status == 0 && !barred {
			names = append(names, describeVariable(variable))
		}
	}
	return names
}

func describeVariable(variable *schema.EnvVar) symbol {
	about := variable.Doc + " Its value is " + variable.Kind.String() + "."
	if variable.Replacement != "" {
		about += " Use " + variable.Replacement + " instead."
	}
	return symbol{name: variable.Name, about: about}
}

func locate(file *claude.File, node *doc.Node) Location {
	return Location{Path: file.Path, Source: file.Source, Span: node.Head()}
}

func (s symbol) describe() Text {
	if s.description == "" {
		return prose(s.about)
	}
	return prose(s.about).paragraph(Text{}.quote(s.description))
}
