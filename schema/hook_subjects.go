package schema

// SubjectRole says what the names in a matcher of the event stand for. It is zero where only Values tell.
func (e *Event) SubjectRole() Role {
	switch e.Name {
	case "SubagentStart", "SubagentStop":
		return RoleAgentName
	case "Elicitation", "ElicitationResult":
		return RoleServerName
	case "UserPromptExpansion":
		return RoleSkillName
	}
	if e.IsAboutTools() {
		return RoleToolName
	}
	return 0
}
