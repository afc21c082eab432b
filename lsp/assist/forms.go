package assist

import (
	"slices"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// form is one of the shapes that a value can take.
type form struct {
	label string
	skeleton
}

// types are those that a node's value can have.
func (q *Query) types(node *doc.Node) schema.Type {
	switch field := q.file.FieldOf(node); {
	case field.Role == schema.RoleHooks && q.file.Kind != discover.Manifest:
		return schema.Object
	case q.file.Contents(node.Parent).KeyRole == schema.RoleEnvName:
		return schema.String
	case field.Type == schema.String|schema.Array && field.Role == 0 && field.Item != nil:
		// Only some releases and scopes take a lone string for the list.
		return schema.Array
	case field.Type == 0:
		return schema.String | schema.Boolean | schema.Array | schema.Object
	default:
		return field.Type
	}
}

// forms lists the shapes of a node's value, which need not be typed yet.
func (q *Query) forms(node *doc.Node) (forms []form) {
	if client := q.file.Client; client != nil && q.file.FieldOf(node) == client.Server {
		return serverForms(client)
	}
	types := q.types(node)
	contents := func(kind schema.Type) *schema.Field {
		return q.file.Contents(&doc.Node{Type: kind, Key: node.Key, Parent: node.Parent})
	}
	for _, kind := range [...]schema.Type{schema.String, schema.Number, schema.Boolean, schema.Array} {
		if types&kind != 0 {
			value := skeletonOf(contents(kind), kind)
			forms = append(forms, form{value.label(), value})
		}
	}
	if types&schema.Object != 0 {
		forms = append(forms, q.objectForms(contents(schema.Object))...)
	}
	return forms
}

// serverForms are a local and a remote server of another client than Claude Code.
func serverForms(client *schema.Client) (forms []form) {
	for _, transport := range [...]schema.Transport{schema.Stdio, schema.HTTP} {
		server := minimalObject(client.Server.Form(string(transport)), "")
		if row := client.Field("type", transport); row != nil && row.Required {
			tag := client.TypeOf(transport)
			server.children[0] = skeleton{key: row.Name, kind: schema.String, text: tag, fixed: true}
		}
		if transport == schema.Stdio || client.HasRemoteServers() {
			forms = append(forms, form{string(transport) + " server", server})
		}
	}
	return forms
}

// objectForms has one form for each value of the table's tag.
func (q *Query) objectForms(table *schema.Field) (forms []form) {
	noun := "object"
	switch table {
	case &schema.HookGroup:
		for _, handlerType := range q.handlerTypes() {
			forms = append(forms, form{handlerType + " hook", hookGroup(q.event(), handlerType)})
		}
		return forms
	case &schema.HookHandler:
		noun = "hook"
	case &schema.Server:
		noun = "server"
	}
	for _, tag := range q.tags(table) {
		forms = append(forms, form{tag + " " + noun, minimalObject(table, tag)})
	}
	if forms == nil {
		value := skeletonOf(table, schema.Object)
		forms = []form{{value.label(), value}}
	}
	return forms
}

// tags are the kinds of a tagged object that are worth writing at the cursor.
func (q *Query) tags(table *schema.Field) []string {
	switch {
	case table == &schema.HookHandler:
		return q.handlerTypes()
	case table == &schema.Server:
		isCanonical := func(tag string) bool { return string(schema.TransportOf(tag)) == tag }
		return sliceutil.Filter(schema.ServerTypes, isCanonical)
	case table.Tag == "":
		return nil
	}
	return table.Child(table.Tag, "").Values
}

// handlerTypes are those that the cursor's event can run in the target release.
func (q *Query) handlerTypes() []string {
	event, all := q.event(), schema.HookHandler.Child(schema.HookHandler.Tag, "").Values
	return sliceutil.Filter(all, func(handlerType string) bool {
		return !slices.Contains(event.Refuses, handlerType) && q.file.Target().Has(schema.HandlerSince(handlerType))
	})
}
