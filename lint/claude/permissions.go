package claude

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

// Permissions holds the permission rules of a settings file.
type Permissions struct {
	// Lists holds every entry of deny, ask and allow, also those that are skipped.
	Lists [len(permission.Lists)][]PermissionRule
}

// PermissionRule is an entry of a list. One that is no string is skipped as empty.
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

// Policy is the permission rules that are in force in a session.
type Policy struct {
	// Rules are in the order of their files, strongest first.
	Rules []*permission.Rule
	// Entries are the same rules with their places.
	Entries []*PermissionRule
	Folders permission.Folders

	project *Project
	byRule  map[*permission.Rule]*PermissionRule
}

// Policy joins the rules of all scopes. home is the user's home folder, or "" where that is not to be known.
func (p *Project) Policy(home string) *Policy {
	policy := &Policy{Folders: permission.Folders{Work: p.Own.Dir, Home: home}, project: p}
	managedOnly := p.Setting(schema.ManagedRulesOnlyKey).Node().IsTrue()
	for _, file := range p.SettingsFiles() {
		if file.Permissions == nil || managedOnly && file.Scope != schema.Managed {
			continue
		}
		for _, rules := range file.Permissions.Lists {
			if len(rules) == 0 || file.Settings.Ignores(rules[0].Node.Parent) != nil {
				continue
			}
			policy.Rules = slices.Grow(policy.Rules, len(rules))
			policy.Entries = slices.Grow(policy.Entries, len(rules))
			for i := range rules {
				if entry := &rules[i]; entry.Skip == 0 {
					policy.Rules = append(policy.Rules, &entry.Rule)
					policy.Entries = append(policy.Entries, entry)
				}
			}
		}
	}
	for _, added := range p.Setting("permissions", "additionalDirectories").Items() {
		if folder := added.Node.Str(); folder != "" && !strings.HasPrefix(folder, "//") {
			policy.Folders.Added = append(policy.Folders.Added, folder)
		}
	}
	return policy
}

// Entry gives the place of one of the Rules, and nil for any other.
func (p *Policy) Entry(rule *permission.Rule) *PermissionRule {
	if p.byRule == nil {
		p.byRule = make(map[*permission.Rule]*PermissionRule, len(p.Entries))
		for _, entry := range p.Entries {
			p.byRule[&entry.Rule] = entry
		}
	}
	return p.byRule[rule]
}

// Call reads a call of a tool in this session. The input is a JSON object, or just its command, path or URL.
func (p *Policy) Call(tool, input string) (*permission.Call, error) {
	call, err := permission.ParseCall(tool, input, p.Folders, p.project.Target())
	if err != nil {
		return nil, err
	}
	call.Mode = p.project.Setting("permissions", "defaultMode").Node().Str()
	if call.Tool != "Agent" {
		return call, nil
	}
	// The model's spelling of an agent is forgiven before the rules see it.
	names := p.project.AgentNames()
	at := slices.IndexFunc(names, func(name string) bool { return near.Same(name, call.Subject) })
	if at >= 0 && !slices.Contains(names, call.Subject) {
		call.Subject = names[at]
	}
	return call, nil
}

// Decide says which rule decides a call.
func (p *Policy) Decide(call *permission.Call) permission.Verdict {
	return permission.Decide(p.Rules, call)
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
