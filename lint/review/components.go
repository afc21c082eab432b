package review

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/claude/permission"
	"mcplint/lint/discover"
	"mcplint/lint/effect"
	"mcplint/lint/syntax/secret"
	"mcplint/lint/syntax/shell"
)

// component is a skill, a command, an agent or an output style on both sides. One of the files may be nil.
type component struct {
	pair
	topic Topic
	// title is such as "skill deploy".
	title    string
	old, now *claude.File
}

func (p pair) compareComponents() {
	const kinds = effect.Skill | effect.Agent | effect.Style
	byID := map[effect.ID]*component{}
	var components []*component
	for i, facts := range [...][]effect.Fact{effect.Of(p.old, kinds), effect.Of(p.now, kinds)} {
		for _, fact := range facts {
			if fact.Name != "" {
				continue
			}
			if byID[fact.ID] == nil {
				byID[fact.ID] = newComponent(p, &fact)
				components = append(components, byID[fact.ID])
			}
			if i == 0 {
				byID[fact.ID].old = fact.File
			} else {
				byID[fact.ID].now = fact.File
			}
		}
	}
	for _, c := range components {
		if c.old == nil || c.now == nil || c.old.Path != c.now.Path || !p.isUnchanged(c.now.Path) {
			c.compare()
		}
		c.compareInjectedScripts()
	}
}

func newComponent(p pair, fact *effect.Fact) *component {
	c := &component{pair: p, topic: Skills}
	noun := "skill"
	switch fact.File.Kind {
	case discover.Command:
		noun = "command"
	case discover.Agent:
		noun, c.topic = "agent", Agents
	case discover.OutputStyle:
		noun, c.topic = "output style", Context
	}
	c.title = noun + " " + name(fact.Owner)
	return c
}

func (c *component) say(direction Direction, at place, message string) *Change {
	return c.add(direction, c.topic, at, c.title, message)
}

func (c *component) compare() {
	if c.now == nil {
		at, because := c.locate(effect.Difference{Before: &effect.Fact{Path: c.old.Path}})
		c.say(Changed, at, "the "+c.title+" is gone"+because)
		return
	}
	c.old, c.now = c.before.whole(c.old), c.after.whole(c.now)
	if !c.now.Parsed() {
		return
	}
	changes := len(c.changes)
	c.compareGrants()
	c.compareInjections()
	differences := slices.DeleteFunc(effect.Compare(valuesOf(c.old), valuesOf(c.now)), func(d effect.Difference) bool {
		// What limits a new one takes nothing away, and what it admits was there for any other.
		return c.old == nil && d.After.Name != "permissionMode"
	})
	if c.old == nil {
		differences = slices.DeleteFunc(differences, func(d effect.Difference) bool { return judgeValue(d) != Wider })
	}
	c.reportValues(c.topic, "in the "+c.fullTitle()+", ", differences)
	at, what := place{c.now.Path, 1}, "description"
	if c.now.Style != nil {
		what = "text"
	}
	switch {
	case c.old == nil && len(c.changes) == changes:
		c.say(Changed, at, "the "+c.title+" is new")
	case c.old != nil && !isManual(c.now) && !sameWords(contextOf(c.old), contextOf(c.now)):
		c.add(Changed, Context, at, c.title, "the "+what+" of the "+c.title+" has changed")
	}
}

func (c *component) fullTitle() string {
	if c.old == nil {
		return "new " + c.title
	}
	return c.title
}

// whole reads a skill again, of which only a summary is kept. It accepts nil.
func (s *side) whole(file *claude.File) *claude.File {
	if file == nil || !file.IsSummary() {
		return file
	}
	return claude.Load(s.ProjectOf(file.Root).Own.FS, file.Entry)
}

// valuesOf lists the values of front matter that have a power, but for the grants, which are compared as rules.
func valuesOf(file *claude.File) []effect.Fact {
	if file == nil {
		return nil
	}
	return slices.DeleteFunc(effect.OfFile(file), func(fact effect.Fact) bool {
		isNoTool := fact.Item != "" && fact.Name != "allowed-tools" &&
			!effect.NamesATool(ruleOf(fact.Item, file), file.Target())
		return fact.Handler != nil || fact.Server != nil || fact.Power == 0 || fact.Name == "allowed-tools" || isNoTool
	})
}

