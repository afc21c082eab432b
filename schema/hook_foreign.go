package schema

// IsOtherClientsField reports whether a key is in the events of Cursor, Copilot or Codex, by which a script that
// serves several clients tells them from Claude Code.
func IsOtherClientsField(key string) bool {
	switch key {
	case "conversation_id", "generation_id", "cursor_version", "workspace_roots", "toolArgs", "turn_id":
		return true
	}
	return false
}
