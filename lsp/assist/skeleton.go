package assist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// skeleton is a value to fill in.
type skeleton struct {
	key  string
	kind schema.Type
	// text is a scalar's placeholder or, with fixed, its value. Without one, completion goes on at its place.
	text  string
	fixed bool
	// opaque marks an object or a list whose contents no table describes.
	opaque   bool
	children []skeleton
}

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
		server := required(client.Server.Form(string(transport)), "")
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
		forms = append(forms, form{tag + " " + noun, required(table, tag)})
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
		isAlias := func(tag string) bool { return string(schema.TransportOf(tag)) != tag }
		return slices.DeleteFunc(slices.Clone(schema.ServerTypes), isAlias)
	case table.Tag == "":
		return nil
	}
	return table.Child(table.Tag, "").Values
}

// handlerTypes are those that the cursor's event can run in the target release.
func (q *Query) handlerTypes() []string {
	event, all := q.event(), schema.HookHandler.Child(schema.HookHandler.Tag, "").Values
	return slices.DeleteFunc(slices.Clone(all), func(handlerType string) bool {
		return slices.Contains(event.Refuses, handlerType) || !q.file.Target().Has(schema.HandlerSince(handlerType))
	})
}

// skeletonOf is the least value of one of the field's types.
func skeletonOf(field *schema.Field, kind schema.Type) skeleton {
	value := skeleton{kind: kind}
	example := exampleOf(field)
	switch {
	case example.Is(kind):
		value = skeletonOfExample(example)
	case kind == schema.Object && field.Tag != "":
		value = required(field, field.Child(field.Tag, "").Values[0])
	case kind == schema.Object:
		value = required(field, "")
	case kind == schema.Array:
		value.opaque = field.Item == nil
	case kind == schema.Number:
		value.text = strconv.FormatFloat(max(cmp.Or(field.Range, &schema.Range{}).Min, 1), 'f', -1, 64)
	case kind == schema.String && len(field.Values) == 1 && !field.Open:
		value.text, value.fixed = field.Values[0], true
	case kind == schema.String && !hasChoices(field):
		value.text = cmp.Or(field.Name, "text")
	}
	return value
}

func exampleOf(field *schema.Field) *doc.Node {
	if field.Example == "" {
		return nil
	}
	return doc.ParseJSON(field.Example).Root
}

func skeletonOfExample(node *doc.Node) skeleton {
	value := skeleton{key: node.Key, kind: node.Type, text: node.Text}
	for _, child := range node.Children {
		value.children = append(value.children, skeletonOfExample(child))
	}
	return value
}

// hasChoices reports whether completion knows strings for the field.
func hasChoices(field *schema.Field) bool {
	isProse := field.Role == 0 || field.Role == schema.RoleDescription || field.Role == schema.RoleExpanded
	return field.Values != nil || !isProse
}

// required sketches an object of the table with that tag, and the keys that it cannot do without.
func required(table *schema.Field, tag string) skeleton {
	object := skeleton{kind: schema.Object, opaque: table.Fields == nil && !table.IsMap()}
	for _, key := range table.Keys(tag) {
		var child skeleton
		switch {
		case key.Name == table.Tag:
			child = skeleton{kind: schema.String, text: tag, fixed: true}
		case key.Required, key.Name == "args" && table != &schema.HookHandler:
			// Of several types, the first.
			child = skeletonOf(&key, cmp.Or(key.Type.First(), schema.String))
		default:
			continue
		}
		child.key = key.Name
		object.children = append(object.children, child)
	}
	return object
}

func listOf(item skeleton) skeleton { return skeleton{kind: schema.Array, children: []skeleton{item}} }

func hookGroup(event *schema.Event, handlerType string) skeleton {
	handlers := listOf(required(&schema.HookHandler, handlerType))
	handlers.key = "hooks"
	children := []skeleton{handlers}
	if event.Subject != "" {
		children = slices.Insert(children, 0, skeleton{key: "matcher", kind: schema.String})
	}
	return skeleton{kind: schema.Object, children: children}
}

// label shows the value on one line, without what stands inside it.
func (s skeleton) label() string {
	switch s.kind {
	case schema.String:
		return doc.String(s.text)
	case schema.Array:
		return "[]"
	case schema.Object:
		keys := make([]string, len(s.children))
		for i, child := range s.children {
			keys[i] = child.key
		}
		return "{" + strings.Join(keys, ", ") + "}"
	default:
		return s.text
	}
}

// isBlock reports whether YAML lays the value out on lines of its own.
func (s skeleton) isBlock() bool {
	return s.kind&(schema.Array|schema.Object) != 0 && (s.children != nil || !s.opaque)
}

func (s skeleton) brackets() string {
	if s.kind == schema.Array {
		return "[]"
	}
	return "{}"
}
