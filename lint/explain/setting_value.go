package explain

import (
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// mergedJSON writes the value that a session gets.
func mergedJSON(setting claude.Setting) string {
	var parts []string
	switch node := setting.Node(); {
	case node == nil:
		return "null"
	case node.Is(schema.Array):
		seen := map[string]bool{}
		for _, item := range setting.Items() {
			if text := maskedJSON(item.Node); !seen[text] {
				parts, seen[text] = append(parts, text), true
			}
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case node.Is(schema.Object):
		for _, member := range setting.Members() {
			if key := member.Keys[len(member.Keys)-1]; member.Node() != nil && !schema.IsCommentKey(key) {
				parts = append(parts, doc.String(secret.Mask(key))+": "+mergedJSON(member))
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return maskedJSON(node)
	}
}

// maskedJSON writes a value on one line, without its secrets.
func maskedJSON(node *doc.Node) string {
	var parts []string
	switch node.Type {
	case schema.String:
		name := node.Key
		if node.Parent.Is(schema.Array) && node.Index() > 0 {
			name = node.Parent.Children[node.Index()-1].Str() // the flag before an argument
		}
		return doc.String(secret.MaskValue(name, node.Text))
	case schema.Array:
		for _, item := range node.Children {
			parts = append(parts, maskedJSON(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case schema.Object:
		for member := range node.Members() {
			parts = append(parts, doc.String(secret.Mask(member.Key))+": "+maskedJSON(member))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return node.Text
	}
}
