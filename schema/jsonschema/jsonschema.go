// Package jsonschema exports the tables of package schema as JSON Schema, for editors and other tools.
package jsonschema

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"mcplint/schema"
)

// draft is the newest one that VS Code supports in full.
const draft = "http://json-schema.org/draft-07/schema#"

type kind struct {
	name, title string
	table       *schema.Field
}

var kinds = [...]kind{
	{"settings", "Claude Code settings", &schema.Settings},
	{"mcp", "Claude Code's .mcp.json", &schema.MCPFile},
	{"desktop", schema.DesktopFileName, schema.Desktop.File},
	{"hooks", "A plugin's hooks.json", &schema.HooksFile},
	{"plugin", "A plugin's plugin.json", &schema.Manifest},
	{"marketplace", "A marketplace.json", &schema.Marketplace},
	{"lsp", "A plugin's .lsp.json", &schema.LSPFile},
	{"skill", "The front matter of a skill", &schema.SkillFile},
	{"command", "The front matter of a command", &schema.CommandFile},
	{"agent", "The front matter of a subagent", &schema.AgentFile},
	{"output-style", "The front matter of an output style", &schema.StyleFile},
	{"rule", "The front matter of a rule", &schema.RuleFile},
}

// Kinds lists the kinds of file that have a schema.
func Kinds() []string {
	names := make([]string, len(kinds))
	for i := range kinds {
		names[i] = kinds[i].name
	}
	return names
}

// Write prints the JSON Schema of a kind of file.
func Write(out io.Writer, name string) error {
	at := slices.Index(Kinds(), name)
	if at < 0 {
		return fmt.Errorf("the kind must be one of %s, not %q", strings.Join(Kinds(), ", "), name)
	}
	shared := definitions{}
	root := shared.convert(kinds[at].table)
	if kinds[at].table == &schema.Settings {
		root.allowNulls()
	}
	root.Schema, root.Title, root.Definitions = draft, kinds[at].title, shared
	root.Comment = "Made by mcplint from its tables of Claude Code " + schema.Latest.String() + "."
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(root)
}

