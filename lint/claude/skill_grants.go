package claude

import (
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

// Grant is an entry of a skill's allowed-tools.
type Grant struct {
	ListEntry
	// SplitAtSpace marks "Bash (x *)", which Claude splits, so that the first half grants all of Bash. Text has no
	// space.
	SplitAtSpace bool
}

// Grants reads allowed-tools. The halves of an entry that is split at a space come as one.
func (m *FrontMatter) Grants() []Grant {
	var grants []Grant
	for entry := range m.ListEntries(m.Root.Get("allowed-tools")) {
		if last := len(grants) - 1; entry.Text[0] == '(' && last >= 0 && m.isSplitAtSpace(grants[last], entry) {
			half := &grants[last]
			half.SplitAtSpace, half.Text, half.Span.End = true, half.Text+entry.Text, entry.Span.End
		} else {
			grants = append(grants, Grant{ListEntry: entry})
		}
	}
	return grants
}

func (m *FrontMatter) isSplitAtSpace(tool Grant, content ListEntry) bool {
	gap := source.Span{Start: tool.Span.End, End: content.Span.Start}
	return schema.FindTool(tool.Text).Exists() && gap.Start < gap.End &&
		strings.Trim(gap.In(m.file.Source.Text), " ") == ""
}
