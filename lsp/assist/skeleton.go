package assist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// skeleton is the outline of a value, for the user to fill in.
type skeleton struct {
	key  string
	kind schema.Type
	// text is a scalar's placeholder or, if fixed is set, its value. If it is empty, completion continues there.
	text  string
	fixed bool
	// opaque marks an object or a list whose contents no table describes.
	opaque   bool
	children []skeleton
}

// skeletonOf returns the minimal value of that type for a field.
func skeletonOf(field *schema.Field, kind schema.Type) skeleton {
	value := skeleton{kind: kind}
	example := exampleOf(field)
	switch {
	case example.Is(kind):
		value = skeletonOfExample(example)
	case kind == schema.Object && field.Tag != "":
		value = minimalObject(field, field.Child(field.Tag, "").Values[0])
	case kind == schema.Object:
		value = minimalObject(field, "")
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

// minimalObject returns an object with the given tag and only its required keys.
func minimalObject(table *schema.Field, tag string) skeleton {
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
	handlers := listOf(minimalObject(&schema.HookHandler, handlerType))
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
		keys := sliceutil.Map(s.children, func(child skeleton) string { return child.key })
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
