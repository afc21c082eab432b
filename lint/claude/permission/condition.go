package permission

import (
	"slices"
	"strings"

	"mcplint/schema"
)

// TakesConditionPattern reports whether a hook's "if" can match a call of the tool by a pattern. See Satisfies.
func TakesConditionPattern(tool string) bool {
	known := schema.FindTool(tool)
	if known == nil {
		return false
	}
	c := &Call{Tool: tool, known: *known}
	return c.commandTool() != "" || c.pathTool() != "" || tool == "Grep" || tool == "Glob"
}

// Satisfies reports whether the call meets the "if" of a hook. That is one rule, but it is matched in a way of its own:
// the name must be the tool's, and only commands, paths and search patterns are compared.
func (c *Call) Satisfies(condition string) bool {
	r := &Rule{Text: condition, List: Allow}
	if skip := r.split(); skip != 0 && skip != EmptyContent {
		return false
	}
	r.resolve()
	switch {
	case r.Tool != c.Tool:
		return false
	case r.WholeTool():
		return true
	case c.commandTool() != "":
		r.Content = strings.TrimSpace(r.Content)
		return c.commandLine().mayRun(r.Command())
	case c.Tool == "Grep", c.Tool == "Glob":
		return globOf(r.Content).matches(c.field("pattern"))
	case c.pathTool() != "":
		if strings.HasPrefix(r.Content, "*") && globOf(r.Content).matches(c.path()) {
			return true
		}
		matches := func(g *pathGroup) bool { return g.match(c.path(), &c.Folders) != nil }
		return c.target.Has(schema.ConditionPaths) && slices.ContainsFunc(groupPaths([]*Rule{r}, c.target), matches)
	}
	return false
}
