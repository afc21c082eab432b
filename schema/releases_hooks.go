package schema

// The releases that changed hooks. Those that brought an event or a key stand in its table.
var (
	// MatcherCommas lets commas and spaces stand in a list of names; before, such a matcher is a regular expression.
	MatcherCommas = Version{2, 1, 191}
	// MatcherHyphens does the same for hyphens.
	MatcherHyphens = Version{2, 1, 195}
	// UserConfigNeedsArgs refuses ${user_config.*} in a hook that a shell runs.
	UserConfigNeedsArgs = Version{2, 1, 207}
	// SessionEndReasonRemoved takes bypass_permissions_disabled from the reasons of SessionEnd.
	SessionEndReasonRemoved = Version{2, 1, 234}
	// HookOnFailure brought the key onFailure.
	HookOnFailure = Version{2, 1, 295}
	// HookFaultsContained keeps the rest of a file whose malformed hook is not on a guard event.
	HookFaultsContained = Version{2, 1, 257}
	// LostGuardsDropFile drops a file with hooks that cannot be read and may be meant for a guard event.
	LostGuardsDropFile = Version{2, 1, 257}
)