// isManual reports whether the description is kept from the model.
func isManual(file *claude.File) bool { return file.Skill != nil && file.Skill.Manual }

// contextOf is what the file may put into the context at the start.
func contextOf(file *claude.File) string {
	switch {
	case file.Style != nil && file.Parsed():
		return bodyOf(file)
	case file.Agent != nil:
		return file.Agent.Description
	case file.Skill != nil:
		return file.Skill.Description.Text
	}
	return ""
}

func ruleOf(text string, file *claude.File) *permission.Rule {
	rule := permission.Parse(text, permission.Allow, file.Target())
	return &rule
}

func grantsOf(file *claude.File) (rules effect.Rules) {
	if file == nil || file.Skill == nil || file.Front == nil || file.Hooks != nil && file.Hooks.Dropped != nil {
		return rules
	}
	rules.Folders.Work = file.Root.Dir
	for entry := range file.Front.ListEntries(file.Tree.Get("allowed-tools")) {
		if rule := ruleOf(entry.Text, file); rule.Skip == 0 {
			rules.List = append(rules.List, rule)
		}
	}
	return rules
}

// compareGrants makes one change of all that a skill now grants, and one of all that it no longer does.
func (c *component) compareGrants() {
	now := grantsOf(c.now)
	now.Folders.Work = c.now.Root.Dir
	wider, narrower, example := compareGrants(grantsOf(c.old), now, c.now.Target())
	at := place{c.now.Path, 1}
	if node := c.now.Tree.Get("allowed-tools"); node != nil {
		at = placeIn(c.now.Source, node.Head())
	}
	if wider != nil {
		c.say(Wider, at, "while the "+c.fullTitle()+" runs, it grants "+names(wider)).Call = example
	}
	if narrower != nil {
		c.say(Narrower, at, "the "+c.title+" no longer grants "+names(narrower))
	}
}

// compareInjections reports the commands that a skill now runs as it loads, unless they only read.
func (c *component) compareInjections() {
	if c.now.Skill == nil {
		return
	}
	known := map[string]bool{}
	if c.old != nil && c.old.Parsed() {
		for injection := range claude.Injections(c.old) {
			known[injection.Text] = true
		}
	}
	unaided := &claude.Policy{Folders: permission.Folders{Work: c.now.Root.Dir}}
	for injection := range claude.Injections(c.now) {
		if verdict := claude.JudgeInjection(c.now, unaided, nil, injection.Text); !known[injection.Text] &&
			!verdict.Runs() {
			known[injection.Text] = true
			c.say(Wider, placeIn(c.now.Source, injection.Span),
				"as it loads, the "+c.fullTitle()+" runs "+code(secret.Code(injection.Text))+
					" where a rule allows that")
		}
	}
}

// compareInjectedScripts reports a change to a script that a skill runs as it loads, on both sides.
func (c *component) compareInjectedScripts() {
	if c.old == nil || c.now == nil || c.now.Skill == nil {
		return
	}
	if read, _ := c.after.fsys.digestOf(c.now.Path); !read.mayInject {
		return
	}
	wasRun := c.before.injectedScripts(c.old)
	for _, script := range c.after.injectedScripts(c.now) {
		if slices.Contains(wasRun, script) {
			c.compareScript(caller{topic: c.topic, title: "the " + c.title, root: c.now.Root.Dir}, script)
		}
	}
}

func (s *side) injectedScripts(skill *claude.File) (scripts []string) {
	if skill = s.whole(skill); skill.Skill == nil || !skill.Parsed() {
		return nil
	}
	site := claude.CommandSite(skill, command.Injected, s.fsys)
	for injection := range claude.Injections(skill) {
		scripts = append(scripts, scriptsOf(shell.Parse(injection.Text), site)...)
	}
	return scripts
}
