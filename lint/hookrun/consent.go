package hookrun

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/machine"
	"mcplint/lint/runner"
	"mcplint/lint/source"
	"mcplint/schema"
)

// mayRun lists every handler that the scenario could set off. Another hook may rewrite the call before
// PermissionRequest, so there an "if" rules out nothing.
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
	for i, s := range scenarios {
		for _, handler := range s.mayRun() {
			if !listed[handler.Handler] {
				listed[handler.Handler] = true
				disclose(consent, handler.Handler, dir)
			}
		}
		// The scenarios of one project stand together.
		if i+1 == len(scenarios) || scenarios[i+1].Session != s.Session {
			consent.SharedVariables(machine.SharedEnv(s.Session.Project))
		}
	}
	return consent, len(listed)
}

func disclose(consent *runner.Consent, handler *claude.Handler, dir string) {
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
