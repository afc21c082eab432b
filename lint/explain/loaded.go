package explain

import (
	"cmp"
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// The states of an item. Servers have their own, such as "rejected".
const (
	stateLoaded   = "loaded"
	stateOnDemand = "on demand"
	stateShadowed = "shadowed"
	stateDropped  = "dropped"
	stateOff      = "off"
	stateIgnored  = "ignored"
	stateDead     = "never fires"
	stateBroken   = "cannot start"
	stateUnseen   = "not in sight"
)

// item is one thing that a session loads, or does not.
type item struct {
	Name  string `json:"name,omitzero"`
	Scope string `json:"scope"`
	Location
	State string `json:"state"`
	Why   string `json:"why,omitzero"`

	Event   string  `json:"event,omitzero"`
	Matcher string  `json:"matcher,omitzero"`
	Tokens  int     `json:"tokens,omitzero"`
	Imports []*item `json:"imports,omitzero"`
	// Ignored are the parts of a file that Claude passes over.
	Ignored []*item `json:"ignored,omitzero"`
}

type inventory struct {
	Coverage
	Settings    []*item      `json:"settings"`
	Servers     []*item      `json:"servers"`
	Desktop     []*item      `json:"desktopServers"`
	Hooks       []*item      `json:"hooks"`
	Skills      []*item      `json:"skills"`
	Agents      []*item      `json:"agents"`
	Styles      []*item      `json:"outputStyles"`
	Plugins     []*item      `json:"plugins"`
	Memory      []*item      `json:"memory"`
	NotRead     []*item      `json:"notRead"`
	Clients     []clientView `json:"clients,omitzero"`
	Differences []difference `json:"serverDifferences,omitzero"`
	Context     struct {
		MemoryTokens       int `json:"memoryTokens"`
		ListingTokens      int `json:"skillListingTokens"`
		ListingBudgetShare int `json:"skillListingPercentOfBudget"`
		// Tokens is the sum of the Parts.
		Tokens int           `json:"tokens"`
		Parts  []contextPart `json:"parts"`
		// Unmeasured are the servers without a saved list of tools.
		Unmeasured []string `json:"serversNotCounted,omitzero"`
	} `json:"context"`
}

type contextPart struct {
	Kind     string `json:"kind"`
	Name     string `json:"name"`
	Tokens   int    `json:"tokens"`
	Deferred int    `json:"deferredTokens,omitzero"`
}

type lister struct {
	View
	project *claude.Project
	listing *claude.SkillListing
}

// Loaded shows what a session loads, from where, and why it does not load the rest.
func Loaded(project *claude.Project, view View) error {
	s := lister{view, project, project.SkillListing()}
	all := &inventory{
		Coverage:    view.coverage(project),
		Settings:    s.settings(),
		Servers:     s.servers(project.Servers(), s.files(discover.MCP|discover.State)),
		Desktop:     s.serversOf(&schema.Desktop),
		Clients:     s.clientViews(),
		Differences: s.differences(),
		Hooks:       s.hooks(),
		Skills:      s.definitions(project.Skills(), discover.Skill|discover.Command, project.PluginsOnly("skills")),
		Agents:      s.definitions(project.Agents(), discover.Agent, project.PluginsOnly("agents")),
		Styles:      s.definitions(project.Styles(), discover.OutputStyle, nil),
		Plugins:     s.plugins(),
		Memory:      s.memory(),
		NotRead:     s.strays(),
	}
	all.Context.ListingBudgetShare = 100 * s.listing.Columns / max(s.listing.Budget, 1)
	parts, unmeasured := project.Context()
	all.Context.Parts, all.Context.Unmeasured = []contextPart{}, unmeasured
	for _, part := range parts {
		all.Context.Tokens += part.Tokens
		switch part.Kind {
		case "memory":
			all.Context.MemoryTokens += part.Tokens
		case "skills":
			all.Context.ListingTokens = part.Tokens
		}
		all.Context.Parts = append(all.Context.Parts, contextPart(part))
	}
	return view.answer(all.Coverage, all, all.write)
}

func (s lister) item(file *claude.File, at source.Span, name, state, why string) *item {
	return &item{Name: secret.Mask(name), Scope: file.Scope.String(), Location: s.locate(file, at), State: state,
		Why: secret.MaskFrom(file.Source, why)}
}

// loaded describes a file that loads, with the parts of it that do not.
func (s lister) loaded(file *claude.File, name string) *item {
	entry := s.item(file, source.Span{}, name, stateLoaded, "")
	whole, _ := s.project.Whole(file)
	entry.Ignored = s.ignored(claude.PassedOver(whole))
	return entry
}

func (s lister) ignored(problems []*claude.Problem) (items []*item) {
	for _, problem := range problems {
		why := problem.String()
		if effect := problem.Effect(); effect != "" {
			why += "; " + effect
		}
		items = append(items, s.item(problem.File, problem.Span, "", stateIgnored, why))
	}
	return items
}

// lost describes a file that does not load.
func (s lister) lost(file *claude.File) *item {
	if file.Dropped == nil {
		return s.item(file, source.Span{}, file.Name, stateDropped, claude.Unreadable)
	}
	return s.item(file, file.Dropped.Span, file.Name, stateDropped, file.Dropped.String())
}

func (s lister) settings() (items []*item) {
	for _, file := range s.project.AllSettingsFiles() {
		switch {
		case file.Scope&s.project.Without != 0:
			items = append(items, s.item(file, source.Span{}, "", stateOff, claude.SourceLeftOut))
		case file.Loads():
			items = append(items, s.loaded(file, ""))
		default:
			lost := s.lost(file)
			lost.Why += file.GuardsLost("; ")
			items = append(items, lost)
		}
	}
	return items
}

func (s lister) servers(servers []claude.SessionServer, files []*claude.File) (items []*item) {
	for _, server := range servers {
		entry := s.item(server.File, server.Node.Head(), server.FullName(), server.State.String(), server.Why)
		entry.Scope = server.Scope.String()
		items = append(items, entry)
	}
	for _, file := range files {
		if file.Stray == 0 && !file.Loads() && file.Servers.Count() == 0 {
			items = append(items, s.lost(file))
		}
	}
	return items
}

func (s lister) hooks() (items []*item) {
	handlers := s.project.Handlers()
	for _, file := range s.project.AllSettingsFiles() {
		for _, handler := range file.Hooks.Handlers() {
			if !file.Loads() {
				handlers = append(handlers, claude.SessionHandler{Handler: handler,
					Off: &claude.Problem{Why: "its file is dropped"}})
			}
		}
	}
	for _, handler := range handlers {
		entry := s.item(handler.File, handler.Node.Span, handler.MaskedAction(), "", "")
		entry.Event, entry.Matcher = handler.Group.Event.Name, handler.Group.Node.Get("matcher").Str()
		state, why := s.handlerState(handler)
		entry.State, entry.Why = state, secret.Mask(why)
		items = append(items, entry)
	}
	slices.SortStableFunc(items, func(a, b *item) int { return cmp.Compare(a.Event, b.Event) })
	for _, file := range s.files(discover.Hooks | discover.Manifest) {
		if file.Loads() {
			items = append(items, s.ignored(claude.PassedOver(file))...)
		} else if file.Stray == 0 && file.Kind == discover.Hooks {
			items = append(items, s.lost(file))
		}
	}
	return items
}

func (s lister) handlerState(handler claude.SessionHandler) (state, why string) {
	if handler.Off != nil {
		return stateOff, handler.Off.String()
	}
	if why := handler.WhyNeverFires(); why != "" {
		return stateDead, why
	}
	_, fsys := s.project.Whole(handler.File)
	if why := handler.WhyNotStarted(fsys); why != "" {
		return stateBroken, why
	}
	if handler.While != "" {
		return stateOnDemand, "while " + handler.While + " runs"
	}
	return stateLoaded, ""
}

// definitions also lists the files that do not load, or that a policy bars.
func (s lister) definitions(definitions []claude.Definition, kinds discover.Kind, bar *claude.Problem) (items []*item) {
	for _, definition := range definitions {
		entry := s.loaded(definition.File, definition.Name)
		if definition.ShadowedBy != nil {
			entry.State = stateShadowed
			entry.Why = "by " + s.locate(definition.ShadowedBy, source.Span{}).String()
		} else if definition.File.Skill != nil {
			entry.State, entry.Why = s.skillState(definition)
		}
		items = append(items, entry)
	}
	for _, file := range s.files(kinds) {
		isNote := file.Agent != nil && !file.Agent.IsMeant()
		if file.Stray == 0 && !file.Loads() && !isNote {
			items = append(items, s.lost(file))
		} else if bar != nil && file.Loads() && file.Scope&(schema.Project|schema.User) != 0 {
			items = append(items, s.item(file, source.Span{}, file.Name, claude.ServerBlocked.String(), bar.String()))
		}
	}
	return items
}

func (s lister) skillState(definition claude.Definition) (state, why string) {
	skill := definition.File.Skill
	switch override := s.listing.Override(skill); {
	case override == "off":
		return stateOff, "skillOverrides turns it off"
	case skill.Conditional:
		return stateOnDemand, "when Claude reads a file that matches its paths"
	case definition.OnDemand:
		return stateOnDemand, claude.WhenReadBelow(s.Dir, definition.File.Root.Dir)
	case skill.Flawed:
		why = "its front matter is lost or cut"
	case skill.Manual, override == "user-invocable-only":
		why = "only the user can run it"
	case skill.Hidden:
		why = "only the model can run it"
	case override == "name-only":
		why = "skillOverrides keeps its description from the model"
	}
	return stateLoaded, why
}

func (s lister) plugins() (items []*item) {
	for _, plugin := range s.project.PluginStates() {
		entry := &item{
			Name: plugin.Name, Scope: schema.Plugin.String(), Location: Location{Path: source.Rel(s.Dir, plugin.Dir)},
			State: stateLoaded,
		}
		if plugin.Dir == s.Dir {
			entry.Path = "."
		}
		if plugin.Off != nil {
			entry.State, entry.Why = stateOff, plugin.Off.String()
		}
		items = append(items, entry)
	}
	for _, enabled := range s.project.PluginsOutOfSight() {
		const why = "it loads if it is installed; its servers, hooks, skills and agents are not listed here"
		items = append(items, s.item(enabled.File, enabled.Node.Span, enabled.Node.Key, stateUnseen, why))
	}
	return items
}

func (s lister) strays() (items []*item) {
	for _, file := range s.files(discover.AllKinds) {
		if file.Stray == 0 {
			continue
		}
		if problem := claude.NeverRead(s.project.Whole(file)); problem != nil {
			items = append(items, s.item(file, source.Span{}, "", stateDropped, problem.String()))
		}
	}
	return items
}

// files lists those of the scopes that the session reads, whether they load or not.
func (s lister) files(kinds discover.Kind) (files []*claude.File) {
	project, seen := s.project, map[*claude.Folder]bool{}
	folders := slices.Concat([]*claude.Folder{project.Managed, project.Own}, project.Above(),
		[]*claude.Folder{project.User},
		project.EnabledPlugins())
	for _, folder := range folders {
		if !seen[folder] {
			seen[folder], files = true, slices.AppendSeq(files, folder.All(kinds))
		}
	}
	return slices.DeleteFunc(files, func(file *claude.File) bool { return file.Scope&project.Without != 0 })
}
