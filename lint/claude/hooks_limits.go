package claude

import (
	"slices"
	"time"

	"mcplint/lint/doc"

	"mcplint/schema"
)

// Timeout is how long Claude Code lets a command or a request run.
func (h *Handler) Timeout() time.Duration {
	const longest = 1e6
	event := h.Group.Event
	seconds, set := h.Field("timeout").Number()
	// The hooks of SessionEnd share one budget, which a plugin cannot raise.
	isBound := event.LongestTimeout > 0 && h.File.Scope == schema.Plugin && seconds > event.DefaultTimeout()
	if !set || isBound {
		seconds = event.DefaultTimeout()
	}
	if event.LongestTimeout > 0 {
		seconds = min(seconds, float64(event.LongestTimeout))
	}
	return time.Duration(min(seconds, longest) * float64(time.Second))
}

// Condition is the handler's "if", or "".
func (h *Handler) Condition() string { return h.Field("if").Str() }

// BlocksOnFailure reports whether any failure of the handler counts as a refusal.
func (h *Handler) BlocksOnFailure() bool { return h.Field("onFailure").Str() == "block" }

// InBackground reports whether nothing waits for the handler, so that it decides nothing.
func (h *Handler) InBackground() bool {
	return h.Field("async").IsTrue() || h.Field("asyncRewake").IsTrue()
}

// AllowsHeaderVariable reports whether a variable is filled in where the headers of an http hook use it.
func (p *Project) AllowsHeaderVariable(h *Handler, name string) bool {
	limit := p.Setting("httpHookAllowedEnvVars")
	isName := func(item Value) bool { return item.Node.Str() == name }
	return slices.Contains(doc.Texts(h.Field("allowedEnvVars").Strings()), name) &&
		(limit.Node() == nil || slices.ContainsFunc(limit.Items(), isName))
}
