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
	"mcplint/lint/claude/command"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/secret"
	"mcplint/lint/syntax/sliceutil"
)

var lastSession = &lint.Rule{
	Name:     "last-session-fault",
	Severity: lint.Warning,
	Summary:  "Claude Code's last session in this folder recorded a fault of a hook, a server, a skill or an agent",
	Effect:   "Claude Code went on without it",
	Detail: "A transcript tells what happened with the session's own flags, variables and input, whatever the cause: " +
		"a hook that failed, timed out or crashed with status 0, and a server that did not connect. It is `info` for " +
		"a hook that took 5 s, for a call of a skill, an agent or a tool that failed, for what no file declares now, " +
		"and for what has changed since. The finding stays until the next session. Of a hook's output it shows only " +
		"the words of common errors and of the hook's own files, so nothing of the conversation.",
	Evidence: lint.Observed,
}

const (
	// transcriptTail is how much of the end of a transcript is read.
	transcriptTail = 32 << 20
	slowHook       = 5 * time.Second
	// maxSessionFaults bounds the warnings, and apart from them the advice, as the model may get any number of names wrong.
	maxSessionFaults = 20
)

// transcriptLine has the parts of a line that tell of faults.
type transcriptLine struct {
	Time       time.Time `json:"timestamp"`
	Dir        string    `json:"cwd"`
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
	output            string
	time              time.Time
	isAdvice          bool
	count             int
}

// transcriptsName is the name of the folder that has a project's transcripts. Several projects may share it.
func transcriptsName(dir string) string {
	return strings.Map(func(r rune) rune {
		if ascii.IsAlphanumeric(r) {
			return r
		}
		return '-'
	}, dir)
}

// lastTranscript is the path of the latest session that started in the folder, or "".
func (s *Session) lastTranscript(dir string) (path string) {
	folder := filepath.Join(s.Locations.Config, "projects", transcriptsName(dir))
	entries, _ := os.ReadDir(folder)
	var latest time.Time
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".jsonl" && info.ModTime().After(latest) {
			path, latest = filepath.Join(folder, entry.Name()), info.ModTime()
		}
	}
	return path
}

func sessionFaults(transcript, dir string) (faults []sessionFault) {
	kinds := map[bool]int{}
	for text := range strings.Lines(transcript) {
		var line transcriptLine
		if !anyof.Substring(text, `"hookEvent"`, `"hookInfos"`, `"failedMcpServers"`, `"is_error":true`) ||
			json.Unmarshal([]byte(text), &line, jsontext.AllowInvalidUTF8(true)) != nil {
			continue
		}
		if line.Dir != dir && transcriptsName(line.Dir) == transcriptsName(dir) && !isSameFolder(line.Dir, dir) {
			return nil
		}
		for _, fault := range line.faults() {
			at := slices.IndexFunc(faults, func(known sessionFault) bool {
				return known.event == fault.event && known.name == fault.name && known.what == fault.what &&
					(fault.event+fault.name != "" || known.output == fault.output)
			})
			fault.time, fault.count = line.Time, 1
			switch {
			case fault.what == "":
			case at >= 0:
				fault.count += faults[at].count
				faults[at] = fault
			case kinds[fault.isAdvice] < maxSessionFaults:
				kinds[fault.isAdvice]++
				faults = append(faults, fault)
			}
		}
	}
	return faults
}

// faults may hold some whose what is "", for what went well.
func (l *transcriptLine) faults() []sessionFault {
	var faults []sessionFault
	if fault := l.Attachment.fault(); fault.event != "Stop" || !fault.isAdvice { // StopHooks has its time too
		faults = append(faults, fault)
	}
	for _, hook := range l.StopHooks {
		hook.Event = "Stop"
		faults = append(faults, hook.fault())
	}
	for _, server := range l.Attachment.FailedServers {
		if server.Name != "" {
			faults = append(faults, sessionFault{name: server.Name, what: "did not connect", output: server.Error})
		}
	}
	result, _ := l.Result.(string)
	if what, output := failedCall(strings.TrimPrefix(result, "Error: ")); what != "" {
		faults = append(faults, sessionFault{what: what, output: output, isAdvice: true})
	}
	return faults
}

// failedCall tells of a result that configuration causes. Of the call it keeps one name: the arguments are conversation.
func failedCall(result string) (what, output string) {
	result = result[:min(len(result), scanLimit)]
	for _, start := range [...]string{"Unknown skill: ", "Agent type ", "No such tool available: ", "Skill "} {
		if strings.HasPrefix(result, start) && (start != "Skill " || strings.Contains(result, " cannot be used with Skill tool")) {
			line, _, _ := strings.Cut(result, "\n")
			line, _, _ = strings.Cut(line, " Available agents")
			name, _, _ := strings.Cut(strings.TrimPrefix(line, start), " ")
			return "a call of the model's failed", withKnownWords(line, start, name, "used with tool due to disable-model-invocation")
		}
	}
	if anyof.Prefix(result, "Shell command failed for ", "Shell command permission check failed for ") {
		program := wordAfter(result, "!`")
		program, _, _ = strings.Cut(program, "`")
		_, reason, _ := strings.Cut(result, "`\": ")
		return "a skill's injected command failed", program + ": " +
			strings.TrimPrefix(withKnownWords(LikelyCause(strings.Split(reason, "\n")), program), program+": ")
	}
	return "", ""
}

