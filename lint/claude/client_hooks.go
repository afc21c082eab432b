package claude

import (
	"strings"

	"mcplint/lint/doc"
	"mcplint/schema"
)

// HookLosses are the causes for which another client drops all the hooks of one of Claude's settings files.
func HookLosses(f *File, client *schema.Client) (problems []*Problem) {
	refuse := func(code Code, node *doc.Node, what, event string) {
		problems = append(problems, f.problem(code, node, schema.LosesHooks, client.Name+" refuses "+what+" on "+event))
	}
	for _, event := range client.Hooks {
		for _, group := range f.Tree.Get("hooks", event.Event).Items() {
			if matcher := group.Get("matcher"); event.RefusesEmptyMatcher && matcher != nil && matcher.Text == "" {
				refuse(BadValue, matcher, "an empty matcher", event.Event)
			}
			for _, handler := range group.Get("hooks").Items() {
				switch kind, url := handler.Get("type"), handler.Get("url"); {
				case kind.Str() == schema.HTTPHandler && event.NeedsHTTPS && strings.HasPrefix(url.Str(), "http://"):
					refuse(Refused, url, "a hook without https://", event.Event)
				case kind.Str() == schema.AgentHandler, kind.Str() == schema.MCPToolHandler,
					kind.Str() == schema.PromptHandler && !event.TakesPrompt:
					refuse(Refused, kind, "a hook of type "+doc.Quote(kind.Text), event.Event)
				}
			}
		}
	}
	return problems
}
