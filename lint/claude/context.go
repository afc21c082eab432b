package claude

import (
	"path/filepath"
	"slices"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

// ContextPart is something that a configuration puts into the model's context at the start of every session.
type ContextPart struct {
	// Kind is "memory", "skills", "agents", "style" or "tools".
	Kind, Name string
	Tokens     int
	// Deferred is the number of further tokens that its tools take once tool search has loaded them all.
	Deferred int
}

// Context lists the parts, largest first, and the servers that cannot be measured because they have no saved list of
// tools.
func (p *Project) Context() (parts []ContextPart, unmeasured []string) {
	add := func(kind, name string, size int) {
		if size > 0 {
			parts = append(parts, ContextPart{Kind: kind, Name: name, Tokens: schema.Tokens(size)})
		}
	}
	for _, file := range p.Memory() {
		if file.When == AtStart && !file.NeedsApproval {
			add("memory", source.Rel(p.Own.Dir, file.Path), file.Size())
		}
	}
	listing := p.SkillListing()
	add("skills", "the listing of "+phrase.Counted(listing.Entries, "skill"), min(listing.Columns, listing.Budget))
	agents, size := Unshadowed(p.Agents()), 0
	for _, agent := range agents {
		size += len("- : \n") + len(agent.Name) + len(agent.File.Agent.Description)
	}
	add("agents", "the listing of "+phrase.Counted(len(agents), "agent"), size)
	chosen := p.Setting("outputStyle").Node().Str()
	for _, style := range Unshadowed(p.Styles()) {
		if style.Name == chosen {
			add("style", "the output style "+chosen, len(style.File.Source.Text)-style.File.Front.Body)
		}
	}
	tools, unmeasured := p.toolContext()
	parts = append(parts, tools...)
	slices.SortStableFunc(parts, func(a, b ContextPart) int { return b.Tokens - a.Tokens })
	return parts, unmeasured
}

func (p *Project) toolContext() (parts []ContextPart, unmeasured []string) {
	saved := map[string]*File{}
	for file := range loadedIn(fileGroup{p.ownAndAncestors(), discover.ToolList}) {
		saved[filepath.Base(file.Path)] = file
	}
	defers := p.defersTools()
	for _, server := range p.Servers() {
		if !server.State.Starts() {
			continue
		}
		file := p.savedList(server.Server, saved)
		if file == nil {
			unmeasured = append(unmeasured, server.FullName())
			continue
		}
		instructions, tools := SavedAnswer(file)
		atStart, deferred := len(instructions.Str()), 0
		for _, tool := range tools {
			name, definition := ToolSize(server.FullName(), tool)
			atStart += name
			always := server.Node.Get("alwaysLoad").IsTrue() || tool.Get("_meta", "anthropic/alwaysLoad").IsTrue()
			if defers && !always {
				deferred += definition
			} else {
				atStart += definition
			}
		}
		name := "the " + phrase.Counted(len(tools), "tool") + " of " + server.FullName()
		parts = append(parts, ContextPart{"tools", name, schema.Tokens(atStart), schema.Tokens(deferred)})
	}
	return parts, unmeasured
}

// savedList finds a server's saved list of tools: beside the project or plugin that declares the server, or else among
// the project's lists.
func (p *Project) savedList(server *Server, byName map[string]*File) *File {
	fsys := p.FSOf(server.File)
	for _, name := range []string{server.FullName(), server.Name} {
		name = schema.MCPName(name) + discover.ToolListSuffix
		root := server.File.Root
		beside := discover.Entry{Path: filepath.Join(root.Dir, name), Kind: discover.ToolList, Root: root}
		if file := Load(fsys, beside); file.Loads() {
			return file
		}
		if byName[name] != nil {
			return byName[name]
		}
	}
	return nil
}

// SavedAnswer reads a saved list of tools, which may also be a whole reply to tools/list.
func SavedAnswer(f *File) (instructions *doc.Node, tools []*doc.Node) {
	root := f.Tree
	if root.Get("tools") == nil && root.Get("result") != nil {
		root = root.Get("result")
	}
	return root.Get("instructions"), root.Get("tools").Items()
}

// ToolSize gives the length of a tool's full name, which the model always gets, and of its description and schema.
func ToolSize(server string, tool *doc.Node) (name, definition int) {
	name = len(schema.MCPPrefix) + len(server) + len(schema.MCPSeparator) + len(tool.Get("name").Str())
	return name, len(tool.Get("description").Str()) + compactSize(tool.Get("inputSchema"))
}

// compactSize is the length of a value without its layout, so that a saved list counts as the live one does.
func compactSize(node *doc.Node) int {
	if node == nil {
		return 0
	}
	if !node.IsContainer() {
		return node.Span.End - node.Span.Start
	}
	size := len("{")
	for _, child := range node.Children {
		size += compactSize(child) + len(",")
		if child.IsMember() {
			size += len(child.Key) + len(`"":`)
		}
	}
	return max(size, len("{}"))
}
