package explain

import (
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// mergedJSON returns the effective value of a setting as JSON, with secrets masked.
func mergedJSON(setting claude.Setting) string {
	var parts []string
	switch node := setting.Node(); {
	case node == nil:
		return "null"
	case node.Is(schema.Array):
		seen := map[string]bool{}
		for _, item := range setting.Items() {
			if text := secret.JSON(item.Node); !seen[text] {
				parts = append(parts, text)
				seen[text] = true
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
		return secret.JSON(node)
	}
}
