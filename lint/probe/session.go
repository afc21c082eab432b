package probe

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/rules/live"
	"mcplint/lint/rules/tools"
	"mcplint/schema"
)

const (
	clientName       = "mcplint"
	discoverID       = "server-discover-probe-1"
	methodDiscover   = "server/discover"
	methodInitialize = "initialize"
)

// session is the probe of one server.
type session struct {
	*Outcome
	options Options
	client  *client
	// capabilities is what the server declares.
	capabilities *doc.Node
	// discoverIgnored is set once the wait for server/discover has run out. A late answer may still come.
	discoverIgnored bool
	// noiseExplained is set when a problem already accounts for the frames that are no messages.
	noiseExplained bool
}

func clientInfo() object { return object{"name": clientName, "version": schema.Latest.String()} }

// clientCapabilities are Claude Code's, because some servers choose their tools by them.
func clientCapabilities() object {
	return object{"roots": object{"listChanged": true}, "elicitation": object{"form": object{}, "url": object{}}}
}

// requestMeta goes with every request of the revision that has no initialize.
func requestMeta() object {
	return object{
		"io.modelcontextprotocol/protocolVersion":    schema.DiscoverProtocol,
		"io.modelcontextprotocol/clientInfo":         clientInfo(),
		"io.modelcontextprotocol/clientCapabilities": clientCapabilities(),
	}
}

func (s *session) add(p *problem) { s.problems = append(s.problems, p) }

func (s *session) progress(step string) { s.options.Progress(s.Launch.Name, step, false) }

// run returns the problem that ended the probe, if one did.
func (s *session) run(ctx context.Context) error {
	s.addHelperHeaders(ctx)
	defer s.hangUp()
	began := time.Now()
	if err := s.start(ctx); err != nil {
		return err
	}
	s.Status, s.StartTime = Connected, time.Since(began)
	return s.lists(ctx)
}

// start connects and does the handshake. Like Claude Code it gives a server that exits on server/discover a second start.
func (s *session) start(ctx context.Context) error {
	ask := s.asksDiscover()
	method, err := s.handshake(ctx, ask)
	if _, exited := errors.AsType[*exitError](err); exited && ask {
		s.client.close()
		s.client, s.discoverIgnored = nil, false
		if method, err = s.handshake(ctx, false); err == nil {
			s.add(newProblem(live.IgnoresUnknownMethod, "exits when it gets %s", methodDiscover).
				as(lint.Info, "Claude Code starts it a second time; answer an unknown method with the error -32601"))
		}
	}
	if err != nil {
		return s.explain(method, err)
	}
	return nil
}

func (s *session) asksDiscover() bool {
	transport := s.Launch.Transport
	return !s.Launch.Desktop && s.options.Target.Has(schema.DiscoverSent) && (transport == schema.Stdio || transport == schema.HTTP)
}

// handshake also returns the method at which it failed, which is "" if there was no connection.
func (s *session) handshake(ctx context.Context, askDiscover bool) (method string, err error) {
	s.progress("starting")
	if s.client, err = connect(ctx, &s.Launch); err != nil {
		return "", err
	}
	if askDiscover {
		if agreed, err := s.discover(ctx); agreed || err != nil {
			return methodInitialize, err
		}
	}
	if err := s.initialize(ctx); err != nil {
		return methodInitialize, err
	}
	const initialized = "notifications/initialized"
	return initialized, s.client.notify(ctx, initialized)
}

// discover offers the newest revision. Any failure that leaves the server running only means that initialize is next.
func (s *session) discover(ctx context.Context) (agreed bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, min(schema.DiscoverTimeout, s.options.Timeout/3))
	defer cancel()
	s.client.protocol = schema.DiscoverProtocol
	result, _, err := s.client.call(ctx, methodDiscover, object{})
	offered := func(version *doc.Node) bool { return version.Text == schema.DiscoverProtocol }
	if slices.ContainsFunc(result.Get("supportedVersions").Strings(), offered) && result.Get("capabilities").Is(schema.Object) {
		s.capabilities = result.Get("capabilities")
		s.Instructions = result.Get("instructions")
		return true, nil
	}
	s.client.protocol = ""
	if s.Launch.Transport != schema.Stdio {
		return false, nil
	}
	if _, exited := errors.AsType[*exitError](err); exited || errors.Is(err, errTooLong) {
		return false, err
	}
	s.discoverIgnored = errors.Is(err, context.DeadlineExceeded)
	return false, nil
}

func (s *session) initialize(ctx context.Context) error {
	s.progress(methodInitialize)
	result, _, err := s.client.call(ctx, methodInitialize, object{
		"protocolVersion": schema.InitializeProtocol, "capabilities": clientCapabilities(), "clientInfo": clientInfo(),
	})
	if err != nil {
		return err
	}
	if at, mismatch := tools.Mismatch(result, schema.InitializeFields, 0); at != nil {
		return replyError(mismatch)
	}
	version := result.Get("protocolVersion").Text
	if !slices.Contains(schema.AcceptedProtocols, version) {
		return newProblem(live.ProtocolVersion, "answers with the protocol version %s, not one of %s",
			s.Launch.Quote(version), strings.Join(schema.AcceptedProtocols, ", "))
	}
	s.client.protocol = version
	s.capabilities = result.Get("capabilities")
	s.Instructions = result.Get("instructions")
	return nil
}

// hangUp ends the connection, and reports what was seen between the replies.
func (s *session) hangUp() {
	c := s.client
	if c == nil {
		return
	}
	c.close()
	if s.Launch.Transport != schema.Stdio {
		return
	}
	if s.Status == Connected && s.discoverIgnored && !c.discoverAnswered {
		s.add(newProblem(live.IgnoresUnknownMethod, "never answers the request %s", methodDiscover))
	}
	if c.strayReply != "" {
		s.add(newProblem(live.AnswersNotification, "answers notifications/initialized with %s", s.Launch.Quote(c.strayReply)))
	}
	if c.noiseCount > 0 && !s.noiseExplained {
		noise := newProblem(live.StdoutNoise, "prints %s on stdout", s.Launch.Quote(c.noise))
		if c.noiseCount > 1 {
			noise.message += fmt.Sprintf(", the first of %d lines that are not JSON-RPC", c.noiseCount)
		}
		if target := s.options.Target; target.Has(schema.StdoutNoiseFatal) && !target.Has(schema.StdoutNoiseSkipped) {
			noise = noise.as(lint.Error, "Claude Code "+target.Version().String()+" disconnects the server; log to stderr")
		}
		s.add(noise)
	}
}
