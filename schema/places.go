package schema

// DesktopPackage is the name under which Windows installs Claude Desktop from an MSIX package.
const DesktopPackage = "Claude_pzs8sxrjxfjjc"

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

// ReservedSkillFolders are names that Claude Code keeps for itself among skills.
var ReservedSkillFolders = []string{"synced", "anthropic-skills"}
