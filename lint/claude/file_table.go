package claude

import (
	"path/filepath"
	"slices"

	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// Table describes the file's JSON value or front matter. It is nil for a kind that has no table.
func (f *File) Table() *schema.Field {
	switch f.Kind {
	case discover.Settings:
		return &schema.Settings
	case discover.State:
		return &schema.State
	case discover.MCP, discover.ClientServers:
		return f.ReadBy().File
	case discover.Hooks:
		return &schema.HooksFile
	case discover.Manifest:
		return &schema.Manifest
	case discover.Marketplace:
		return &schema.Marketplace
	case discover.LSP:
		return &schema.LSPFile
	case discover.Skill:
		return &schema.SkillFile
	case discover.Command:
		return &schema.CommandFile
	case discover.Agent:
		return &schema.AgentFile
	case discover.OutputStyle:
		return &schema.StyleFile
	case discover.Rule:
		return &schema.RuleFile
	default:
		if filepath.Base(f.Path) == config.FileName {
			return &config.Table
		}
		return nil
	}
}

// FieldOf returns the schema of any node of the file, or nil.
func (f *File) FieldOf(node *doc.Node) *schema.Field {
	if node.Parent == nil {
		return f.Table()
	}
	parent := f.Contents(node.Parent)
	switch {
	case parent == nil:
		return nil
	case !node.IsMember():
		return parent.Item
	}
	field := memberField(parent, node)
	if field == nil && parent == &schema.MCPFile && f.Scope == schema.Plugin {
		// A plugin's file needs no wrapper.
		return &schema.Server
	}
	return field
}

func memberField(object *schema.Field, member *doc.Node) *schema.Field {
	var tag string
	// To look for a key among all the others of a large map would take quadratic time.
	if object.Tag != "" {
		tag = member.Parent.Get(object.Tag).Str()
	}
	if field := object.Child(member.Key, tag); field != nil || tag != "" {
		return field
	}
	// Until the tag is typed, any form may be meant.
	for _, variant := range object.Variants {
		if field := schema.Find(variant.Fields, member.Key); field != nil {
			return field
		}
	}
	return nil
}

// Contents returns the schema of what is inside the node. Unlike FieldOf it follows a field into another table, as for
// the hooks of settings or the inline servers of a manifest.
func (f *File) Contents(node *doc.Node) *schema.Field {
	field := f.FieldOf(node)
	if field == nil {
		return nil
	}
	role, key := field.Role, node.Key
	if list := node.Parent; list.Is(schema.Array) && field.Type == schema.String|schema.Object && field.Fields == nil {
		role, key = f.FieldOf(list).Role, list.Key
	}
	switch {
	case role == schema.RoleServers && f.Kind == discover.Agent && node.Is(schema.Array):
		return &agentServers
	case field == f.ReadBy().Server && node.Is(schema.Object) && !f.ReadBy().IsClaudes():
		return entryTable(f.Client, node)
	case !node.Is(schema.Object) || field.IsMap():
		return field
	case role == schema.RoleHooks:
		return &schema.Hooks
	case role == schema.RoleServers:
		return &serverMap
	case role == schema.RolePluginPath && key == "lspServers":
		return &schema.LSPFile
	case role == schema.RolePluginPath && key == "commands":
		return &schema.InlineCommands
	}
	return field
}

var (
	serverMap    = schema.Field{Type: schema.Object, Role: schema.RoleServers, Item: &schema.Server}
	agentServers = schema.Field{Type: schema.Array,
		Item: &schema.Field{Type: schema.String | schema.Object, Role: schema.RoleServerName}}
)

// Widens reports whether the value, in that field, would grant something, run a command or turn off a guard.
func Widens(node *doc.Node, field *schema.Field) bool {
	if field == nil {
		return false
	}
	if field.Powers().Widens(node.Text) {
		return true
	}
	tag := node.Get(field.Tag).Str()
	return slices.ContainsFunc(node.Children, func(child *doc.Node) bool {
		if child.IsMember() {
			return Widens(child, field.Child(child.Key, tag))
		}
		return Widens(child, field.Item)
	})
}
