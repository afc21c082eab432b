package hookrun

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/machine"
	"mcplint/lint/runner"
	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// mayRun lists every handler that the scenario could trigger. For PermissionRequest it ignores "if" conditions, since
// an earlier hook may rewrite the call.
func (s *Scenario) mayRun() (handlers []claude.SessionHandler) {
	mayPrompt := false
	if s.guardsCall() {
		verdict := s.policy.Decide(s.call.Call)
		if verdict.BeforeHooks {
			return nil
		}
		mayPrompt = s.policy.Outcome(s.call.Call, verdict).Decision == permission.Ask
	}
	for _, fired := range s.firings(s.event, s.call) {
		handlers = append(handlers, fired.SessionHandler)
	}
	if mayPrompt || s.guardsCall() && len(handlers) > 0 {
		always := func(string) bool { return true }
		handlers = append(handlers, s.Session.Project.HandlersFor(permissionRequest, s.call.Tool, always)...)
	}
	return slices.DeleteFunc(handlers, func(h claude.SessionHandler) bool { return !canRun(h.Handler) })
}

// Consent lists all that the scenarios could run or contact, and counts the hooks. Paths are relative to dir.
func Consent(scenarios []*Scenario, dir string) (consent *runner.Consent, hooks int) {
	consent = &runner.Consent{}
	listed := map[*claude.Handler]bool{}
	for _, group := range sliceutil.GroupBy(scenarios, func(s *Scenario) *machine.Session { return s.Session }) {
		for _, s := range group {
			for _, handler := range s.mayRun() {
				if !listed[handler.Handler] {
					listed[handler.Handler] = true
					addToConsent(consent, handler.Handler, dir)
				}
			}
		}
		consent.SharedVariables(machine.SharedEnv(group[0].Session.Project))
	}
	return consent, len(listed)
}

func addToConsent(consent *runner.Consent, handler *claude.Handler, dir string) {
	consent.Item(handler.Group.Event.Name, source.Rel(dir, handler.File.Path))
	switch _, words := handler.Command(); {
	case handler.Type == schema.HTTPHandler:
		consent.Address(handler.Field("url"))
		consent.Headers(handler.Field("headers"))
	case handler.Field("args") != nil:
		consent.Program(doc.Texts(words))
	default:
		consent.Shell(handler.Field("command").Str(), "")
	}
}
