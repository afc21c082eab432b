package hookrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"mcplint/lint/claude"
	"mcplint/lint/claude/answer"
	"mcplint/lint/machine"
	"mcplint/lint/runner"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// hook is the run of one handler.
type hook struct {
	claude.SessionHandler
	launch machine.Launch
	// run is how it ended, in the terms of a command, and verdict what Claude Code makes of that.
	run     answer.Run
	verdict answer.Verdict
	// failure says why there is no answer at all. It continues "the hook ".
	failure    string
	httpStatus int
	took       time.Duration
}

// runHook gives the handler the time that Claude Code does, or else the limit if that is shorter and not zero.
func (s *Scenario) runHook(ctx context.Context, fired firing, space *workspace, limit time.Duration) *hook {
	h := &hook{SessionHandler: fired.SessionHandler}
	if !canRun(h.Handler) {
		return h
	}
	h.run = answer.Run{Command: h.Action(), Async: h.InBackground(), BlockOnFailure: h.BlocksOnFailure()}
	var err error
	h.launch, err = s.Session.Hook(h.SessionHandler, space.HookContext)
	h.launch.Timeout = min(h.launch.Timeout, cmp.Or(limit, h.launch.Timeout))
	ctx, cancel := context.WithTimeout(ctx, h.launch.Timeout)
	defer cancel()
	input, began := s.input(h.Group.Event, fired.call, space), time.Now()
	switch {
	case err != nil:
		err = fmt.Errorf("is refused by Claude Code: %w", err)
	case h.Type == schema.HTTPHandler:
		err = h.post(ctx, input)
	default:
		err = h.execute(ctx, input+"\n")
	}
	h.took = min(time.Since(began), h.launch.Timeout)
	if h.run.Stdout+h.run.Stderr != "" {
		h.learnSecrets(s.Session.Project)
	}
	if err != nil && !h.run.TimedOut {
		h.failure = err.Error()
		h.verdict = answer.Evaluate(h.Group.Event, answer.Run{
			Status: 1, Stderr: "the hook " + h.failure, Async: h.run.Async, BlockOnFailure: h.run.BlockOnFailure,
		})
		if h.run.Stdout != "" {
			h.verdict.ToNobody = append(h.verdict.ToNobody, h.run.Stdout)
		}
		return h
	}
	h.verdict = answer.Evaluate(h.Group.Event, h.run)
	return h
}

// learnSecrets makes the launch hide those that the hook's command and scripts hold, since they may print them bare.
func (h *hook) learnSecrets(project *claude.Project) {
	line, _ := h.Command()
	if line == nil {
		return
	}
	_, fsys := project.FullFile(h.File)
	texts := []string{h.Action()}
	scripts, _ := h.Site(fsys).Scripts(line)
	for _, script := range scripts {
		if script.Source != nil {
			texts = append(texts, script.Source.Text)
		}
	}
	for _, text := range texts {
		for _, span := range secret.Find(text) {
			value := strings.TrimRight(span.In(text), ";,)")
			if isCode := strings.ContainsAny(value, "(["); !isCode {
				h.launch.AddSecret(value)
			}
		}
	}
}

var errTooMuch = errors.New("answers with more than 16 MiB, which is more than mcplint reads")

func (h *hook) execute(ctx context.Context, input string) error {
	cmd, err := runner.Command(&h.launch)
	var result runner.Result
	if err == nil {
		result, err = runner.Run(ctx, cmd, input)
	}
	if err != nil {
		return fmt.Errorf("cannot be started: %w", err)
	}
	h.run.Stdout, h.run.Stderr, h.run.TimedOut = result.Stdout, result.Stderr, result.State == nil
	switch {
	case result.Cut:
		return errTooMuch
	case h.run.TimedOut:
	case !result.State.Exited():
		return fmt.Errorf("is ended by a %s", result.State)
	default:
		h.run.Status = result.State.ExitCode()
	}
	return nil
}

// post follows no redirect, as Claude Code does not.
func (h *hook) post(ctx context.Context, input string) error {
	network := runner.NewNetwork(&h.launch)
	body, err := h.exchange(ctx, network.Transport(), input)
	h.run.TimedOut = err != nil && ctx.Err() != nil
	body = strings.TrimSpace(strings.TrimPrefix(body, source.ByteOrderMark))
	h.run.Stdout = body
	switch {
	case err != nil:
		return errors.New("cannot be reached: " + network.Describe(h.launch.URL, err))
	case h.httpStatus/100 != 2:
		return fmt.Errorf("gets HTTP %d %s; only a body with a status of 2xx counts", h.httpStatus,
			http.StatusText(h.httpStatus))
	case len(body) > runner.OutputLimit:
		return errTooMuch
	case body != "" && !strings.HasPrefix(body, "{"):
		return errors.New("gets " + h.launch.Quote(body) + ", where only a JSON object or an empty body counts")
	case body != "" && answer.Parse(body) == nil:
		return errors.New("gets a body that is not valid JSON")
	}
	return nil
}

func (h *hook) exchange(ctx context.Context, transport *http.Transport, input string) (string, error) {
	defer transport.CloseIdleConnections()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, h.launch.URL, strings.NewReader(input))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "application/json")
	for name, value := range h.launch.Headers {
		request.Header.Set(name, value)
	}
	client := http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error {
		return http.ErrUseLastResponse
	}}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	h.httpStatus = response.StatusCode
	body, err := io.ReadAll(io.LimitReader(response.Body, runner.OutputLimit+1))
	return string(body), err
}

func canRun(handler *claude.Handler) bool {
	return handler.Type == schema.CommandHandler || handler.Type == schema.HTTPHandler
}
