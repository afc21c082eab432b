package claude

import (
	"slices"
	"strings"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// IsModel reports whether a name has the form of a model's alias or ID. special is one more name that is valid in this
// place, such as "inherit".
func IsModel(name, special string) bool {
	id := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(name)), "[1m]")
	version, isClaude := strings.CutPrefix(id, "claude-")
	isSpecial := name == special || special == schema.InheritModel && strings.EqualFold(name, special)
	switch {
	case isSpecial, slices.Contains(schema.ModelAliases, id):
		return true
	case strings.ContainsAny(id, " \t"):
		return false
	case strings.HasPrefix(id, "arn:") || anyof.Substring(id, "anthropic.claude", "/claude-"):
		return true
	}
	return isClaude && strings.ContainsAny(version, ascii.Digits) && !strings.ContainsAny(version, "._") &&
		sliceutil.All(strings.Split(version, "-"), func(word string) bool {
			return near.Miss(word, schema.ModelFamilies) == ""
		})
}
