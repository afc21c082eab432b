package machine

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
)

var lastSession = &lint.Rule{
	Name:     "last-session-fault",
	Severity: lint.Warning,
	Summary:  "Claude Code's last session in this folder recorded a fault of a hook, a server, a skill or an agent",
	Effect:   "Claude Code went on without it",
	Detail: "A transcript tells what happened with the session's own flags, variables and input, whatever the cause: " +
		"a hook that failed, timed out or crashed with status 0, and a server that did not connect. It is `info` for " +
		"a hook that took 5 s, for a call of a skill, an agent or a tool that failed, and for what no file declares " +
		"now. The finding stays until the next session. Nothing of the conversation is shown.",
	Evidence: lint.Observed,
}

const (
	// transcriptTail is how much of the end of a transcript is read.
	transcriptTail = 32 << 20
	slowHook       = 5 * time.Second
	// maxSessionFaults bounds the findings, since the model may get any number of names wrong.
	maxSessionFaults = 20
)

// transcriptLine has the parts of a line that tell of faults.
type transcriptLine struct {
	Timestamp  string `json:"timestamp"`
	Attachment struct {
		hookRecord
		FailedServers []struct {
			Name  string `json:"name"`
			Error string `json:"error"`
		} `json:"failedMcpServers"`
	} `json:"attachment"`
	// StopHooks is the only trace of a Stop hook that prints nothing.
	StopHooks []hookRecord `json:"hookInfos"`
	// Result is a string for a call that failed.
	Result any `json:"toolUseResult"`
}

type hookRecord struct {
	Type  string `json:"type"`
	Event string `json:"hookEvent"`
	// Command is the statusMessage of a handler that has one.
	Command      string `json:"command"`
	Stderr       string `json:"stderr"`
	Status       int    `json:"exitCode"`
	TimedOut     bool   `json:"timedOut"`
	Milliseconds int    `json:"durationMs"`
}

// sessionFault is one kind of failure of one thing. Its output and time are those of the last failure.
type sessionFault struct {
	// event and name are a hook's, or name alone is a server's.
	event, name, what string
	output, time      string
	isAdvice          bool
	count             int
}

// lastTranscript is the path of the latest session that started in the folder, or "".
func (s *Session) lastTranscript() (path string) {
	dir, _ := filepath.EvalSymlinks(s.Dir)
	folder := filepath.Join(s.Locations.Config, "projects", strings.Map(func(r rune) rune {
		if ascii.IsAlphanumeric(r) {
			return r
		}
		return '-'
	}, dir))
	entries, _ := os.ReadDir(folder)
	var latest time.Time
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".jsonl" && info.ModTime().After(latest) {
			path, latest = filepath.Join(folder, entry.Name()), info.ModTime()
		}
	}
	return path
}

func sessionFaults(transcript string) (faults []sessionFault) {
	for text := range strings.Lines(transcript) {
		var line transcriptLine
		if !anyof.Substring(text, `"hookEvent"`, `"hookInfos"`, `"failedMcpServers"`, `"is_error":true`) ||
			json.Unmarshal([]byte(text), &line, jsontext.AllowInvalidUTF8(true)) != nil {
			continue
		}
		for _, fault := range line.faults() {
			at := slices.IndexFunc(faults, func(known sessionFault) bool {
				return known.event == fault.event && known.name == fault.name && known.what == fault.what &&
					(fault.event+fault.name != "" || known.output == fault.output)
			})
			fault.time, fault.count = line.Timestamp, 1
			switch {
			case fault.what == "":
			case at >= 0:
				fault.count += faults[at].count
				faults[at] = fault
			case len(faults) < maxSessionFaults:
				faults = append(faults, fault)
			}
		}
	}
	return faults
}

