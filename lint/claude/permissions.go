package claude

import (
	"fmt"
	"path/filepath"
	"slices"

	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// Permissions holds the permission rules of a settings file.
type Permissions struct {
	// Lists holds every entry of deny, ask and allow, also those that are skipped.
	Lists [len(permission.Lists)][]PermissionRule
}

// PermissionRule is an entry of allow, ask or deny. One that is not a string is skipped like an empty one.
type PermissionRule struct {
	permission.Rule
	File *File
	Node *doc.Node
}

func readPermissions(f *File) {
	section := f.Tree.Get("permissions")
	if section == nil {
		return
	}
	origin := &permission.Origin{}
	if f.Scope == schema.User {
		origin.Dir = filepath.Dir(f.Path)
	}
	f.Permissions = &Permissions{}
	for _, list := range permission.Lists {
		items := section.Get(list.String()).Items()
		rules := make([]PermissionRule, len(items))
		for i, item := range items {
			rules[i] = PermissionRule{permission.Parse(item.Str(), list, f.Target()), f, item}
			rules[i].Origin = origin
		}
		f.Permissions.Lists[list] = rules
	}
}

// denyCount is the number of deny rules that load. It accepts nil.
func (p *Permissions) denyCount() int {
	count := 0
	for _, rule := range p.In(permission.Deny) {
		if rule.Skip == 0 {
			count++
		}
	}
	return count
}

// In lists the entries of one list. It accepts nil.
func (p *Permissions) In(list permission.List) []PermissionRule {
	if p == nil {
		return nil
	}
	return p.Lists[list]
}

// Problem says why the rule is skipped, or is nil.
func (r *PermissionRule) Problem() *Problem {
	if r.Skip == 0 {
		return nil
	}
	why := fmt.Sprintf("the rule %s in %s is skipped: %s", doc.Quote(r.Text), r.List, r.Skip)
	return r.File.problem(Refused, r.Node, schema.LosesKey, why)
}

// Skips says why the entry of a list at that node does not load, or is nil. It accepts nil.
func (p *Permissions) Skips(node *doc.Node) *Problem {
	for _, list := range permission.Lists {
		rules := p.In(list)
		at, found := slices.BinarySearchFunc(rules, node.Span.Start, func(rule PermissionRule, start int) int {
			return rule.Node.Span.Start - start
		})
		if found {
			return rules[at].Problem()
		}
	}
	return nil
}
