package claude

import (
	"cmp"
	"slices"
	"strings"

	"mcplint/schema"
)

// Style is the view of an output style.
type Style struct {
	// Name selects the style, in exact case. Stem is what would select it without a name field.
	Name, Stem  string
	Description string
}

func readStyle(f *File) {
	stem := ShortName(f.Name)
	f.Style = &Style{
		Name:        f.qualified(cmp.Or(scalarText(f.Tree.Get("name")), stem)),
		Stem:        f.qualified(stem),
		Description: scalarText(f.Tree.Get("description")),
	}
}

// IsBuiltinStyle reports whether the name selects one of Claude Code's own output styles.
func IsBuiltinStyle(name string) bool {
	return slices.ContainsFunc(schema.BuiltinStyles, func(builtin string) bool {
		return strings.EqualFold(builtin, name)
	})
}
