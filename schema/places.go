package schema

// The files and folders of a project and of a user.
const (
	// ClaudeFolder is in a project's root or in the home folder.
	ClaudeFolder          = ".claude"
	SettingsFileName      = "settings.json"
	LocalSettingsFileName = "settings.local.json"
	// StateFileName is beside the user's ClaudeFolder, or within a CLAUDE_CONFIG_DIR.
	StateFileName = ".claude.json"
	// ServersFileName declares the servers of a project or a plugin, in its root.
	ServersFileName     = ".mcp.json"
	MemoryFileName      = "CLAUDE.md"
	LocalMemoryFileName = "CLAUDE.local.md"
	AgentsMDFileName    = "AGENTS.md"
	// SkillFileName is the one file that makes a folder a skill.
	SkillFileName   = "SKILL.md"
	DesktopFileName = "claude_desktop_config.json"
)

// The folders within a ClaudeFolder or a plugin.
const (
	SkillsFolder   = "skills"
	CommandsFolder = "commands"
	AgentsFolder   = "agents"
	RulesFolder    = "rules"
	StylesFolder   = "output-styles"
	HooksFolder    = "hooks"
)

// The fixed places of a plugin.
const (
	// PluginFolder holds a plugin's manifest and a marketplace.json.
	PluginFolder        = ".claude-plugin"
	ManifestFileName    = "plugin.json"
	MarketplaceFileName = "marketplace.json"
	LSPFileName         = ".lsp.json"
	HooksFileName       = "hooks.json"
	DefaultHooksFile    = HooksFolder + "/" + HooksFileName
)

// What ManagedFolder holds.
const (
	ManagedSettingsFileName = "managed-settings.json"
	ManagedDropInFolder     = "managed-settings.d"
	ManagedServersFileName  = "managed-mcp.json"
)

// ManagedFolder is where an administrator puts managed files.
func ManagedFolder(system OS) string {
	switch system {
	case MacOS:
		return "/Library/Application Support/ClaudeCode"
	case Windows:
		return `C:\Program Files\ClaudeCode`
	default:
		return "/etc/claude-code"
	}
}

// SyncedSkillsFolder holds Claude's own copies among the user's skills.
const SyncedSkillsFolder = "synced"

// ReservedSkillFolders are names that Claude Code keeps for itself among skills.
var ReservedSkillFolders = []string{SyncedSkillsFolder, "anthropic-skills"}

// SkillsLockFileName lists the skills that an installer has copied into a project.
const SkillsLockFileName = "skills-lock.json"
