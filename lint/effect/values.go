package effect

import (
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/schema"
)

const listValue = "list"

// IsList reports whether the fact stands for a list itself and not for an item. That matters for an allow list, whose
// presence forbids everything else.
func (f *Fact) IsList() bool { return f.Value == listValue }

// appendFileValues is appendValues for one file on its own.
func appendFileValues(facts []Fact, id ID, file *claude.File) []Fact {
	if file.Tree == nil {
		return facts
	}
	return appendValues(facts, id, claude.Setting{Applied: []claude.Value{{File: file, Node: file.Tree}}}, 0)
}

// appendValues adds a fact for each scalar and list item within an object. They inherit power from it. Rules, hooks and
// servers have their own kinds of fact.
func appendValues(facts []Fact, id ID, object claude.Setting, power schema.Power) []Fact {
	for _, member := range object.Members() {
		node := member.Node()
		if node == nil || node.Is(schema.Null) && len(member.Keys) == 1 {
			continue
		}
		file := member.Applied[0].File
		field := file.FieldOf(node)
		if !isPlainValue(file, node, field) {
			continue
		}
		id.Name = strings.Join(member.Keys, ".")
		fact := factAt(id, file, node)
		fact.Power = power | field.Powers()
		switch {
		case node.Is(schema.Object) && !isComparedWhole(node, field):
			facts = appendValues(facts, id, member, fact.Power)
		case node.Is(schema.Array) || node.Is(schema.String) && takesList(field):
			facts = appendList(facts, fact, member, field)
		default:
			fact.Value = canonical(node)
			if claude.Widens(node, field) && node.Is(schema.Object) && fact.Power == 0 {
				fact.Power = schema.Runs
			}
			facts = append(facts, fact)
		}
	}
	return facts
}

// isComparedWhole reports whether an object is compared as a whole, like a command with its arguments, and not key by
// key.
func isComparedWhole(node *doc.Node, field *schema.Field) bool {
	isProgram := node.Get("command").Is(schema.String) && node.Key != "env"
	return isProgram || field != nil && field.Merge == schema.MergeWhole
}

func takesList(field *schema.Field) bool { return field != nil && field.Type&schema.Array != 0 }

// isPlainValue leaves out the keys that Claude does not know, and those that other kinds of fact cover.
func isPlainValue(file *claude.File, node *doc.Node, field *schema.Field) bool {
	switch {
	case field == nil:
		// Settings have keys that are not published, and the model has already left out the unknown ones.
		return file.Settings != nil && !schema.IsCommentKey(node.Key) && !claude.DeclaresServers(node)
	case field.Role == schema.RoleHooks, field.Role == schema.RoleServers:
		return false
	}
	return file.Settings == nil || field.Item == nil || field.Item.Role != schema.RolePermissionRule ||
		node.Parent.Key != "permissions"
}

func appendList(facts []Fact, list Fact, joined claude.Setting, field *schema.Field) []Fact {
	item := list
	list.Value = listValue
	if allowList := schema.Guards | schema.Grants; list.Power&allowList == allowList {
		item.Power &^= schema.Guards
		list.Power = schema.Guards
	} else {
		list.Power = 0
	}
	facts = append(facts, list)
	// In front matter, one string may list several tools, separated by commas or spaces.
	if file := list.File; file.Front != nil && field.Item != nil && field.Item.Role != 0 {
		for entry := range file.Front.ListEntries(list.Node) {
			item.Item = entry.Text
			facts = append(facts, item)
		}
		return facts
	}
	for _, value := range joined.Items() {
		item.Item, item.Path, item.File, item.Node = value.Node.Text, value.File.Path, value.File, value.Node
		if value.Node.IsContainer() {
			item.Item = canonical(value.Node)
		}
		facts = append(facts, item)
	}
	return facts
}
