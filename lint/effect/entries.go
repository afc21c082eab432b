package effect

import (
	"slices"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/matcher"
	"mcplint/schema"
)

func factAt(id ID, file *claude.File, node *doc.Node) Fact {
	return Fact{ID: id, Path: file.Path, File: file, Node: node}
}

func ruleFact(entry *claude.PermissionRule) Fact {
	fact := factAt(ID{Kind: Rule, Name: entry.List.String(), Item: entry.Text}, entry.File, entry.Node)
	fact.Rule, fact.Power = &entry.Rule, schema.Guards
	if entry.List == permission.Allow {
		fact.Power = schema.Grants
	}
	return fact
}

// NamesATool is false for a rule that loads but names no existing tool.
func NamesATool(rule *permission.Rule, target *schema.Target) bool {
	return target.HasTool(rule.Tool) || strings.Contains(rule.Tool, "*")
}

// hookFact uses the event as the Name, and the matcher, the condition and the action as the Item.
func hookFact(handler *claude.Handler, owner string) Fact {
	group := handler.Group
	item := CanonicalMatcher(group) + "\x00" + handler.Condition() + "\x00" + handler.Action()
	fact := factAt(ID{Hook, owner, group.Event.Name, item}, handler.File, handler.Node)
	fact.Handler, fact.Power, fact.Skipped = handler, schema.Runs, handler.Skipped != nil
	if group.Event.Guard {
		fact.Power |= schema.Guards
	}
	fact.Value = canonicalMembers(handler.Node, func(member *doc.Node) bool {
		isInID := member.Key == "command" || member.Key == "if"
		return !isInID && !isDefault(member) && member.Key != "statusMessage" && handler.Field(member.Key) != nil
	})
	return fact
}

// CanonicalMatcher returns a matcher with its names sorted, or "" if it matches everything.
func CanonicalMatcher(group *claude.HookGroup) string {
	switch {
	case group.Event.Subject == "" || group.Matcher.Kind == matcher.All || group.Matcher.Text == ".*":
		return ""
	case group.Matcher.Kind == matcher.Pattern:
		return group.Matcher.Text
	}
	var names []string
	for _, item := range group.Matcher.Items {
		names = append(names, item.Text)
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), "|")
}

// isDefault reports whether a key of a handler or a server has the same effect as leaving it out.
func isDefault(member *doc.Node) bool { return member.IsEmpty() || member.IsFalse() }

func serverFact(server *claude.Server) Fact {
	fact := factAt(ID{Kind: Server, Name: server.FullName(), Item: server.Project}, server.File, server.Node)
	fact.Server, fact.Skipped = server, server.Skipped != nil
	if server.Node.Get("command") != nil || server.Node.Get("headersHelper") != nil {
		fact.Power = schema.Runs
	}
	fact.Value = string(server.Transport) + canonicalMembers(server.Node, func(member *doc.Node) bool {
		return member.Key != "type" && !isDefault(member) && server.Field(member.Key) != nil
	})
	return fact
}
