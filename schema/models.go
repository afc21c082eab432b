package schema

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
