package probe

import (
	"path/filepath"
	"strings"
	"time"

	"mcplint/lint"
	"mcplint/lint/rules/live"
	"mcplint/lint/syntax/shell"
)

// flushDelay is the wait for what a silent server writes once its input has ended.
const flushDelay = time.Second

func (s *session) explainSilence(method string) *live.Problem {
	within := " within " + s.startTimeout().String()
	if s.Status == Connected {
		within = " within " + s.listTimeout().String()
	}
	pipes := s.stdioTransport()
	if pipes == nil {
		return s.unanswered(method, within)
	}
	rest := pipes.stdout.unfinished()
	switch {
	case strings.HasPrefix(s.client.noise, "Content-Length:"):
		s.noiseExplained = true
		return s.unanswered(method, ": it frames messages with Content-Length, as a language server does, "+
			"instead of one to a line")
	// The reply to server/discover may stand before it.
	case strings.HasPrefix(rest, "{") && strings.HasSuffix(rest, "}") && strings.Contains(rest, `"jsonrpc"`):
		return s.unanswered(method, ": its reply does not end with a newline")
	case strings.TrimSpace(rest) != "":
		return s.unanswered(method, within+"; its stdout ends with "+s.Launch.Quote(rest)+" and no newline")
	case s.repliesAtEnd(pipes):
		return s.unanswered(method, " until its input is closed: it does not flush stdout after each reply "+
			"(in Python, pass flush=True or run with -u), or it reads stdin to the end and not line by line")
	}
	return s.unanswered(method, within+s.stderrHint())
}

// repliesAtEnd closes the server's input, and reports whether a reply comes then.
func (s *session) repliesAtEnd(pipes *stdio) bool {
	_ = pipes.process.Stdin.Close()
	for limit := time.After(flushDelay); ; {
		select {
		case f := <-s.client.in:
			if isReply := parseMessage(f.text).isReply(); isReply || f.err != nil {
				return isReply
			}
		case <-limit:
			return false
		}
	}
}

// unanswered reports a request that got no reply, during the handshake or after it.
func (s *session) unanswered(method, detail string) *live.Problem {
	if s.Status == Connected {
		return live.NewProblem(live.ListFails, "does not answer %s%s", method, detail).
			WithSeverity(lint.Error).Costs("Claude Code keeps the server pending until the request times out")
	}
	return live.NewProblem(live.NoAnswer, "does not answer %s%s", orConnection(method), detail)
}

// cleanExitHint guesses why a server exited with status 0, as a suffix for a message.
func (s *session) cleanExitHint() string {
	switch program := strings.TrimSuffix(filepath.Base(s.Launch.Command), filepath.Ext(s.Launch.Command)); {
	case s.client.noiseCount > 0:
		return "; if what it prints is its usage, it needs a subcommand or a flag to serve over stdio"
	case program == "docker", program == "podman":
		return "; a container's input is closed at once unless it is run with -i"
	case shell.LanguageOf(program) == shell.Python:
		return "; most likely the script defines the server and never runs it, as with mcp.run()"
	case shell.LanguageOf(program) == shell.JavaScript:
		return "; most likely its main function is never called: a test of import.meta.url against process.argv[1] " +
			"fails when the script is started through a link, as npx does, or from a path with a space"
	}
	return "; most likely it never starts to read stdin, or it needs a subcommand or a flag to serve over stdio"
}
