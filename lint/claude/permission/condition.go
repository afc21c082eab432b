package permission

import "mcplint/schema"

// TakesConditionPattern reports whether a hook's "if" can match a call of the tool by a pattern. See Satisfies.
func TakesConditionPattern(tool string) bool {
	known := schema.FindTool(tool)
	if known == nil {
		return false
	}
	c := &Call{Tool: tool, known: *known}
	return c.commandTool() != "" || c.pathTool() != "" || tool == "Grep" || tool == "Glob"
}
