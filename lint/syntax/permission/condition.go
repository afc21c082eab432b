package permission

// TakesConditionPattern reports whether a hook's "if" can match a call of the tool by a pattern. See Satisfies.
func TakesConditionPattern(tool string) bool {
	c := &Call{Tool: tool}
	return c.commandTool() != "" || c.pathTool() != "" || tool == "Grep" || tool == "Glob"
}
