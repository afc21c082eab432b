package generate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

// place is where a table allows a value.
type place struct {
	field  *schema.Field
	parent *place
	// pointer leads there from the table's root, and label also tells the variants on the way.
	pointer, label string
	scopes         schema.Scope
	// put builds the minimal document with value at this place, under key. With the key "", the place is left out.
	put func(key string, value any) any
}

// places lists all that lie below the root of a table, but for those within a field that is closed.
func places(table *schema.Field, closed func(*schema.Field) bool) []*place {
	root := &place{field: table, scopes: ^schema.Scope(0), put: func(_ string, value any) any { return value }}
	return root.below(closed)
}

func (p *place) below(closed func(*schema.Field) bool) (all []*place) {
	for _, child := range slices.Concat(p.members(), p.items()) {
		all = append(all, child)
		if !closed(child.field) {
			all = append(all, child.below(closed)...)
		}
	}
	return all
}

func (p *place) child(field *schema.Field, token, note string, wrap func(key string, value any) any) *place {
	return &place{
		field: field, parent: p, pointer: p.pointer + "/" + token, label: p.label + note + "/" + token,
		scopes: p.scopes & cmp.Or(field.Scopes, p.scopes),
		put:    func(key string, value any) any { return p.put(p.field.Name, wrap(key, value)) },
	}
}

func (p *place) members() (members []*place) {
	add := func(fields []schema.Field, tag, note string) {
		for i := range fields {
			field := &fields[i]
			members = append(members, p.child(field, field.Name, note, func(key string, value any) any {
				siblings := sampleObject(p.field, tag)
				delete(siblings, field.Name)
				if key != "" {
					siblings[key] = value
				}
				return siblings
			}))
		}
	}
	add(p.field.Fields, firstTag(p.field), "")
	for _, variant := range p.field.Variants {
		if tag := variant.Tags[0]; !isRemote(tag) {
			add(variant.Fields, tag, "("+tag+")")
		}
	}
	return members
}

func (p *place) items() []*place {
	switch {
	case p.field.Item == nil:
		return nil
	case p.field.IsMap():
		key := sampleKey(p.field)
		return []*place{p.child(p.field.Item, key, "", func(_ string, value any) any { return object{key: value} })}
	}
	return []*place{p.child(p.field.Item, "0", "", func(_ string, value any) any { return list{value} })}
}

// isRemote recognises plugin sources that would contact a public host.
func isRemote(tag string) bool { return tag == "github" || tag == "npm" }

func firstTag(field *schema.Field) string {
	for _, variant := range field.Variants {
		if !isRemote(variant.Tags[0]) {
			return variant.Tags[0]
		}
	}
	return ""
}

// sample is a value that the field should take.
func sample(field *schema.Field) any {
	switch kind := cmp.Or(field.Type, schema.String); {
	case kind&schema.String != 0:
		return sampleText(field)
	case kind&schema.Number != 0:
		return sampleNumber(field.Range)
	case kind&schema.Boolean != 0:
		return false
	case kind&schema.Array != 0 && field.Item != nil:
		return list{sample(field.Item)}
	case kind&schema.Array != 0:
		return list{}
	case field.IsMap():
		return object{sampleKey(field): sample(field.Item)}
	}
	return sampleObject(field, firstTag(field))
}

func sampleObject(field *schema.Field, tag string) object {
	members := object{}
	keys := field.Keys(tag)
	for i := range keys {
		if key := &keys[i]; key.Required {
			members[key.Name] = sample(key)
		}
	}
	if tag != "" {
		maps.Copy(members, object{field.Tag: tag})
	}
	return members
}

func sampleNumber(bounds *schema.Range) float64 {
	const usual = 30
	if bounds == nil || bounds.Contains(usual) {
		return usual
	}
	return cmp.Or(bounds.Max, bounds.Min+1)
}

func sampleText(field *schema.Field) string {
	name := strings.ToLower(field.Name)
	switch {
	case len(field.Values) > 0:
		return field.Values[0]
	case field.Role == schema.RoleShellCommand, field.Role == schema.RoleProgram:
		return "true"
	case field.Role == schema.RolePermissionRule, field.Role == schema.RoleToolName:
		return "Read"
	case field.Role == schema.RoleModel:
		return "sonnet"
	case field.Role == schema.RoleAgentName:
		return "Explore"
	case field.Role == schema.RoleOutputStyle:
		return "Explanatory"
	case field.Role == schema.RolePluginPath:
		return "./extra"
	case strings.HasSuffix(field.Name, "Var"):
		return strings.ToUpper(name)
	case name == "when":
		return "always"
	case name == "$schema":
		return schema.SchemaURL
	case name == "authservermetadataurl":
		return "https://" + input.StandIn + "/"
	case strings.HasSuffix(name, "url"), name == "homepage":
		return "http://" + input.StandIn + "/"
	}
	return id
}

func sampleKey(field *schema.Field) string {
	switch field.Name {
	case "extensionToLanguage":
		return ".conform"
	case "enabledPlugins", "pluginConfigs":
		return "conform@local"
	}
	return "conform"
}
