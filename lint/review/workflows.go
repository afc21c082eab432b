package review

import (
	"maps"
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/schema"
)

// compareWorkflows compares what the steps of each workflow give to Claude Code's action, taken together.
func (p pair) compareWorkflows() {
	for current := range p.now.Own.All(discover.Workflow) {
		if current.Workflow == nil || p.isUnchanged(current.Path) {
			continue
		}
		old, now := givenBy(p.before.File(current.Path)), givenBy(current)
		at, file := topOf(current.Path), p.asPath(current.Path)
		title, folders := "the workflow "+file, permission.Folders{Work: current.Root.Dir}
		if current.Workflow.SkipsOwnChange {
			p.add(Changed, Checks, at, file, title+" differs, so Claude's action skips this pull request and ends green")
		}
		wider, narrower, example := changedGrants(effect.Rules{List: old.rules, Folders: folders},
			effect.Rules{List: now.rules, Folders: folders}, current.Target())
		if wider != nil {
			p.add(Wider, Permissions, at, file, title+" now lets Claude use "+asNames(wider)).Call = example
		}
		if narrower != nil {
			p.add(Narrower, Permissions, at, file, title+" no longer lets Claude use "+asNames(narrower))
		}
		if now.leniency > old.leniency {
			mode := schema.ModesByLeniency[now.leniency]
			p.add(Wider, Settings, at, file, title+" now runs in the mode "+asName(mode))
		}
		if names := differing(old.servers, now.servers); names != nil {
			p.add(Wider, Servers, at, file, title+" has a new or different server: "+asNames(names))
		}
		if keys := differing(old.settings, now.settings); keys != nil {
			p.add(Changed, Settings, at, file, title+" has new or different settings: "+asNames(keys))
		}
	}
}

// stepInputs is what the steps of a workflow give to the action.
type stepInputs struct {
	rules []*permission.Rule
	// leniency is the place in schema.ModesByLeniency of the most lenient mode, and at least that of the default.
	leniency          int
	servers, settings map[string]*doc.Node
}

// givenBy accepts nil.
func givenBy(file *claude.File) stepInputs {
	given := stepInputs{servers: map[string]*doc.Node{}, settings: map[string]*doc.Node{}}
	given.addMode("default")
	if file == nil || file.Workflow == nil {
		return given
	}
	for _, rule := range file.Workflow.Rules {
		given.addRule(rule.Text, rule.List, file.Target())
	}
	for _, mode := range file.Workflow.Modes {
		given.addMode(mode)
	}
	for _, inline := range file.Workflow.Inline {
		root := doc.ParseJSON(inline.Text).Root
		if inline.Kind == discover.Settings {
			given.addSettings(root, file.Target())
			continue
		}
		for server := range root.Get(schema.ServersKey).Members() {
			given.servers[server.Key] = server
		}
	}
	return given
}

func (s *stepInputs) addSettings(root *doc.Node, target *schema.Target) {
	for member := range root.Members() {
		if member.Key != "permissions" {
			s.settings[member.Key] = member
		}
	}
	s.addMode(root.Get("permissions", "defaultMode").Str())
	for _, list := range permission.Lists {
		for _, rule := range root.Get("permissions", list.String()).Strings() {
			s.addRule(rule.Text, list, target)
		}
	}
}

func (s *stepInputs) addMode(mode string) { s.leniency = max(s.leniency, schema.Leniency(mode)) }

func (s *stepInputs) addRule(text string, list permission.List, target *schema.Target) {
	if rule := permission.Parse(text, list, target); rule.Skip == 0 {
		s.rules = append(s.rules, &rule)
	}
}

// differing lists the names that are new, or have another value.
func differing(old, now map[string]*doc.Node) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if !doc.Equal(old[name], now[name]) {
			names = append(names, name)
		}
	}
	return names
}
