// Package drift compares the tables in package schema with what a release publishes about itself.
package drift

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mcplint/lint/syntax/wildcard"
	"mcplint/schema"
)

// deliberate lists the differences that are meant, under comments that say why. A "*" stands for any text.
//
//go:embed deliberate.txt
var deliberate string

// Differences are lines such as "new key settings.voice".
type Differences []string

func (d *Differences) add(format string, args ...any) { *d = append(*d, fmt.Sprintf(format, args...)) }

// Unexplained leaves out the differences that are meant, and sorts the others.
func (d Differences) Unexplained() Differences {
	meant := strings.Split(deliberate, "\n")
	rest := slices.DeleteFunc(slices.Clone(d), func(line string) bool {
		return slices.ContainsFunc(meant, func(pattern string) bool { return wildcard.Match(pattern, "*", line) })
	})
	slices.Sort(rest)
	return slices.Compact(rest)
}

// names compares a list of the tables with the release's.
func (d *Differences) names(what string, ours, theirs []string) {
	for _, name := range theirs {
		if !slices.Contains(ours, name) {
			d.add("new %s %s", what, name)
		}
	}
	for _, name := range ours {
		if !slices.Contains(theirs, name) {
			d.add("gone %s %s", what, name)
		}
	}
}

// CompareTypes compares the tables with sdk.d.ts of the package @anthropic-ai/claude-agent-sdk.
func CompareTypes(source string) (d Differences) {
	find := func(name string) *shape {
		found := declared(source, name)
		if found == nil {
			d.add("gone declaration %s", name)
			return &shape{}
		}
		return found
	}
	values := func(name string) []string { return merge(&shape{}, find(name).item).values }
	settings := find("Settings")
	d.field("settings", &schema.Settings, settings)
	if hooks := settings.members["hooks"]; hooks != nil && hooks.item != nil {
		d.field("hook group", &schema.HookGroup, hooks.item.item)
	}
	d.field("server", &schema.Server, merge(merge(find("McpStdioServerConfig"), find("McpHttpServerConfig")),
		find("McpSSEServerConfig")))
	d.names("event", schema.EventNames(), values("HOOK_EVENTS"))
	d.names("value SessionEnd", schema.FindEvent("SessionEnd").Values, values("EXIT_REASONS"))
	d.tools(values("BUILTIN_TOOL_NAMES"))
	return d
}

// tools expects only the documented tools among the published ones, whose list says that it is not complete.
func (d *Differences) tools(published []string) {
	var ours []string
	for _, tool := range schema.Tools {
		if tool.Status == 0 || tool.Exists() && slices.Contains(published, tool.Name) {
			ours = append(ours, tool.Name)
		}
	}
	d.names("tool", ours, published)
}

func (d *Differences) field(path string, ours *schema.Field, theirs *shape) {
	if theirs == nil || theirs.types == 0 || ours.Type == 0 {
		return
	}
	if ours.Type != theirs.types {
		d.add("changed type %s: %s, not %s", path, theirs.types, ours.Type)
	}
	if !theirs.open && !ours.Open || ours.Values != nil && theirs.values != nil {
		d.names("value "+path, ours.Values, theirs.values)
	} else if ours.Values != nil && !ours.Open {
		d.add("changed type %s: any string", path)
	}
	if ours.Role == schema.RoleHooks {
		return
	}
	if ours.Item != nil {
		d.field(path+"[]", ours.Item, theirs.item)
	}
	if ours.Fields != nil {
		d.members(path, ours, theirs)
	}
}

func (d *Differences) members(path string, ours *schema.Field, theirs *shape) {
	fields := ours.Fields
	for _, variant := range ours.Variants {
		fields = slices.Concat(fields, variant.Fields)
	}
	d.names("key "+path, schema.Names(fields), slices.Collect(maps.Keys(theirs.members)))
	for i := range fields {
		d.field(path+"."+fields[i].Name, &fields[i], theirs.members[fields[i].Name])
	}
}
