package schema

import "strings"

// ModelAliases are the short names that Claude Code turns into a model, in any case.
var ModelAliases = []string{
	"sonnet", "opus", "haiku", "fable", "best", "opusplan", "sonnet[1m]", "opus[1m]", "fable[1m]",
}

// ModelFamilies are the words that name a line of models within an ID.
var ModelFamilies = []string{"sonnet", "opus", "haiku", "fable"}

// Two more names for a model, each of which works in one kind of place.
const (
	DefaultModel = "default" // in settings
	InheritModel = "inherit" // in front matter
)

// retiredModels are those of which Claude Code says so as it starts, with the day on which Anthropic's API dropped them.
var retiredModels = [...]struct{ id, day string }{
	{"claude-3-5-sonnet", "2025-10-28"},
	{"claude-3-opus", "2026-01-05"},
	{"claude-3-5-haiku", "2026-02-19"},
	{"claude-3-7-sonnet", "2026-02-19"},
	{"claude-sonnet-4", "2026-06-15"},
	{"claude-sonnet-4-0", "2026-06-15"},
	{"claude-sonnet-4-5", "2026-11-30"},
}

// RetiredOn is the day on which a model was retired, or "". The ID may end in a date or in "-latest".
func RetiredOn(id string) string {
	for _, model := range retiredModels {
		rest, found := strings.CutPrefix(strings.TrimSuffix(id, "[1m]"), model.id)
		if found && (rest == "" || rest == "-latest" || len(rest) == len("-20250514") && rest[0] == '-') {
			return model.day
		}
	}
	return ""
}
