package claude

import (
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/claude/permission"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/address"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

// ContextPart is something that a configuration puts into the model's context at the start of every session.
type ContextPart struct {
	// Kind is "memory", "skills", "agents", "style" or "tools".
	Kind, Name string
	Tokens     int
	// Deferred is what its tools take besides, once tool search has loaded them all.
	Deferred int
}

// Context lists the parts, largest first, and the servers whose tools cannot be counted for want of a saved list.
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
	agents, size := 0, 0
	for _, agent := range p.Agents() {
		if agent.ShadowedBy == nil {
			agents, size = agents+1, size+len("- : \n")+len(agent.Name)+len(agent.File.Agent.Description)
		}
	}
	add("agents", "the listing of "+phrase.Counted(agents, "agent"), size)
	chosen := p.Setting("outputStyle").Node().Str()
	for _, style := range p.Styles() {
		if style.Name == chosen && style.ShadowedBy == nil {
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
	for file := range loadedIn(group{p.lineage(), discover.ToolList}) {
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

// savedList finds a server's list beside the project or plugin that declares it, or else among the project's, by file
// name.
func (p *Project) savedList(server *Server, byName map[string]*File) *File {
	_, fsys := p.Whole(server.File)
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
		if size += compactSize(child) + len(","); child.IsMember() {
			size += len(child.Key) + len(`"":`)
		}
	}
	return max(size, len("{}"))
}

// defersTools reports whether settings leave tool search on. A threshold counts as on.
func (p *Project) defersTools() bool {
	getenv := func(name string) string {
		text, _ := p.Env(name)
		return text
	}
	return p.ToolSearchDenial() == nil && ToolSearchOffBy(getenv) == ""
}

// ToolSearchDenial is the rule that takes ToolSearch from the model, or nil.
func (p *Project) ToolSearchDenial() *PermissionRule {
	for _, rule := range p.Policy("").Entries {
		if rule.List == permission.Deny && rule.Tool == "ToolSearch" && rule.WholeTool() {
			return rule
		}
	}
	return nil
}

// ToolSearchOffBy names the variable that turns tool search off, or is "".
func ToolSearchOffBy(getenv func(string) string) string {
	const search, betas, base = "ENABLE_TOOL_SEARCH", "CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS", "ANTHROPIC_BASE_URL"
	mode := getenv(search)
	on, known := schema.ParseSwitch(mode)
	threshold, isAuto := strings.CutPrefix(mode, "auto:")
	percent, _ := strconv.Atoi(strings.TrimSuffix(threshold, "%"))
	withoutBetas, _ := schema.ParseSwitch(getenv(betas))
	switch {
	case known && !on, isAuto && percent >= 100:
		return search
	case withoutBetas:
		return betas
	case mode == "" && isGateway(getenv(base)):
		return base
	}
	return ""
}

// isGateway reports whether a base URL leads to another host than Anthropic's API or this machine.
func isGateway(baseURL string) bool {
	parsed, err := url.Parse(baseURL)
	return err == nil && parsed.Host != "" && parsed.Host != schema.APIHost && !address.IsLocalHost(parsed.Host)
}
