package schema

import "strconv"

// BarredValue is a valid value of a key that some scopes cannot choose.
type BarredValue struct {
	Keys  []string
	Value string
	In    Scope
	// Since is the first release that ignores it.
	Since Version
}

// BarredValues lists them all.
var BarredValues = []BarredValue{
	{Keys: []string{"permissions", "defaultMode"}, Value: "bypassPermissions", In: Project | Local, Since: ProjectBypassIgnored},
	{Keys: []string{"permissions", "defaultMode"}, Value: "auto", In: Project | Local},
	{Keys: []string{"enableArtifact"}, Value: "true", In: Project | Local},
	{Keys: []string{"sandbox", "allowNestedUserNamespaces"}, Value: "true", In: Project | Local},
	{Keys: []string{"forceLoginMethod"}, Value: "gateway", In: Project | Local | User},
}

// NewerValue is a form of a key's value that drops the file in releases before Since.
type NewerValue struct {
	Keys  []string
	Is    func(kind Type, text string) bool
	Since Version
	// Older gives JSON that means the same to every release.
	Older func(text string) string
}

// NewerValues lists them all.
var NewerValues = []NewerValue{
	{
		Keys: []string{"attribution"}, Since: BooleanAttribution,
		Is: func(kind Type, _ string) bool { return kind == Boolean },
		Older: func(text string) string {
			if text == "true" {
				return "{}"
			}
			return NoAttribution
		},
	},
	{
		Keys: []string{"permissions", "defaultMode"}, Since: ManualMode,
		Is:    func(_ Type, text string) bool { return text == "manual" },
		Older: func(string) string { return `"default"` },
	},
	{Keys: []string{ApprovedServersKey}, Since: LoneServerName, Is: isString, Older: asList},
	{Keys: []string{RejectedServersKey}, Since: LoneServerName, Is: isString, Older: asList},
	{
		Keys: []string{"disableDeepLinkRegistration"}, Since: BooleanDeepLinks,
		Is:    func(kind Type, text string) bool { return kind == Boolean && text == "true" },
		Older: func(string) string { return `"disable"` },
	},
	{
		Keys: []string{"$schema"}, Since: AnySchemaURL,
		Is:    func(kind Type, text string) bool { return kind == String && text != SchemaURL },
		Older: func(string) string { return `"` + SchemaURL + `"` },
	},
}

func isString(kind Type, _ string) bool { return kind == String }
func asList(text string) string         { return "[" + strconv.Quote(text) + "]" }
