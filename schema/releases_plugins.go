package schema

var (
	// SkillsAtPluginRoot accepts "." as a path in a manifest's skills.
	SkillsAtPluginRoot = Version{2, 1, 221}
	// ArchiveSource accepts a zip archive as the source of a marketplace entry.
	ArchiveSource = Version{2, 1, 224}
	// CommandSource accepts a command as the source of a marketplace entry.
	CommandSource = Version{2, 1, 229}
	// BareSourceNames resolves a source without "./" below metadata.pluginRoot.
	BareSourceNames = Version{2, 1, 239}
	// DefaultHooksMayBeNamed no longer takes "hooks": "./hooks/hooks.json" for a duplicate.
	DefaultHooksMayBeNamed = Version{2, 1, 300}
	// PluginTypes reads, and so checks, the "types" of a manifest.
	PluginTypes = Version{2, 1, 300}
	// LenientPluginMetadata loads a plugin whose author, license or the like has the wrong type.
	LenientPluginMetadata = Version{2, 1, 358}
)
