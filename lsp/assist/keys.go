package assist

import (
	"slices"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/schema"
)

func (q *Query) completeKey() (suggestions []Suggestion) {
	object := q.cursor.Node.Parent
	table := q.file.Contents(object)
	if table == nil {
		return nil
	}
	if object.Style == doc.Table && (object.Parent == nil || table.Role == schema.RoleServers) {
		return q.serverTables()
	}
	taken := func(key string) bool {
		return slices.ContainsFunc(object.Children, func(other *doc.Node) bool {
			return other != q.cursor.Node && other.Key == key
		})
	}
	for _, key := range table.Keys(object.Get(table.Tag).Str()) {
		if !taken(key.Name) && q.isUsable(&key) {
			suggestions = append(suggestions, q.keySuggestion(key.Name, prose(key.Doc)))
			suggestions = append(suggestions, q.eventTemplates(&key)...)
		}
	}
	if object.Style == doc.Table {
		suggestions = append(suggestions, q.serverTables()...)
	}
	if !table.IsMap() {
		return suggestions
	}
	names := q.symbolsFor(table.KeyRole)
	if table.Role == schema.RoleServers || len(names) == 0 {
		return append(suggestions, q.entryTemplates(table)...)
	}
	for _, key := range names {
		if !taken(key.name) {
			suggestions = append(suggestions, q.keySuggestion(key.name, key.describe()))
		}
	}
	return suggestions
}

// isUsable reports whether a key has an effect in this file, in the target release.
func (q *Query) isUsable(key *schema.Field) bool {
	scope := q.file.Scope
	if q.file.Kind == discover.State {
		scope = schema.Global
	}
	if key.Name == "once" && q.file.Skill == nil {
		return false
	}
	if q.file.Client != nil && key.Doc == "" { // listed only so that it is not reported as a typo
		return false
	}
	return !key.Deprecated && q.file.Target().Has(key.Since) && (key.Scopes == 0 || key.Scopes&scope != 0)
}

// keySuggestion suggests a key with its value. If the value has several forms, completion continues after the colon.
func (q *Query) keySuggestion(key string, about Text) Suggestion {
	member := &doc.Node{Key: key, Parent: q.cursor.Node.Parent}
	snippet := Snippet{{Text: q.spellKey(key)}}
	if !q.cursor.HasColon {
		snippet.text(q.keyEnd())
		snippet = q.layOut(snippet, q.onlyForm(member))
	}
	suggestion := q.replacingToken(Key, key, snippet)
	suggestion.Detail, suggestion.Doc = q.file.FieldOf(member).Type.String(), about
	return suggestion
}

// onlyForm returns the skeleton of a member's value. If the user has to choose a form, it returns the zero skeleton, a
// bare tab stop.
func (q *Query) onlyForm(member *doc.Node) skeleton {
	forms := q.forms(member)
	switch value := forms[0].skeleton; {
	case len(forms) > 1, value.kind == schema.String && value.text == "" && q.inYAML():
		return skeleton{}
	case q.file.Contents(member.Parent).KeyRole == schema.RoleEnvName:
		return skeleton{kind: schema.String}
	default:
		return value
	}
}

func (q *Query) keyEnd() string {
	if q.format == toml {
		return " ="
	}
	return ":"
}

func (q *Query) spellKey(key string) string {
	if q.format == json {
		return doc.String(key)
	}
	return key
}

// eventTemplates write an event with its first hook.
func (q *Query) eventTemplates(key *schema.Field) []Suggestion {
	if key.Item != &schema.HookGroup || q.cursor.HasColon {
		return nil
	}
	value := listOf(hookGroup(schema.FindEvent(key.Name), schema.CommandHandler))
	return []Suggestion{q.template(key.Name+" hook", q.layOut(Snippet{{Text: q.spellKey(key.Name) + ":"}}, value))}
}

// entryTemplates suggests a new entry, in each form, for a map with user-defined keys.
func (q *Query) entryTemplates(table *schema.Field) (suggestions []Suggestion) {
	if q.cursor.HasColon {
		return nil
	}
	quote := ""
	if q.format == json {
		quote = `"`
	}
	name := "name"
	for member := range exampleOf(table).Members() {
		name = member.Key
	}
	for _, form := range q.forms(q.cursor.Node) {
		var key Snippet
		key.tabStop(quote, name, quote+q.keyEnd())
		if form.kind == schema.Boolean {
			form.label, form.text = "true", "true"
		}
		if form.kind != schema.Object {
			form.label = doc.String(name) + q.keyEnd() + " " + form.label
		}
		suggestions = append(suggestions, q.template(form.label, q.layOut(key, form.skeleton)))
	}
	return suggestions
}

// serverTables suggests a server under its own TOML header. It does so only after the last pair, since later pairs
// would move into the new table.
func (q *Query) serverTables() (suggestions []Suggestion) {
	pairs := q.cursor.Node.Parent.Children
	if q.cursor.HasColon || pairs[len(pairs)-1] != q.cursor.Node {
		return nil
	}
	for _, form := range serverForms(q.file.Client) {
		var table Snippet
		table.tabStop("["+q.file.Table().Fields[0].Name+".", "name", "]")
		for _, pair := range form.children {
			table.text("\n" + pair.key + " = ")
			table.toml(pair)
		}
		suggestions = append(suggestions, q.template(form.label, table))
	}
	return suggestions
}

// template offers a whole value, and shows it as its documentation.
func (q *Query) template(label string, snippet Snippet) Suggestion {
	suggestion := q.replacingToken(Template, label, snippet)
	suggestion.Doc = Text{{code: true, block: true, text: snippet.Plain()}}
	return suggestion
}