// faults may hold some whose what is "", for what went well.
func (l *transcriptLine) faults() []sessionFault {
	faults := []sessionFault{l.Attachment.fault()}
	for _, hook := range l.StopHooks {
		hook.Event = "Stop"
		faults = append(faults, hook.fault())
	}
	for _, server := range l.Attachment.FailedServers {
		faults = append(faults, sessionFault{name: server.Name, what: "did not connect", output: server.Error})
	}
	result, _ := l.Result.(string)
	if result = strings.TrimPrefix(result, "Error: "); anyof.Prefix(result, "Unknown skill: ", "Agent type '",
		"No such tool available: ", "Shell command failed for ", "Shell command permission check failed for ") ||
		strings.HasPrefix(result, "Skill ") && strings.Contains(result, " cannot be used with Skill tool") {
		faults = append(faults, sessionFault{what: "failed", output: result, isAdvice: true})
	}
	return faults
}

func (h hookRecord) fault() sessionFault {
	fault := sessionFault{event: h.Event, name: h.Command}
	switch took := time.Duration(h.Milliseconds) * time.Millisecond; {
	case h.Type == "hook_non_blocking_error":
		fault.what, fault.output = "failed", strings.TrimPrefix(h.Stderr, "Failed with non-blocking status code: ")
		if h.Status != 0 {
			fault.what = fmt.Sprintf("exited with %d", h.Status)
		}
		// The schema follows.
		if reason, _, isRefused := strings.Cut(fault.output, "\n\nThe hook's output was"); isRefused {
			fault.output = reason
		}
	case h.TimedOut:
		fault.what = "timed out"
	case h.Type == "hook_success" && CrashIn(h.Stderr) != "":
		fault.what, fault.output = "exited with 0 after an error", h.Stderr
	case took >= slowHook && h.Type != "hook_cancelled":
		fault.what, fault.isAdvice = "ran for over "+slowHook.String(), true
	}
	return fault
}

// checkLastSession reports what Claude Code met, which needs no rule for its cause.
func (s *Session) checkLastSession(p *lint.Pass) {
	path := s.lastTranscript()
	text, _ := readTail(path, transcriptTail)
	for _, fault := range sessionFaults(text) {
		at, span, launch := s.declarationOf(p, fault)
		subject, effect := "a call of the model's", "it may have done the work in another way"
		switch {
		case fault.event != "":
			subject, effect = "the "+fault.event+" hook", lastSession.Effect
			if at == nil && fault.name != "" {
				subject += " " + launch.Quote(fault.name)
			}
			if fault.isAdvice {
				effect = "Claude Code waits for it, unless it is async"
			}
		case fault.name != "":
			subject, effect = "server "+launch.Quote(fault.name), "`mcplint probe` starts it from this terminal, and tells more"
		}
		if at == nil && fault.name != "" {
			effect, fault.isAdvice = "no settings or enabled plugin declare it now; it may come from a flag such as "+
				"--settings, a skill or an agent", true
		}
		if fault.count > 1 {
			fault.what += fmt.Sprintf(" (%d times)", fault.count)
		}
		if cause := LikelyCause(strings.Split(launch.Hide(fault.output), "\n")); cause != "" {
			fault.what += ": " + launch.Quote(cause)
		}
		finding := cmp.Or(at, p.InText(&source.File{Path: path})).
			Report(lastSession, span, "in the last session here, %s %s", subject, fault.what).
			Costs("%s (%s)", effect, fault.time)
		if fault.isAdvice {
			finding.As(lint.Info)
		}
	}
}

// declarationOf finds the hook or server that failed, and its secrets. The pass is nil if there is none.
func (s *Session) declarationOf(p *lint.Pass, fault sessionFault) (*lint.Pass, source.Span, Launch) {
	for _, handler := range p.Project.Handlers() {
		name := cmp.Or(handler.Field("statusMessage").Str(), handler.Action())
		if handler.Off == nil && handler.Group.Event.Name == fault.event &&
			(name == fault.name || fault.name == "" && handler.Field("url") != nil) {
			launch, _ := s.Hook(handler, HookContext{})
			return p.In(handler.File), handler.ActionSpan(), launch
		}
	}
	for _, server := range p.Project.Servers() {
		if fault.event == "" && server.FullName() == fault.name && server.State != claude.ServerShadowed {
			span := server.Node.Head()
			if command := server.Field("command"); command != nil {
				span = command.Span
			}
			return p.In(server.File), span, s.Server(server.Server)
		}
	}
	launch := Launch{Env: s.env}
	launch.maskSecrets(s.settings)
	return nil, source.Span{}, launch
}
