package schema

import (
	"slices"
	"strconv"
)

// BarredValue is a valid value of a key that some scopes cannot choose.
type BarredValue struct {
	Value string
	In    Scope
	// Since is the first release that ignores it.
	Since Version
}

// Bars reports whether a file of that scope cannot give the key a value that is valid elsewhere.
func (f *Field) Bars(text string, scope Scope, target *Target) bool {
	return slices.ContainsFunc(f.Barred, func(barred BarredValue) bool {
		return barred.Value == text && barred.In&scope != 0 && target.Has(barred.Since)
	})
}

var (
	onlyOffInProject = []BarredValue{{Value: "true", In: Project | Local}}
	noMaskInProject  = []BarredValue{{Value: "mask", In: Project | Local}}
	barredModes      = []BarredValue{
		{Value: "bypassPermissions", In: Project | Local, Since: ProjectBypassIgnored},
		{Value: "auto", In: Project | Local},
	}
)

// NewerValue is a form of a key's value that drops the file in releases before Since.
type NewerValue struct {
	Is    func(kind Type, text string) bool
	Since Version
	// Older gives JSON that means the same to every release.
	Older func(text string) string
}

var (
	booleanAttribution = NewerValue{
		Since: BooleanAttribution,
		Is:    func(kind Type, _ string) bool { return kind == Boolean },
		Older: func(text string) string {
			if text == "true" {
				return "{}"
			}
			return NoAttribution
		},
	}
	manualMode = NewerValue{
		Since: ManualMode,
		Is:    func(_ Type, text string) bool { return text == "manual" },
		Older: func(string) string { return `"default"` },
	}
	loneServerName = NewerValue{
		Since: LoneServerName,
		Is:    func(kind Type, _ string) bool { return kind == String },
		Older: func(text string) string { return "[" + strconv.Quote(text) + "]" },
	}
	booleanDeepLinks = NewerValue{
		Since: BooleanDeepLinks,
		Is:    func(kind Type, text string) bool { return kind == Boolean && text == "true" },
		Older: func(string) string { return `"disable"` },
	}
	anySchemaURL = NewerValue{
		Since: AnySchemaURL,
		Is:    func(kind Type, text string) bool { return kind == String && text != SchemaURL },
		Older: func(string) string { return `"` + SchemaURL + `"` },
	}
)