// node is the part of JSON Schema that the tables need.
type node struct {
	Schema      string `json:"$schema,omitempty"`
	Ref         string `json:"$ref,omitempty"`
	Comment     string `json:"$comment,omitempty"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Deprecated  bool   `json:"deprecated,omitempty"`

	Type     any      `json:"type,omitempty"`
	Enum     []string `json:"enum,omitempty"`
	Examples []string `json:"examples,omitempty"`

	MinLength        int      `json:"minLength,omitempty"`
	Minimum          *float64 `json:"minimum,omitempty"`
	ExclusiveMinimum *float64 `json:"exclusiveMinimum,omitempty"`
	Maximum          float64  `json:"maximum,omitempty"`

	Items      *node            `json:"items,omitempty"`
	Required   []string         `json:"required,omitempty"`
	Properties map[string]*node `json:"properties,omitempty"`
	// AdditionalProperties is a *node or false.
	AdditionalProperties any `json:"additionalProperties,omitempty"`

	AllOf []*node `json:"allOf,omitempty"`
	AnyOf []*node `json:"anyOf,omitempty"`
	If    *node   `json:"if,omitempty"`
	Then  *node   `json:"then,omitempty"`

	Definitions definitions `json:"definitions,omitempty"`
}

// definitions holds the parts that would otherwise be repeated.
type definitions map[string]*node

func (d definitions) convert(field *schema.Field) *node {
	if field.Role == schema.RoleHooks && field.Type == 0 {
		field = &schema.Hooks
	}
	n := &node{Description: describe(field), Deprecated: field.Deprecated}
	if field.BadType == schema.LosesNothing {
		n.Examples = field.Values
		return n
	}
	n.constrain(field)
	d.addKeys(n, field.Fields)
	switch {
	case field.IsMap():
		n.AdditionalProperties = d.item(field.Item)
	case field.Item != nil:
		n.Items = d.item(field.Item)
	case field.UnknownKey != 0:
		n.AdditionalProperties = false
	}
	for _, variant := range field.Variants {
		if len(variant.Fields) > 0 {
			n.AllOf = append(n.AllOf, d.variant(field.Tag, variant))
		}
	}
	if field.KeyRole == schema.RoleEnvName {
		n.addVariables()
	}
	return n
}

func (d definitions) item(field *schema.Field) *node {
	if field != &schema.HookGroup {
		return d.convert(field)
	}
	const name = "hookGroup"
	if d[name] == nil {
		d[name] = d.convert(field)
	}
	return &node{Ref: "#/definitions/" + name}
}

func (d definitions) addKeys(n *node, fields []schema.Field) {
	for i := range fields {
		if n.Properties == nil {
			n.Properties = map[string]*node{}
		}
		n.Properties[fields[i].Name] = d.convert(&fields[i])
		if fields[i].Required {
			n.Required = append(n.Required, fields[i].Name)
		}
	}
}

func (d definitions) variant(tag string, variant schema.Variant) *node {
	tags := slices.DeleteFunc(slices.Clone(variant.Tags), func(value string) bool { return value == "" })
	n := &node{If: &node{Properties: map[string]*node{tag: {Enum: tags}}}, Then: &node{}}
	if len(tags) == len(variant.Tags) {
		n.If.Required = []string{tag}
	}
	d.addKeys(n.Then, variant.Fields)
	return n
}

// constrain sets the type and the limits of a scalar.
func (n *node) constrain(field *schema.Field) {
	types := field.Type.Names()
	if bounds := field.Range; bounds != nil {
		n.Maximum = bounds.Max
		if bounds.Above {
			n.ExclusiveMinimum = &bounds.Min
		} else {
			n.Minimum = &bounds.Min
		}
		if at := slices.Index(types, "number"); bounds.Integer && at >= 0 {
			types[at] = "integer"
		}
	}
	if len(types) == 1 {
		n.Type = types[0]
	} else if len(types) > 1 {
		n.Type = types
	}
	switch {
	case field.Role == schema.RoleModel && field.Values == nil:
		n.Examples = schema.ModelAliases
	case field.Open:
		n.Examples = field.Values
	case field.Type == schema.String:
		n.Enum = field.Values
	case field.Values != nil:
		n.If, n.Then = &node{Type: "string"}, &node{Enum: field.Values}
	}
	if field.NonEmpty {
		n.MinLength = 1
	}
}

// allowNulls widens the keys of settings that take null.
func (n *node) allowNulls() {
	for key, property := range n.Properties {
		if !schema.FindSetting(key).NullSince.IsZero() {
			either := []*node{property, {Type: "null"}}
			n.Properties[key] = &node{Description: property.Description, Deprecated: property.Deprecated, AnyOf: either}
		}
	}
}

// addVariables names the known variables, for completion. Claude Code turns any value into text.
func (n *node) addVariables() {
	n.Properties = make(map[string]*node, len(schema.EnvVars))
	for i := range schema.EnvVars {
		variable := &schema.EnvVars[i]
		n.Properties[variable.Name] = &node{
			Description: strings.TrimSpace(variable.Doc + " Takes " + variable.Kind.String() + "."),
			Examples:    variable.Values,
			Deprecated: variable.Status == schema.EnvDeprecated || variable.Status == schema.EnvNoEffect ||
				!variable.Removed.IsZero(),
		}
	}
}

func describe(field *schema.Field) string {
	text := field.Doc
	if field.Scopes&schema.Project == 0 && field.Scopes != 0 {
		text += " Works only in these scopes: " + field.Scopes.String() + "."
	}
	if !field.Since.IsZero() {
		text += " Since Claude Code " + field.Since.String() + "."
	}
	if field.Replacement != "" {
		text += " Use " + field.Replacement + " instead."
	}
	return strings.TrimSpace(text)
}
