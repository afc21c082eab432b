package tools

import (
	"fmt"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/schema"
)

var fieldInvalid = &lint.Rule{
	Name:     "tool-field-invalid",
	Severity: lint.Error,
	Summary:  "a tool has no name, or a field of the wrong type",
	Effect:   "Claude Code drops the tool, without a message",
	Detail:   "It covers every field but `inputSchema`. An optional field may be `null`.",
	Evidence: lint.Observed,
	Bad: `-- notes.mcp-tools.json --
{"tools": [{"name": "find", "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": "true"}}]}
`,
	Good: `-- notes.mcp-tools.json --
{"tools": [{"name": "find", "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": true}}]}
`,
}

func (c checker) wellFormed(tool *doc.Node) bool {
	at, problem := Mismatch(tool, schema.ToolFields, schema.Null)
	if at != nil {
		c.dropsTool(c.report(fieldInvalid, at.Span, "%s is malformed: %s", label(tool), problem))
	}
	return at == nil
}

// Mismatch finds and words the first place where an object from a server departs from its fields.
// An optional field of a type in absent counts as left out. Without a fault, at is nil.
func Mismatch(object *doc.Node, fields []schema.Field, absent schema.Type) (at *doc.Node, problem string) {
	if !object.Is(schema.Object) {
		return object, "it must be an object, not " + object.Describe()
	}
	return mismatchBelow(object, "", fields, absent)
}

func mismatchBelow(object *doc.Node, path string, fields []schema.Field, absent schema.Type) (at *doc.Node, problem string) {
	for i := range fields {
		field := &fields[i]
		switch value := object.Get(field.Name); {
		case value == nil && field.Required:
			return object, path + field.Name + " is missing"
		case value == nil, value.Is(absent) && !field.Required:
		case !value.Is(field.Type):
			return value, fmt.Sprintf("%s%s must be %s, not %s", path, field.Name, field.Type, value.Describe())
		case field.Fields != nil:
			at, problem = mismatchBelow(value, path+field.Name+".", field.Fields, absent)
			if at != nil {
				return at, problem
			}
		}
	}
	return nil, ""
}
