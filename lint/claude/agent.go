package claude

import (
	"cmp"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

// Agent is the view of a subagent.
type Agent struct {
	// Name is what the agent is called by; in a plugin, plugin:folder:name.
	Name, Description string
	// Model is zero unless it is a string.
	Model Excerpt
	// Missing lists the required fields that are absent, empty or not strings. A plugin's agent loads without them.
	Missing []string
	// BadName says why Claude refuses the name, or is nil.
	BadName *Problem

	file *File
}

func readAgent(f *File) {
	name := f.Tree.Get("name")
	agent := &Agent{file: f, Name: name.Str(), Model: excerptOf(f.Tree.Get("model"))}
	agent.Description = strings.ReplaceAll(f.Tree.Get("description").Str(), `\n`, "\n")
	f.Agent = agent
	for i := range schema.AgentFile.Fields {
		if field := &schema.AgentFile.Fields[i]; field.Required && f.Tree.Get(field.Name).Str() == "" {
			agent.Missing = append(agent.Missing, field.Name)
		}
	}
	if f.Scope == schema.Plugin {
		agent.Name = pluginAgentName(f, name)
		for _, key := range [...]string{"description", "when_to_use", "when-to-use"} {
			agent.Description = cmp.Or(agent.Description, scalarText(f.Tree.Get(key)))
		}
		return
	}
	if fault := agentNameFault(agent.Name, f.Target()); fault != "" {
		agent.BadName = f.problem(Refused, name, schema.LosesFile, "the name "+doc.Quote(agent.Name)+" "+fault)
	}
	switch {
	case f.Tree == nil && f.Front.Flaw != nil:
		f.refuse(f.Front.Flaw.Span, "its front matter cannot be read")
	case f.Tree == nil:
		f.refuse(source.Span{}, "it has no front matter")
	case len(agent.Missing) > 0:
		f.refuse(source.Span{}, "it has no "+strings.Join(agent.Missing, " and no "))
	default:
		f.drop(agent.BadName)
	}
}

// IsDefinition reports whether the file is meant to define an agent, however faulty. Folders of agents also hold notes
// and references.
func (a *Agent) IsDefinition() bool {
	f := a.file
	switch {
	case f.IsDocumentation():
		return false
	case f.Tree.Get("name") != nil || f.Front.Misspelling("name") != nil || f.Tree.Get("tools") != nil ||
		f.Tree.Get("model") != nil:
		return true
	case f.Tree != nil:
		isPageInSubfolder := strings.Contains(f.Name, ":") && f.Tree.Get("title") != nil
		return f.Tree.Get("description") != nil && !isPageInSubfolder
	}
	return f.Name != "" && ascii.Only(f.Name, ascii.Kebab)
}

func pluginAgentName(f *File, name *doc.Node) string {
	if own := scalarText(name); own != "" {
		return f.qualified(f.Name[:strings.LastIndexByte(f.Name, ':')+1] + own)
	}
	return f.qualified(f.Name)
}

func agentNameFault(name string, target *schema.Target) string {
	switch {
	case strings.Contains(name, ":") && target.Has(schema.RefusesColonInAgentName):
		return "holds a colon"
	case strings.HasPrefix(name, "-"):
		return "starts with a hyphen"
	case source.UTF16Units.Count(name) > schema.MaxAgentName && target.Has(schema.RefusesLongAgentName):
		return "is longer than " + phrase.Counted(schema.MaxAgentName, "character")
	}
	return ""
}
