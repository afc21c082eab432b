package assist

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// known is a name that means something in a role.
type known struct {
	name string
	// about is our own sentence, and says the description that the user wrote.
	about, says string
	// at is where the user defines it, if anywhere.
	at Location
}

// names lists what Claude knows in a role, the project's own first.
func (p *Place) names(role schema.Role) []known {
	switch role {
	case schema.RoleToolName:
		return append(builtinTools(), p.serverTools()...)
	case schema.RoleServerName:
		return p.servers()
	case schema.RoleSkillName:
		return append(defined(p.project.Skills(), "A skill or command."), words(schema.BundledSkills, "A skill of Claude Code's own.")...)
	case schema.RoleAgentName:
		return append(defined(p.project.Agents(), "A subagent."), words(schema.BuiltinAgents, "A subagent of Claude Code's own.")...)
	case schema.RoleOutputStyle:
		return append(defined(p.project.Styles(), "An output style."), words(schema.BuiltinStyles, "An output style of Claude Code's own.")...)
	case schema.RoleModel:
		return p.models()
	case schema.RoleEnvName:
		return p.settableVariables()
	default:
		return nil
	}
}

// named finds the name at the cursor. An MCP tool leads to its server.
func (p *Place) named() (known, bool) {
	at := p.name()
	text := at.span.In(p.text)
	if server, _, isMCP := schema.SplitMCPTool(text); isMCP && at.role == schema.RoleToolName {
		text = schema.MCPPrefix + server + schema.MCPSeparator + p.wildcard()
	} else if tool := schema.FindTool(text); tool != nil && at.role == schema.RoleToolName {
		return known{name: text, about: tool.Describe()}, true
	} else if variable := schema.FindEnvVar(text); variable != nil && at.role == schema.RoleEnvName {
		return describeVariable(variable), true
	}
	names := p.names(at.role)
	if i := slices.IndexFunc(names, func(other known) bool { return other.name == text }); i >= 0 {
		return names[i], true
	}
	return known{}, false
}

func words(list []string, about string) []known {
	names := make([]known, len(list))
	for i, word := range list {
		names[i] = known{name: word, about: about}
	}
	return names
}

func defined(definitions []claude.Definition, about string) []known {
	names := make([]known, 0, len(definitions))
	for _, definition := range definitions {
		if file := definition.File; definition.ShadowedBy == nil {
			names = append(names, known{definition.Name, about, descriptionOf(file), Location{Path: file.Path}})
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

func builtinTools() (names []known) {
	for i := range schema.Tools {
		if tool := &schema.Tools[i]; tool.Status == 0 {
			names = append(names, known{name: tool.Name, about: tool.Describe()})
		}
	}
	return names
}

func (p *Place) servers() (names []known) {
	for _, server := range p.serversInSight() {
		names = append(names, describeServer(server, server.FullName()))
	}
	return names
}

// serverTools has one name for all the tools of each server, because only a running server can list them.
func (p *Place) serverTools() (names []known) {
	for _, server := range p.serversInSight() {
		names = append(names, describeServer(server, server.ToolPrefix()+p.wildcard()))
	}
	return names
}

func (p *Place) serversInSight() []claude.SessionServer {
	return slices.DeleteFunc(slices.Clone(p.project.Servers()), func(server claude.SessionServer) bool {
		return server.State == claude.ServerShadowed
	})
}

func (p *Place) wildcard() string {
	if p.role() == schema.RoleMatcher {
		return ".*"
	}
	return "*"
}

func describeServer(server claude.SessionServer, name string) known {
	about := "An MCP server (" + server.State.String() + ")."
	return known{name: name, about: about, at: locate(server.File, server.Node)}
}

func (p *Place) models() []known {
	own := known{name: schema.InheritModel, about: "The model of the conversation."}
	if p.inJSON() {
		own = known{name: schema.DefaultModel, about: "The account's default model."}
	}
	return append(words(schema.ModelAliases, "An alias that Claude Code turns into a model."), own)
}

func (p *Place) settableVariables() (names []known) {
	for i := range schema.EnvVars {
		variable := &schema.EnvVars[i]
		barred := variable.Limit == schema.NotInSettings ||
			variable.Limit == schema.NotInProject && p.file.Scope&(schema.Project|schema.Local) != 0
		if variable.Status == 0 && !barred {
			names = append(names, describeVariable(variable))
		}
	}
	return names
}

func describeVariable(variable *schema.EnvVar) known {
	about := variable.Doc + " Its value is " + variable.Kind.String() + "."
	if variable.Replacement != "" {
		about += " Use " + variable.Replacement + " instead."
	}
	return known{name: variable.Name, about: about}
}

func locate(file *claude.File, node *doc.Node) Location {
	return Location{Path: file.Path, Source: file.Source, Span: node.Head()}
}