func (h hookRecord) fault() sessionFault {
	fault := sessionFault{event: h.Event, name: h.Command}
	if !ascii.IsName(h.Event, "") {
		return fault
	}
	h.Stderr = h.Stderr[max(len(h.Stderr)-scanLimit, 0):]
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
	dir, _ := filepath.EvalSymlinks(s.Dir)
	path := s.lastTranscript(dir)
	text, _ := readTail(path, transcriptTail)
	for _, fault := range sessionFaults(text, dir) {
		origin := s.originOf(p, fault)
		cause := LikelyCause(strings.Split(origin.Hide(fault.output), "\n"))
		subject, effect := "", "the model may have done the work in another way"
		switch {
		case fault.event != "":
			subject, effect = "the "+fault.event+" hook ", lastSession.Effect
			if origin.at == nil && fault.name != "" {
				subject += origin.Quote(secret.PublicCode(fault.name[:min(len(fault.name), scanLimit)])) + " "
			}
			if fault.isAdvice {
				effect = "Claude Code waits for it, unless it is async"
			} else if !strings.HasPrefix(fault.output, "Hook JSON output validation failed") { // Claude Code's own words
				cause = withKnownWords(cause, append(origin.texts(), dir)...)
				effect += "; `mcplint test` runs it and shows all its output"
			}
		case fault.name != "":
			subject, effect = "server "+origin.Quote(fault.name)+" ", "`mcplint probe` starts it from this terminal, and tells more"
			if origin.at == nil { // so its secrets are not known
				cause = withKnownWords(cause)
			}
		}
		if origin.at == nil && fault.name != "" {
			effect, fault.isAdvice = "no settings or enabled plugin declare it now; it is gone, or came from a flag such as "+
				"--settings, a skill or an agent", true
		} else if changed := origin.changedSince(fault); changed != "" {
			effect, fault.isAdvice = p.Rel(changed)+" has changed since, so this may be mended; the next session will tell", true
		}
		if fault.count > 1 {
			fault.what += fmt.Sprintf(" (%d times)", fault.count)
		}
		if cause != "" {
			fault.what += ": " + origin.Quote(cause)
		}
		if !fault.time.IsZero() {
			effect += " (" + fault.time.Local().Format(time.DateTime) + ")"
		}
		finding := cmp.Or(origin.at, p.InText(&source.File{Path: path})).
			Report(lastSession, origin.span, "in the last session here, %s%s", subject, fault.what).Costs("%s", effect)
		if fault.isAdvice {
			finding.As(lint.Info)
		}
	}
}

// origin is the hook or server that failed. Its pass is nil if no file declares it.
type origin struct {
	Launch
	at      *lint.Pass
	span    source.Span
	command string
	// file is "" for ~/.claude.json, which Claude Code itself writes all the time.
	file    string
	scripts []command.Script
}

func (s *Session) originOf(p *lint.Pass, fault sessionFault) origin {
	for _, handler := range p.Project.Handlers() {
		name := cmp.Or(handler.Field("statusMessage").Str(), handler.Action())
		if handler.Off == nil && handler.Group.Event.Name == fault.event &&
			(name == fault.name || fault.name == "" && handler.Field("url") != nil) {
			found := origin{at: p.In(handler.File), span: handler.ActionSpan(), command: handler.Action(), file: handler.File.Path}
			found.Launch, _ = s.Hook(handler, HookContext{})
			if line, _ := handler.Command(); line != nil {
				found.scripts, _ = handler.Site(p.Project.FSOf(handler.File)).Scripts(line)
			}
			return found
		}
	}
	for _, server := range p.Project.Servers() {
		if fault.event == "" && server.FullName() == fault.name && server.State != claude.ServerShadowed {
			found := origin{Launch: s.Server(server.Server), at: p.In(server.File), span: server.Node.Head()}
			if command := server.Field("command"); command != nil {
				found.span = command.Span
			}
			if server.File.Kind&discover.MCP != 0 {
				found.file = server.File.Path
			}
			return found
		}
	}
	launch := Launch{Env: s.env}
	launch.maskSecrets(s.settings)
	return origin{Launch: launch, command: fault.name}
}

// texts are a hook's command and scripts, without their secrets.
func (o *origin) texts() []string {
	texts := []string{secret.Mask(o.command)}
	for _, script := range o.scripts {
		if texts = append(texts, script.Path); script.Source != nil {
			texts = append(texts, secret.Mask(script.Source.Text))
		}
	}
	return texts
}

// changedSince returns a file whose change may have mended the fault, or "".
func (o *origin) changedSince(fault sessionFault) string {
	paths := sliceutil.Map(o.scripts, func(script command.Script) string { return script.Path })
	for _, path := range append(paths, o.file) {
		// A new mode leaves a file's time as it is.
		wasRefused := strings.Contains(fault.output, filepath.Base(path)+": Permission denied")
		if info, err := os.Stat(path); err == nil && (info.ModTime().After(fault.time) || wasRefused && info.Mode()&0o100 != 0) {
			return path
		}
	}
	return ""
}
