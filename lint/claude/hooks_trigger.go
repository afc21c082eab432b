package claude

import (
	"mcplint/lint/claude/trigger"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// JudgeMatcher says what is wrong with the group's matcher.
func (g *HookGroup) JudgeMatcher(target *schema.Target) trigger.Verdict {
	return trigger.JudgeMatcher(&g.Matcher, g.Event, target)
}

// WhyNeverFires says why no event passes both the handler's matcher and its "if", or is "".
func (h *Handler) WhyNeverFires() string {
	if verdict := h.Group.JudgeMatcher(h.File.Target()); verdict.Dead {
		return verdict.Why
	}
	text := h.Field("if").Str()
	if text == "" || !h.Group.Event.IsAboutTools() {
		return ""
	}
	if why := trigger.JudgeCondition(text, h.File.Target()).Under(&h.Group.Matcher).Why; why != "" {
		return doc.Quote(text) + " " + why
	}
	return ""
}
