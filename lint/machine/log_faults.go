package machine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/rules/live"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// runFaults is what a run's entries add up to.
type runFaults struct {
	// program is the command as Claude Desktop resolved it.
	program string
	stderr  []string
	// The entries that show a fault.
	spawnFailure, noise, notJSONRPC string

	answered, timedOut, quit, closed, died bool
}

func (r *run) faults() *runFaults {
	f := &runFaults{}
	for _, entry := range r.entries {
		if entry.time == "" {
			f.stderr = append(f.stderr, entry.text)
		} else {
			f.add(entry)
		}
	}
	if f.answered || !f.died && r.cut {
		f.spawnFailure = ""
	} else if at := slices.IndexFunc(f.stderr, isUnknownToCmd); at >= 0 {
		f.spawnFailure = f.stderr[at]
	}
	return f
}

func isUnknownToCmd(line string) bool {
	return strings.Contains(line, "is not recognized as an internal or external command")
}

func (f *runFaults) add(entry logEntry) {
	starts := func(prefix string) bool { return strings.HasPrefix(entry.text, prefix) }
	has := func(signatures ...string) bool { return anyof.Substring(entry.text, signatures...) }
	switch {
	case starts("Message from server:"):
		f.answered = true
	case starts("Message from client:"):
		f.timedOut = f.timedOut || !f.answered && has("notifications/cancelled") && has("Request timed out")
	case starts("Using MCP server command: "):
		f.program, _, _ = strings.Cut(strings.TrimPrefix(entry.text, "Using MCP server command: "), " with ")
	case starts("Client transport closed"), starts("Shutting down server"):
		f.quit = f.quit || !f.closed
	case starts("Server transport closed"), starts("Server disconnected"):
		f.closed, f.died = true, f.died || has("unexpectedly", "Server disconnected")
	case has("spawn ") && has(" ENOENT", " EACCES"), isUnknownToCmd(entry.text):
		f.spawnFailure = cmp.Or(f.spawnFailure, headline(entry.text))
	case has("is not valid JSON", "in JSON at position", "No number after minus sign", "after JSON at position",
		"Unexpected end of JSON input"):
		f.noise = cmp.Or(f.noise, headline(entry.text))
	case has("ZodError", "invalid_union", "unrecognized_keys"):
		f.notJSONRPC = entry.text
	case entry.level == "error":
		f.stderr = append(f.stderr, headline(entry.text))
	}
}

// headline is an entry without the object that follows its message.
func headline(text string) string {
	text, _, _ = strings.Cut(text, "\n")
	for _, tail := range []string{` {"context"`, " { metadata:"} {
		text, _, _ = strings.Cut(text, tail)
	}
	return strings.TrimSuffix(strings.TrimSpace(text), " {")
}

// works reports whether the server got through the handshake.
func (f *runFaults) works() bool { return f.answered && !f.timedOut }

// report words the faults of a run at span, and returns the findings.
func (f *runFaults) report(p *lint.Pass, span source.Span, r *run, launch *Launch) (findings []*lint.Finding) {
	add := func(rule *lint.Rule, message, effect string) {
		finding := p.Report(rule, span, "in Claude Desktop's last run, server %s %s", launch.Quote(launch.Name),
			message)
		findings = append(findings, finding.Costs("%s (%s, %s)", effect, r.path, cmp.Or(r.last, "no time given")))
	}
	const lost = live.DesktopFailure
	program := cmp.Or(f.program, launch.interpreter())
	stderr := strings.Split(launch.Hide(strings.Join(f.stderr, "\n")), "\n")
	_, remedy := knownCause(stderr, program)
	// In a run whose start is cut off, the answer may lie before the tail.
	showsCause := remedy != "" && !r.cut
	switch {
	case f.spawnFailure != "":
		add(live.StartFailed, "could not be started: "+launch.Quote(f.spawnFailure)+"; "+spawnRemedy(f.spawnFailure),
			lost)
	case f.timedOut:
		add(live.NoAnswer, "did not answer initialize; it must write each reply on one line, and flush it",
			fmt.Sprintf("Claude Desktop gives up after %.0f s", schema.Desktop.StartTimeout.Seconds()))
	case !f.answered && (f.died || showsCause):
		add(live.Exits, "exited before it answered"+launch.causeIn(stderr, program), lost)
	case f.died && !f.quit && f.notJSONRPC == "":
		add(live.Exits, "exited by itself"+launch.causeIn(stderr, program), lost)
	}
	if f.noise != "" {
		add(live.StdoutNoise, "printed other text than JSON on stdout: "+launch.Quote(f.noise)+"; log to stderr",
			"Claude Desktop shows an error for each such line")
	}
	if f.notJSONRPC != "" {
		add(live.AnswersNotification, "sent JSON that is not JSON-RPC, such as a reply to a notification; send "+
			"nothing for notifications/*",
			"Claude Desktop logs a validation error and may close the connection")
	}
	return findings
}

// spawnRemedy goes by the program that the log names, since the entry may have been edited since.
func spawnRemedy(failure string) string {
	_, program, _ := strings.Cut(failure, "spawn ")
	program, _, _ = strings.Cut(program, " ENOENT")
	if isUnknownToCmd(failure) {
		if remedy := remedyFor(failure, ""); remedy != "" {
			return remedy
		}
		_, program, _ = strings.Cut(failure, "'")
		program, _, _ = strings.Cut(program, "'")
	}
	first, _, hasSpace := strings.Cut(program, " ")
	switch {
	case strings.Contains(failure, "EACCES"):
		return "make the program executable"
	case strings.ContainsAny(first, `/\`):
		return `check that the path exists, and that "command" holds no arguments`
	case hasSpace:
		return `move the arguments from "command" to "args"`
	}
	return "it is not on Claude Desktop's PATH, so give the program's absolute path"
}
