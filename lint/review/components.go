package review

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/effect"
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
	componentOf := func(fact *effect.Fact) *component {
		if byID[fact.ID] == nil {
			byID[fact.ID] = newComponent(p, fact)
			components = append(components, byID[fact.ID])
		}
		return byID[fact.ID]
	}
	// The fact without a Name says that the component loads.
	for _, fact := range effect.Of(p.old, kinds) {
		if fact.Name == "" {
			componentOf(&fact).old = fact.File
		}
	}
	for _, fact := range effect.Of(p.now, kinds) {
		if fact.Name == "" {
			componentOf(&fact).now = fact.File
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
	c.title = noun + " " + asName(fact.Owner)
	return c
}

func (c *component) addChange(direction Direction, at place, message string) *Change {
	return c.add(direction, c.topic, at, c.title, message)
}

func (c *component) compare() {
	if c.now == nil {
		at, because := c.locateRemoved(&effect.Fact{Path: c.old.Path})
		c.addChange(Changed, at, "the "+c.title+" is gone"+because)
		return
	}
	c.old, c.now = c.before.fullFile(c.old), c.after.fullFile(c.now)
	if !c.now.Parsed() {
		return
	}
	changes := len(c.changes)
	c.compareGrants()
	c.compareInjections()
	differences := slices.DeleteFunc(effect.Compare(valuesOf(c.old), valuesOf(c.now)), func(d effect.Difference) bool {
		// For a new component, only a more lenient permissionMode is worth reporting.
		return c.old == nil && (d.After.Name != "permissionMode" || valueDirection(d) != Wider)
	})
	c.reportValues(c.topic, "in the "+c.fullTitle()+", ", differences)
	at, what := topOf(c.now.Path), "description"
	if c.now.Style != nil {
		what = "text"
	}
	switch {
	case c.old == nil && len(c.changes) == changes:
		c.addChange(Changed, at, "the "+c.title+" is new")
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

// fullFile reloads a skill of which the session kept only a summary. It accepts nil.
func (s *side) fullFile(file *claude.File) *claude.File {
	if file == nil {
		return nil
	}
	return s.ProjectOf(file.Root).FullFile(file)
}

// valuesOf lists the front matter values that grant, run or forbid something. allowed-tools is left to compareGrants.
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

// contextOf returns the text that the file adds to the context when a session starts.
func contextOf(file *claude.File) string {
	switch {
	case file.Style != nil && file.Parsed():
		return file.Body()
	case file.Agent != nil:
		return file.Agent.Description
	case file.Skill != nil:
		return file.Skill.Description.Text
	}
	return ""
}
