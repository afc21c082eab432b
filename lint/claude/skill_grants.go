package claude

import (
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

// GrantFault is a way in which an entry of allowed-tools misses what it says. The zero value is none.
type GrantFault uint8

// The faults. All but GrantParted grant nothing.
const (
	GrantStar      GrantFault = iota + 1 // *
	GrantWrongCase                       // bash
	GrantJoined                          // Bash(a *, b *)
	GrantParted                          // Bash (x *), whose first half grants all of Bash
)

// Grant is an entry of a skill's allowed-tools.
type Grant struct {
	ListEntry
	Fault GrantFault
	// Meant is what a faulty entry stands for, if that is known.
	Meant string
}

// Grants reads allowed-tools. The halves of a parted entry come as one.
func (f *File) Grants() []Grant {
	var grants []Grant
	for entry := range f.ListEntries(f.Tree.Get("allowed-tools")) {
		grant := Grant{ListEntry: entry}
		switch name, content, _ := strings.Cut(entry.Text, "("); {
		case entry.Text == "*":
			grant.Fault = GrantStar
		case name == "" && len(grants) > 0 && f.onlySpaceParts(grants[len(grants)-1], entry):
			half := &grants[len(grants)-1]
			half.Fault, half.Meant = GrantParted, half.Text+entry.Text
			half.Text, half.Span.End = half.Text+" "+entry.Text, entry.Span.End
			continue
		case schema.FindTool(name) == nil && toolInAnyCase(name) != "":
			grant.Fault, grant.Meant = GrantWrongCase, toolInAnyCase(name)+entry.Text[len(name):]
		case joinsPatterns(name, content):
			patterns := strings.Split(strings.ReplaceAll(strings.TrimSuffix(content, ")"), "*,", "*, "), ", ")
			for i := range patterns {
				patterns[i] = name + "(" + strings.TrimSpace(patterns[i]) + ")"
			}
			grant.Fault, grant.Meant = GrantJoined, strings.Join(slices.DeleteFunc(patterns, func(rule string) bool { return rule == name+"()" }), ", ")
		}
		grants = append(grants, grant)
	}
	return grants
}

func (f *File) onlySpaceParts(tool Grant, content ListEntry) bool {
	gap := source.Span{Start: tool.Span.End, End: content.Span.Start}
	return schema.FindTool(tool.Text).Exists() && gap.Start < gap.End && strings.Trim(gap.In(f.Source.Text), " ") == ""
}

func toolInAnyCase(name string) string {
	for i := range schema.Tools {
		if tool := &schema.Tools[i]; len(tool.Name) == len(name) && strings.EqualFold(tool.Name, name) && tool.Exists() {
			return tool.Name
		}
	}
	return ""
}

// joinsPatterns tells a list of commands from one command that has a comma, such as "gh pr view --json title,body".
func joinsPatterns(name, content string) bool {
	if !strings.Contains(content, ", ") && !strings.Contains(content, "*,") || !strings.HasSuffix(content, ")") || strings.ContainsAny(content, `"'{`) {
		return false
	}
	tool := schema.FindTool(name)
	return tool != nil && tool.Specifier == schema.ByCommand
}
