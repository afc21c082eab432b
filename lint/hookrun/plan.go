// Package hookrun runs hooks as Claude Code would, and says what comes of them. It never runs a tool call itself.
package hookrun

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/config"
	"mcplint/lint/doc"
	"mcplint/lint/machine"
	"mcplint/lint/runner"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// The events that guard a call.
const (
	preToolUse        = "PreToolUse"
	permissionRequest = "PermissionRequest"
)

// Request says what to run the hooks on.
type Request struct {
	// Event is "" for the guards of a call.
	Event string
	// Input is a JSON object, or just the tool's command, path or URL. Without a Tool the call is a sample.
	Tool, Input string
	// Set holds KEY=VALUE for fields of the event. Dots in KEY lead into objects.
	Set []string
	// Expected is the entry of expect that the call comes from, if any.
	Expected *config.Expectation
}

// Scenario is one call or event, with the hooks that it sets off. Making one runs nothing.
type Scenario struct {
	Session  *machine.Session
	Expected *config.Expectation

	event  *schema.Event
	policy *claude.Policy
	// call is nil unless the event is about one.
	call   *toolCall
	fields []assignment
}

// Plan prepares a request for a session.
func Plan(session *machine.Session, request Request) (*Scenario, error) {
	s := &Scenario{Session: session, Expected: request.Expected, policy: session.Project.Policy(session.Locations.Home)}
	var err error
	if s.event, err = findEvent(request.Event); err != nil {
		return nil, err
	}
	if s.fields, err = parseAssignments(s.event, request.Set); err != nil {
		return nil, err
	}
	switch {
	case request.Tool != "" && !s.event.IsAboutTools():
		return nil, fmt.Errorf("%s is not about a tool call; --set KEY=VALUE changes its fields", s.event.Name)
	case request.Tool != "":
		s.call, err = s.newCall(request.Tool, request.Input)
	default:
		err = s.chooseSample()
	}
	return s, err
}

func findEvent(name string) (*schema.Event, error) {
	if name == "" {
		name = preToolUse
	}
	if event := schema.FindEvent(name); event != nil {
		return event, nil
	}
	if meant := near.Nearest(name, schema.EventNames()); meant != "" {
		return nil, fmt.Errorf("no event is named %s; did you mean %s?", doc.Quote(name), meant)
	}
	return nil, fmt.Errorf("no event is named %s; there are %s", doc.Quote(name), strings.Join(schema.EventNames(), ", "))
}

// chooseSample keeps the event's usual subject, unless that sets off no hook and another one does.
func (s *Scenario) chooseSample() (err error) {
	key := s.event.SubjectKey()
	if key == "" || s.assigned(key) != nil {
		return nil
	}
	usual, given := s.subject(), slices.Clip(s.fields)
	candidates := slices.Concat([]string{usual}, s.event.Values)
	for _, handler := range s.declared(s.event.Name) {
		if s.event.IsAboutTools() {
			candidates = append(candidates, handler.Group.Matcher.Tools()...)
		}
		for name := range strings.SplitSeq(handler.Group.Matcher.Text, "|") {
			if ascii.IsName(name, "_-.:") {
				candidates = append(candidates, name)
			}
		}
	}
	for _, subject := range append(candidates, usual) {
		if s.event.IsAboutTools() {
			s.call, err = s.newCall(subject, "{}")
		} else if subject != usual {
			s.fields = append(given, s.subjectAssignment(key, subject))
		} else {
			s.fields = given
		}
		if err != nil || len(s.firings(s.event, s.call)) > 0 {
			break
		}
	}
	return err
}

func (s *Scenario) subjectAssignment(key, subject string) assignment {
	if key == "file_path" {
		subject = filepath.Join(s.Session.Dir, subject)
	}
	return assignment{[]string{key}, doc.String(subject)}
}

// subject is what the event's matchers are compared with.
func (s *Scenario) subject() string {
	key := s.event.SubjectKey()
	subject := doc.ParseJSON(s.input(s.event, s.call, &workspace{})).Root.Get(key).Str()
	if key == "file_path" {
		return filepath.Base(subject)
	}
	return subject
}

// Title names the call or the event, without its secrets.
func (s *Scenario) Title() string {
	var title string
	if s.call != nil {
		title = secret.Code(s.call.title)
	} else {
		title = secret.Mask(s.subject())
	}
	if s.guardsCall() {
		return title
	}
	return strings.TrimSpace(s.event.Name + " " + title)
}

// guardsCall reports whether the scenario follows a call up to its decision, and not just one event.
func (s *Scenario) guardsCall() bool { return s.event.Name == preToolUse }

// declared lists the handlers of an event, whether they run or not.
func (s *Scenario) declared(event string) []claude.SessionHandler {
	return slices.DeleteFunc(s.Session.Project.Handlers(), func(h claude.SessionHandler) bool {
		return h.Group.Event.Name != event
	})
}

// firing is a handler that an event sets off, with the call as that handler sees it.
type firing struct {
	claude.SessionHandler
	call *toolCall
}

func (s *Scenario) firings(event *schema.Event, call *toolCall) (firings []firing) {
	add := func(call *toolCall, subject string, satisfies func(string) bool) {
		for _, handler := range s.Session.Project.Fire(event.Name, subject, satisfies) {
			if !slices.ContainsFunc(firings, func(f firing) bool { return f.Handler == handler.Handler }) {
				firings = append(firings, firing{handler, call})
			}
		}
	}
	if call == nil {
		add(nil, s.subject(), func(string) bool { return false })
		return firings
	}
	add(call, call.Tool, call.Satisfies)
	if shell := call.AsShell(); shell != nil && event.Name == preToolUse {
		add(&toolCall{Call: shell, input: withValue("{}", []string{"command"}, doc.String(shell.Subject))}, shell.Tool, shell.Satisfies)
	}
	return firings
}

// mayRun lists every handler that the scenario could set off. Another hook may rewrite the call before
// PermissionRequest, so there an "if" rules out nothing.
func (s *Scenario) mayRun() (handlers []claude.SessionHandler) {
	if s.guardsCall() && s.policy.Decide(s.call.Call).BeforeHooks {
		return nil
	}
	for _, fired := range s.firings(s.event, s.call) {
		handlers = append(handlers, fired.SessionHandler)
	}
	if s.guardsCall() && (len(handlers) > 0 || s.policy.Outcome(s.call.Call, s.policy.Decide(s.call.Call)).Decision == permission.Ask) {
		handlers = append(handlers, s.Session.Project.Fire(permissionRequest, s.call.Tool, func(string) bool { return true })...)
	}
	return slices.DeleteFunc(handlers, func(h claude.SessionHandler) bool { return !canRun(h.Handler) })
}

func canRun(handler *claude.Handler) bool {
	return handler.Type == schema.CommandHandler || handler.Type == schema.HTTPHandler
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
