package review

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/claude/permission"
	"mcplint/lint/effect"
	"mcplint/lint/syntax/secret"
	"mcplint/lint/syntax/shell"
)

func ruleOf(text string, file *claude.File) *permission.Rule {
	return new(permission.Parse(text, permission.Allow, file.Target()))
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

// compareGrants reports the skill's new grants as one change, and its removed grants as another.
func (c *component) compareGrants() {
	now := grantsOf(c.now)
	now.Folders.Work = c.now.Root.Dir
	wider, narrower, example := changedGrants(grantsOf(c.old), now, c.now.Target())
	at := topOf(c.now.Path)
	if node := c.now.Tree.Get("allowed-tools"); node != nil {
		at = placeIn(c.now.Source, node.Head())
	}
	if wider != nil {
		c.addChange(Wider, at, "while the "+c.fullTitle()+" runs, it grants "+asNames(wider)).Call = example
	}
	if narrower != nil {
		c.addChange(Narrower, at, "the "+c.title+" no longer grants "+asNames(narrower))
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
		verdict := claude.DecideInjection(c.now, unaided, nil, injection.Text)
		if known[injection.Text] || verdict.Runs() {
			continue
		}
		known[injection.Text] = true
		c.addChange(Wider, placeIn(c.now.Source, injection.Span),
			"as it loads, the "+c.fullTitle()+" runs "+asCode(secret.PublicCode(injection.Text))+
				" where a rule allows that")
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
	if skill = s.fullFile(skill); skill.Skill == nil || !skill.Parsed() {
		return nil
	}
	site := claude.CommandSite(skill, command.Injected, s.fsys)
	for injection := range claude.Injections(skill) {
		scripts = append(scripts, scriptsOf(shell.Parse(injection.Text), site)...)
	}
	return scripts
}
