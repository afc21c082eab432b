package assist

import (
	"cmp"
	"slices"

	"mcplint/lint/doc"
	"mcplint/schema"
)

// outline is a value to fill in: an object or a list of its children, or else a string.
type outline struct {
	key  string
	kind schema.Type
	// fixed is a string that is given, and not for the user to fill in.
	fixed    string
	children []outline
}

// required outlines an object of the table with that tag, and the keys that it cannot do without.
func required(table *schema.Field, tag string) outline {
	object := outline{kind: schema.Object}
	for _, key := range table.Keys(tag) {
		switch {
		case key.Name == table.Tag:
			object.children = append(object.children, outline{key: key.Name, fixed: tag})
		case key.Required:
			object.children = append(object.children, outline{key: key.Name})
		case key.Name == "args" && table != &schema.HookHandler:
			object.children = append(object.children, outline{key: key.Name, kind: schema.Array})
		}
	}
	return object
}

func listOf(item outline) outline { return outline{kind: schema.Array, children: []outline{item}} }

func group(event *schema.Event, handlerType string) outline {
	handlers := listOf(required(&schema.HookHandler, handlerType))
	handlers.key = "hooks"
	children := []outline{handlers}
	if event.Subject != "" {
		children = slices.Insert(children, 0, outline{key: "matcher"})
	}
	return outline{kind: schema.Object, children: children}
}

// handlerTypes are those that the cursor's event can run in the target release.
func (q *Query) handlerTypes() []string {
	event := q.event()
	return slices.DeleteFunc(slices.Clone(schema.HookHandler.Child(schema.HookHandler.Tag, "").Values), func(handlerType string) bool {
		return slices.Contains(event.Refuses, handlerType) || !q.file.Target().Has(schema.HandlerSince(handlerType))
	})
}

// valueTemplates fill the cursor's value, if that is a server, a hook, a group of hooks or a list of either.
func (q *Query) valueTemplates() []Suggestion {
	// In YAML's block style these values start on the next line, where the cursor is on a key or an item.
	if q.cursor.Node.IsMember() && !q.inJSON() {
		return nil
	}
	if table := q.file.Contents(q.cursor.Node.Parent); table.Role == schema.RoleServers && q.cursor.Node.IsMember() {
		return q.serverTemplates(table.Item)
	}
	return q.hookTemplates()
}

func (q *Query) hookTemplates() (suggestions []Suggestion) {
	item := q.field
	if item.Type == schema.Array {
		item = item.Item
	}
	if item != &schema.HookGroup && item != &schema.HookHandler {
		return nil
	}
	for _, handlerType := range q.handlerTypes() {
		value := required(&schema.HookHandler, handlerType)
		if item == &schema.HookGroup {
			value = group(q.event(), handlerType)
		}
		if item != q.field {
			value = listOf(value)
		}
		suggestions = append(suggestions, q.template(handlerType+" hook", nil, value))
	}
	return suggestions
}

// eventTemplates write an event with its first hook.
func (q *Query) eventTemplates(key *schema.Field) []Suggestion {
	if key.Item != &schema.HookGroup || q.cursor.HasColon {
		return nil
	}
	value := listOf(group(schema.FindEvent(key.Name), schema.CommandHandler))
	return []Suggestion{q.template(key.Name+" hook", Snippet{{Text: q.spellKey(key.Name) + ":"}}, value)}
}

// serverTemplates write an entry, with a name unless it has one, in each form that the table has.
func (q *Query) serverTemplates(entry *schema.Field) (suggestions []Suggestion) {
	if q.cursor.OnKey && q.cursor.HasColon {
		return nil
	}
	forms := []string{""}
	if entry.Tag != "" {
		forms = []string{string(schema.Stdio), string(schema.HTTP), string(schema.SSE), string(schema.WebSocket)}
	}
	for _, form := range forms {
		var key Snippet
		if q.cursor.OnKey && q.inJSON() {
			key.stop(`"`, "name", `":`)
		} else if q.cursor.OnKey {
			key.stop("", "name", ":")
		}
		suggestions = append(suggestions, q.template(cmp.Or(form, string(schema.Stdio))+" server", key, required(entry, form)))
	}
	return suggestions
}

// template lays out a value after its key, if it has one.
func (q *Query) template(label string, snippet Snippet, value outline) Suggestion {
	hasKey := snippet != nil
	switch {
	case q.inJSON() || q.cursor.Node.Parent.Style == doc.Flow:
		if hasKey {
			snippet.text(" ")
		}
		snippet.json(value, "\n")
	case hasKey:
		snippet.yamlValue(value, q.yamlNewline())
	default:
		snippet.yamlEntries(value, q.yamlNewline())
	}
	suggestion := q.replacingToken(Template, label, snippet)
	suggestion.Doc = Text{{code: true, block: true, text: snippet.Plain()}}
	return suggestion
}

// yamlNewline leads to the cursor's column. The editor adds the line's own indentation, but not that of a "- ".
func (q *Query) yamlNewline() string {
	newline := "\n"
	for _, lead := range q.text[q.file.Source.LineAt(q.cursor.Token.Start).Start:q.cursor.Token.Start] {
		if lead == '-' || newline != "\n" {
			newline += " "
		}
	}
	return newline
}

func (s *Snippet) json(value outline, newline string) {
	if len(value.children) == 0 {
		s.leaf(value)
		return
	}
	brackets := "{}"
	if value.kind == schema.Array {
		brackets = "[]"
	}
	separator := brackets[:1]
	for _, child := range value.children {
		s.text(separator + newline + "\t")
		if child.key != "" {
			s.text(doc.String(child.key) + ": ")
		}
		s.json(child, newline+"\t")
		separator = ","
	}
	s.text(newline + brackets[1:])
}

// yamlValue writes what follows a key's colon.
func (s *Snippet) yamlValue(value outline, newline string) {
	if len(value.children) == 0 {
		s.text(" ")
		s.leaf(value)
		return
	}
	s.text(newline + "  ")
	s.yamlEntries(value, newline+"  ")
}

func (s *Snippet) yamlEntries(value outline, newline string) {
	for i, child := range value.children {
		if i > 0 {
			s.text(newline)
		}
		if value.kind == schema.Array {
			s.text("- ")
			s.yamlEntries(child, newline+"  ")
		} else {
			s.text(child.key + ":")
			s.yamlValue(child, newline)
		}
	}
}

func (s *Snippet) leaf(value outline) {
	if value.fixed != "" {
		s.text(doc.String(value.fixed))
	} else {
		s.emptyValue(cmp.Or(value.kind, schema.String))
	}
}
