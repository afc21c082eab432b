package review

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/discover"
	"mcplint/lint/effect"
)

// compareWorkflows compares the rules that the steps of each workflow give to Claude Code's action, taken together.
func (p pair) compareWorkflows() {
	for now := range p.now.Own.All(discover.Workflow) {
		if now.Workflow == nil || p.isUnchanged(now.Path) {
			continue
		}
		rules := effect.Rules{List: workflowRules(now), Folders: permission.Folders{Work: now.Root.Dir}}
		old := effect.Rules{List: workflowRules(p.before.File(now.Path)), Folders: rules.Folders}
		wider, narrower, example := compareGrants(old, rules, now.Target())
		at, file := topOf(now.Path), p.asPath(now.Path)
		title := "the workflow " + file
		if wider != nil {
			p.add(Wider, Permissions, at, file, title+" now lets Claude use "+asNames(wider)).Call = example
		}
		if narrower != nil {
			p.add(Narrower, Permissions, at, file, title+" no longer lets Claude use "+asNames(narrower))
		}
	}
}

// workflowRules accepts nil.
func workflowRules(file *claude.File) (rules []*permission.Rule) {
	if file == nil || file.Workflow == nil {
		return nil
	}
	for _, given := range file.Workflow.Rules {
		rules = append(rules, new(permission.Parse(given.Text, given.List, file.Target())))
	}
	return slices.DeleteFunc(rules, func(rule *permission.Rule) bool { return rule.Skip != 0 })
}
