package claude

import (
	"slices"
	"time"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/wildcard"
)

// Timeout is how long Claude Code lets a command or a request run.
func (h *Handler) Timeout() time.Duration {
	const longest = 1e6
	event := h.Group.Event
	seconds, set := h.Field("timeout").Number()
	if !set {
		seconds = event.DefaultTimeout()
	}
	if event.LongestTimeout > 0 {
		seconds = min(seconds, float64(event.LongestTimeout))
	}
	return time.Duration(min(seconds, longest) * float64(time.Second))
}

// InBackground reports whether nothing waits for the handler, so that it decides nothing.
func (h *Handler) InBackground() bool {
	return h.Field("async").IsTrue() || h.Field("asyncRewake").IsTrue()
}

// AllowsHookURL reports whether settings let an http hook post to that address.
func (p *Project) AllowsHookURL(url string) bool {
	return p.listAdmits("allowedHttpHookUrls", func(pattern string) bool { return wildcard.Match(pattern, "*", url) })
}

// AllowsHeaderVariable reports whether a variable is filled in where the headers of an http hook use it.
func (p *Project) AllowsHeaderVariable(h *Handler, name string) bool {
	return slices.Contains(doc.Texts(h.Field("allowedEnvVars").Strings()), name) &&
		p.listAdmits("httpHookAllowedEnvVars", func(listed string) bool { return listed == name })
}

// listAdmits reports whether a list of settings is absent, or has an item that matches.
func (p *Project) listAdmits(key string, matches func(string) bool) bool {
	list := p.Setting(key)
	return len(list.Applied) == 0 || slices.ContainsFunc(list.Items(), func(item Value) bool { return matches(item.Node.Str()) })
}
