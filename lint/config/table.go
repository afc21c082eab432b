package config

import "mcplint/schema"

// Table describes the file. The reader takes its keys from it, and editors complete and explain them.
var Table = schema.Field{Type: schema.Object, Fields: []schema.Field{
	{Name: "version", Type: schema.Number, Doc: "The version of this file's format."},
	{Name: "claude-version", Type: schema.String, Example: `"2.1.240"`,
		Doc: "The oldest release of Claude Code that the team runs."},
	{Name: "os", Type: schema.String,
		Values: []string{string(schema.Linux), string(schema.MacOS), string(schema.Windows)},
		Doc:    "The system to judge for."},
	{Name: "exclude", Type: schema.Array, Item: &pattern,
		Doc: "Paths that get no findings, as patterns of .gitignore."},
	{Name: "baseline", Type: schema.String, Example: `"mcplint-baseline.json"`,
		Doc: "The file of known findings, which no run and no editor reports."},
	rulesKey,
	{Name: "overrides", Type: schema.Array, Item: &overrideTable,
		Doc: "Severities for some paths; a later entry wins."},
	{Name: "ignore", Type: schema.Array, Item: &ignoreTable, Doc: "Single findings to silence."},
	{Name: "known", Type: schema.Object, Fields: knownKeys, Doc: "Names that are not reported as unknown."},
	{Name: "clients", Type: schema.Array, Item: &client, Doc: "The other agents that the team uses."},
	{Name: "expect", Type: schema.Object, Fields: expectKeys,
		Doc: "Calls that must be denied, asked about or allowed. Each entry is one call, not a pattern."},
}}

var (
	pattern  = schema.Field{Type: schema.String, Example: `"examples/"`}
	anyName  = schema.Field{Type: schema.String, Example: `"name"`}
	client   = schema.Field{Type: schema.String, Role: schema.RoleClient}
	call     = schema.Field{Type: schema.String, Role: schema.RoleCall}
	severity = schema.Field{Type: schema.String, Values: []string{"off", "info", "warning", "error"}}

	rulesKey = schema.Field{Name: "rules", Type: schema.Object, KeyRole: schema.RoleRuleName, Item: &severity,
		Doc: "A severity for all of a rule's findings. It also turns on a rule that is off by default."}
)

var overrideTable = schema.Field{Type: schema.Object, Fields: []schema.Field{
	{Name: "paths", Type: schema.Array, Required: true, Item: &pattern, Doc: "Patterns as in .gitignore."},
	{Name: "rules", Type: schema.Object, Required: true, KeyRole: schema.RoleRuleName, Item: &severity,
		Doc: "The severities on those paths."},
}}

var ignoreTable = schema.Field{Type: schema.Object, Fields: []schema.Field{
	{Name: "rule", Type: schema.String, Required: true, Role: schema.RoleRuleName, Doc: "The rule to silence."},
	{Name: "path", Type: schema.String, Required: true, Example: `".claude/settings.json"`,
		Doc: "The file, from this one's folder."},
	{Name: "pointer", Type: schema.String, Example: `"/permissions/allow"`,
		Doc: "Narrows the entry to findings at or below this JSON pointer; * stands for every place in a list."},
	{Name: "value", Type: schema.String, Doc: "Narrows the entry to findings at this value."},
	{Name: "reason", Type: schema.String, Doc: "Why the finding does not matter, for readers."},
}}

var knownKeys = []schema.Field{
	{Name: "tools", Type: schema.Array, Item: &anyName, Doc: "Tools that are newer than mcplint's tables."},
	{Name: "keys", Type: schema.Array, Item: &anyName, Doc: "Keys that are newer than mcplint's tables."},
	{Name: "servers", Type: schema.Array, Item: &anyName, Doc: "MCP servers that are defined elsewhere."},
}

var expectKeys = []schema.Field{
	{Name: "deny", Type: schema.Array, Item: &call, Doc: "Calls that Claude Code must refuse."},
	{Name: "ask", Type: schema.Array, Item: &call, Doc: "Calls that Claude Code must ask about."},
	{Name: "allow", Type: schema.Array, Item: &call, Doc: "Calls that must run without a prompt."},
}
