package claude

import (
	"slices"
	"strings"

	"mcplint/lint/claude/trigger"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/matcher"
	"mcplint/schema"
)

// CheckMatcher says what is wrong with the group's matcher.
func (g *HookGroup) CheckMatcher(target *schema.Target) trigger.Verdict {
	return trigger.CheckMatcher(&g.Matcher, g.Event, target)
}

// WhyNeverFires says why no event passes both the handler's matcher and its "if", or is "".
func (h *Handler) WhyNeverFires() string {
	if verdict := h.Group.CheckMatcher(h.File.Target()); verdict.MatchesNothing {
		return verdict.Why
	}
	text := h.Condition()
	if text == "" || !h.Group.Event.IsAboutTools() {
		return ""
	}
	if why := trigger.CheckCondition(text, h.File.Target()).Under(&h.Group.Matcher).Why; why != "" {
		return doc.Quote(text) + " " + why
	}
	return ""
}

// tools lists those that the handler fires for, or is nil if they cannot be listed.
func (h *Handler) tools() (tools []string) {
	if !h.Group.Event.IsAboutTools() {
		return nil
	}
	if text := h.Condition(); text != "" {
		if tool := trigger.CheckCondition(text, h.File.Target()).Tool; tool != "" {
			return []string{schema.CanonicalTool(tool)}
		}
	}
	names := h.Group.Matcher.Items
	if inner, isAnchored := strings.CutPrefix(h.Group.Matcher.Text, "^"); isAnchored && strings.HasSuffix(inner, "$") {
		names = matcher.Names(strings.Trim(inner, "()$"))
	}
	for _, name := range names {
		if name.Text != matcher.LeadingName(name.Text) {
			return nil
		}
		if tool := schema.CanonicalTool(name.Text); !slices.Contains(tools, tool) {
			tools = append(tools, tool)
		}
	}
	return tools
}
