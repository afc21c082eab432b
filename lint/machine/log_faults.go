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

func (r *run) judge() *runFaults {
	v := &runFaults{}
	for _, entry := range r.entries {
		if entry.time == "" {
			v.stderr = append(v.stderr, entry.text)
		} else {
			v.add(entry)
		}
	}
	if v.answered || !v.died && r.cut {
		v.spawnFailure = ""
	} else if at := slices.IndexFunc(v.stderr, isUnknownToCmd); at >= 0 {
		v.spawnFailure = v.stderr[at]
	}
	return v
}

func isUnknownToCmd(line string) bool {
	return strings.Contains(line, "is not recognized as an internal or external command")
}

func (v *runFaults) add(entry logEntry) {
	starts := func(prefix string) bool { return strings.HasPrefix(entry.text, prefix) }
	has := func(signatures ...string) bool { return anyof.Substring(entry.text, signatures...) }
	switch {
	case starts("Message from server:"):
		v.answered = true
	case starts("Message from client:"):
		v.timedOut = v.timedOut || !v.answered && has("notifications/cancelled") && has("Request timed out")
	case starts("Using MCP server command: "):
		v.program, _, _ = strings.Cut(strings.TrimPrefix(entry.text, "Using MCP server command: "), " with ")
	case starts("Client transport closed"), starts("Shutting down server"):
		v.quit = v.quit || !v.closed
	case starts("Server transport closed"), starts("Server disconnected"):
		v.closed, v.died = true, v.died || has("unexpectedly", "Server disconnected")
	case has("spawn ") && has(" ENOENT", " EACCES"), isUnknownToCmd(entry.text):
		v.spawnFailure = cmp.Or(v.spawnFailure, headline(entry.text))
	case has("is not valid JSON", "in JSON at position", "No number after minus sign", "after JSON at position",
		"Unexpected end of JSON input"):
		v.noise = cmp.Or(v.noise, headline(entry.text))
	case has("ZodError", "invalid_union", "unrecognized_keys"):
		v.notJSONRPC = entry.text
	case entry.level == "error":
		v.stderr = append(v.stderr, headline(entry.text))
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
func (v *runFaults) works() bool { return v.answered && !v.timedOut }

// report words the faults of a run at span, and returns the findings.
func (v *runFaults) report(p *lint.Pass, span source.Span, r *run, launch *Launch) (findings []*lint.Finding) {
	add := func(rule *lint.Rule, message, effect string) {
		finding := p.Report(rule, span, "in Claude Desktop's last run, server %s %s", launch.Quote(launch.Name),
			message)
		findings = append(findings, finding.Costs("%s (%s, %s)", effect, r.path, cmp.Or(r.last, "no time given")))
	}
	const lost = live.DesktopFailure
	program := cmp.Or(v.program, launch.interpreter())
	stderr := strings.Split(launch.Hide(strings.Join(v.stderr, "\n")), "\n")
	_, remedy := knownCause(stderr, program)
	// In a run whose start is cut off, the answer may lie before the tail.
	showsCause := remedy != "" && !r.cut
	switch {
	case v.spawnFailure != "":
		add(live.StartFailed, "could not be started: "+launch.Quote(v.spawnFailure)+"; "+spawnRemedy(v.spawnFailure),
			lost)
	case v.timedOut:
		add(live.NoAnswer, "did not answer initialize; it must write each reply on one line, and flush it",
			fmt.Sprintf("Claude Desktop gives up after %.0f s", schema.Desktop.StartTimeout.Seconds()))
	case !v.answered && (v.died || showsCause):
		add(live.Exits, "exited before it answered"+launch.causeIn(stderr, program), lost)
	case v.died && !v.quit && v.notJSONRPC == "":
		add(live.Exits, "exited by itself"+launch.causeIn(stderr, program), lost)
	}
	if v.noise != "" {
		add(live.StdoutNoise, "printed other text than JSON on stdout: "+launch.Quote(v.noise)+"; log to stderr",
			"Claude Desktop shows an error for each such line")
	}
	if v.notJSONRPC != "" {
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
