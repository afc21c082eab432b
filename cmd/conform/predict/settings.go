package predict

import (
	"cmp"
	"slices"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/schema"
)

func (p *prediction) addSettings(project *claude.Project) {
	for _, file := range project.SettingsFiles() {
		if file.Tree == nil {
			continue
		}
		scope := file.Scope.String()
		p.Facts.Add(input.SettingsLoad, scope)
		p.addIgnored(file)
		before := len(p.Facts)
		p.addValues(file, file.Tree, skippedNodes(file))
		for _, handler := range file.Hooks.Handlers() {
			if handler.Skipped == nil {
				p.Facts.Add(input.ValueKept, scope, handler.Node.Pointer())
			}
		}
		// A session does not list a file of which nothing is left.
		if len(p.Facts) == before && p.in.Get(input.Quiet) != "" {
			p.Ignored.Add(input.SettingsLoad, scope)
		}
	}
}

func (p *prediction) addIgnored(file *claude.File) {
	ignored := []claude.Code{claude.TooNew, claude.WrongScope, claude.BarredValue, claude.DeprecatedKey}
	for _, problem := range file.Settings.Problems {
		if !slices.Contains(ignored, problem.Code) {
			continue
		}
		at := input.ValueKept.Fact(file.Scope.String(), problem.Node.Pointer())
		for _, fact := range p.in.All(input.Needs) {
			if strings.HasPrefix(fact+"/", at+"/") {
				p.Ignored = append(p.Ignored, fact)
			}
		}
	}
}

// skippedNodes are the rules that do not load, and the hooks, whose handlers count one by one.
func skippedNodes(file *claude.File) []*doc.Node {
	skipped := []*doc.Node{file.Tree.Get("hooks")}
	for _, list := range permission.Lists {
		for _, rule := range file.Permissions.In(list) {
			if rule.Discarded(file.Target()) {
				skipped = append(skipped, rule.Node)
			}
		}
	}
	return skipped
}

func (p *prediction) addValues(file *claude.File, parent *doc.Node, skipped []*doc.Node) {
	for _, node := range parent.Children {
		value := file.Settings.InEffect(node)
		if node.Shadowed || slices.Contains(skipped, node) || value == nil {
			continue
		}
		p.Facts.Add(input.ValueKept, file.Scope.String(), node.Pointer())
		if value.Is(schema.String) {
			p.Facts.Add(input.ValueIs, file.Scope.String(), node.Pointer(), input.JSON(value.Text))
		} else if len(value.Children) == 0 {
			p.Facts.Add(input.ValueIs, file.Scope.String(), node.Pointer(), cmp.Or(value.Text, "[]"))
		}
		p.addValues(file, value, skipped)
	}
}
