package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"mcplint/lint"
	"mcplint/lint/rules/live"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// explain describes the error that ended the probe. method is "" if no connection was made.
func (s *session) explain(method string, err error) *live.Problem {
	if known, ok := errors.AsType[*live.Problem](err); ok {
		return known
	}
	if exit, ok := errors.AsType[*exitError](err); ok {
		return s.explainExit(method, exit)
	}
	if status, ok := errors.AsType[*statusError](err); ok {
		return s.explainStatus(status)
	}
	if malformed, ok := errors.AsType[*malformedReply](err); ok {
		return s.explainMalformed(method, malformed)
	}
	switch answer := s.describeAnswer(err); {
	case answer != "":
		return live.NewProblem(live.ReplyInvalid, "answers %s with %s%s", orConnection(method), answer, s.discoverFault)
	case errors.Is(err, context.DeadlineExceeded):
		return s.explainSilence(method)
	case errors.Is(err, errTooLong) && s.Launch.Transport == schema.Stdio:
		s.noiseExplained = true
		return s.unanswered(method, ": it writes more than 16 MiB to stdout without a newline")
	case errors.Is(err, errTooLong), errors.Is(err, errAcceptedOnly):
		return s.unanswered(method, ": "+err.Error())
	case errors.Is(err, errHungUp):
		s.Status = Failed
		return live.NewProblem(live.Exits, "hangs up before it answers %s", orConnection(method))
	case s.Launch.Transport == schema.Stdio:
		return live.NewProblem(live.StartFailed, "cannot be started: %s%s", s.Launch.Hide(err.Error()),
			s.Launch.UnsetHint())
	}
	s.Status = Failed
	return live.NewProblem(live.Unreachable, "cannot be reached: %s%s",
		s.Launch.Hide(s.network.Describe(s.Launch.URL, err)), s.Launch.UnsetHint())
}

// explainExit does not change the status: Claude Code counts a server as connected once the handshake is done.
func (s *session) explainExit(method string, exit *exitError) *live.Problem {
	cause := s.stderrHint()
	if exit.state.Success() && s.Status != Connected {
		cause += s.cleanExitHint()
	}
	ended := live.NewProblem(live.Exits, "ends with %s before it answers %s%s%s", exit, method, cause,
		s.Launch.UnsetHint())
	if s.Status == Connected {
		return ended.WithSeverity(lint.Error).Costs(`Claude shows the server as connected at first, but the list fails with ` +
			`"Connection closed"`)
	}
	return ended
}

// orConnection names what a server failed to answer.
func orConnection(method string) string { return cmp.Or(method, "the connection") }

// describeAnswer describes an error reply or a malformed one. For any other error it returns "".
func (s *session) describeAnswer(err error) string {
	if refused, ok := errors.AsType[*rpcError](err); ok {
		return refused.Error() + " " + s.Launch.Quote(refused.message)
	}
	if invalid, ok := errors.AsType[replyError](err); ok {
		return "an invalid reply: " + s.Launch.Hide(string(invalid))
	}
	if status, ok := errors.AsType[*statusError](err); ok && status.code != http.StatusUnauthorized {
		return s.describeStatus(status)
	}
	return ""
}

func (s *session) describeStatus(status *statusError) string {
	if status.body == "" {
		return status.Error()
	}
	return status.Error() + " " + s.Launch.Quote(status.body)
}

func (s *session) explainStatus(status *statusError) *live.Problem {
	s.Status = Failed
	described := s.describeStatus(status)
	switch {
	case status.isAuthFailure() && status.authorized:
		return live.NewProblem(live.Unreachable, "refuses the Authorization header with %s%s", described,
			s.Launch.UnsetHint()).
			WithSeverity(lint.Error).Costs("the server fails, and while that header is set Claude Code offers no sign-in")
	case status.isAuthFailure():
		s.Status = NeedsSignIn
		refusal := live.NewProblem(live.NeedsSignIn, "needs a sign-in: it answers %s%s", status, s.Launch.UnsetHint())
		sendsKey := slices.ContainsFunc(slices.Collect(maps.Keys(s.Launch.Headers)), secret.IsName)
		if sendsKey || s.Launch.UnsetHint() != "" {
			return refusal.WithSeverity(lint.Warning).
				Costs("the entry's own credential does not get it in, so the server has no tools; check that value")
		}
		return refusal
	case status.code == http.StatusNotFound, status.code == http.StatusMethodNotAllowed:
		described += fmt.Sprintf("; check the URL's path, and that its transport is %q", s.Launch.Transport)
	}
	hints := s.discoverFault + s.network.Hint(s.Launch.URL) + s.Launch.UnsetHint()
	return live.NewProblem(live.Unreachable, "answers %s%s", described, hints)
}

func (s *session) explainMalformed(method string, malformed *malformedReply) *live.Problem {
	s.noiseExplained = true
	switch {
	case malformed.prefix == source.ByteOrderMark:
		return live.NewProblem(live.ReplyInvalid, "writes a byte order mark before its reply to %s", method)
	case malformed.prefix != "" && s.Launch.Transport == schema.Stdio:
		return live.NewProblem(live.StdoutNoise, "prints %s on stdout without a newline, which spoils its reply to %s",
			s.Launch.Quote(malformed.prefix), method).
			WithSeverity(lint.Error).Costs("Claude waits for that reply until it times out; log to stderr")
	}
	return s.unanswered(method, ": "+s.Launch.Hide(malformed.why))
}

// stdioTransport returns the stdio transport, or nil if no local server was started.
func (s *session) stdioTransport() *stdio {
	if s.client == nil {
		return nil
	}
	pipes, _ := s.client.transport.(*stdio)
	return pipes
}

// stderrHint returns the likely cause from the server's stderr, as a suffix for a message.
func (s *session) stderrHint() string {
	if pipes := s.stdioTransport(); pipes != nil {
		return s.Launch.Cause(pipes.stderr.String())
	}
	return ""
}
