package hookrun

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/runner"
	"mcplint/lint/source"
)

// post runs an HTTP hook. Like Claude Code, it follows no redirects.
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
