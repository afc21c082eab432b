package shape

import (
	"slices"
	"strconv"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

// OfferNearest offers the allowed value that a string is closest to, if one is close.
func OfferNearest(finding *lint.Finding, node *doc.Node, values []string) *lint.Finding {
	if meant := near.Nearest(node.Text, values); meant != "" {
		finding.EditFix("write "+strconv.Quote(meant), near.Same(meant, node.Text), doc.SetString(node, meant))
	}
	return finding
}

// OfferString offers another text for a string, as an unsafe fix, unless that text is "".
func OfferString(finding *lint.Finding, node *doc.Node, text string) {
	if text != "" {
		finding.UnsafeFix("write "+doc.Quote(text), doc.SetString(node, text))
	}
}

// OfferRename offers another key for a member, as an unsafe fix, unless that key is "" or taken.
func OfferRename(finding *lint.Finding, member *doc.Node, key string) {
	if key != "" && member.Parent.Get(key) == nil {
		finding.UnsafeFix("rename to "+doc.Quote(key), finding.File.JSON.Rename(member, key)...)
	}
}

// OfferRemoval offers to remove a value. That is unsafe where it would uncover an earlier one of the same key.
func OfferRemoval(finding *lint.Finding, node *doc.Node) *lint.Finding {
	uncovers := node.IsMember() && slices.ContainsFunc(node.Parent.Children, func(other *doc.Node) bool {
		return other != node && other.Key == node.Key
	})
	return finding.EditFix("remove it", !uncovers, doc.Remove(finding.File.Source, node))
}

// offerTypeFix offers the value of the right type that a wrong one clearly stands for.
func offerTypeFix(finding *lint.Finding, node *doc.Node, field *schema.Field) *lint.Finding {
	file := finding.File.Source
	fits := func(value *doc.Node, field *schema.Field) bool {
		return value != nil && field != nil && (field.Type == 0 || value.Is(field.Type)) && claude.Allows(field, value)
	}
	unquoted := doc.ParseJSON(strings.ToLower(node.Str())).Root
	switch {
	case node.Is(schema.Null) && !field.Required:
		return OfferRemoval(finding, node)
	case unquoted.Is(schema.Number|schema.Boolean) && fits(unquoted, field):
		return finding.SafeFix("write "+unquoted.Text, doc.Replace(file, node, unquoted.Text))
	case node.IsTrue() && slices.Equal(field.Values, []string{"disable"}):
		return finding.SafeFix(`write "disable"`, doc.SetString(node, "disable"))
	case node.Is(schema.Number|schema.Boolean) && field.Type&schema.String != 0 && field.Values == nil:
		// In a list or a map of strings, the text can only be meant as it stands.
		return finding.EditFix("write "+doc.String(node.Text), field.Name == "",
			doc.Replace(file, node, doc.String(node.Text)))
	case field.Type&schema.Array != 0 && node.Style != doc.Block && fits(node, field.Item):
		single := len(permission.Split(node.Str())) <= 1 // commas and spaces may be meant to part several items
		if node.Style == doc.Plain {
			return finding.EditFix("put it in a list", single, doc.Replace(file, node, "["+doc.String(node.Text)+"]"))
		}
		return finding.EditFix("put it in a list", single, doc.Wrap(node, "[", "]")...)
	case len(node.Items()) == 1 && node.Style == doc.JSON && fits(node.Children[0], field):
		return finding.SafeFix("remove the brackets", doc.Replace(file, node, doc.Extract(file, node.Children[0])))
	}
	return finding
}
