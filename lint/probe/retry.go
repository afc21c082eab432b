package probe

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"time"
)

// retry calls try, and again after each pause while it fails with a transient error.
func retry(ctx context.Context, pauses []time.Duration, isTransient func(error) bool, try func() error) error {
	err := try()
	for _, delay := range pauses {
		if err == nil || !isTransient(err) || !sleep(ctx, delay) {
			break
		}
		again := try()
		// The server's last error says more than a timeout.
		if again != nil && ctx.Err() != nil {
			break
		}
		err = again
	}
	return err
}

// sleep reports false if the context ends first.
func sleep(ctx context.Context, delay time.Duration) bool {
	select {
	case <-time.After(delay):
		return true
	case <-ctx.Done():
		return false
	}
}

// isOutage reports whether a remote server is down or overloaded, as opposed to refusing the request.
func isOutage(err error) bool {
	if status, ok := errors.AsType[*statusError](err); ok {
		return status.code >= http.StatusInternalServerError && status.code != http.StatusNotImplemented
	}
	if errors.As(err, new(*net.DNSError)) {
		return false
	}
	// A fault of TLS is an OpError too, of the kind "remote error".
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return failure.Op == "dial" || failure.Op == "read" || failure.Op == "write"
	}
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// shouldRetryList reports whether Claude Code retries a list after this error.
func (s *session) shouldRetryList(err error) bool {
	if refused, ok := errors.AsType[*rpcError](err); ok {
		return !slices.Contains([]int{invalidRequest, methodNotFound, invalidParams, requestTimedOut}, refused.code)
	}
	if status, ok := errors.AsType[*statusError](err); ok {
		return status.code >= http.StatusInternalServerError || s.lostSession(err)
	}
	_, overHTTP := s.client.transport.(*streamable)
	return isOutage(err) || overHTTP && errors.Is(err, errHungUp)
}

// lostSession reports whether the server has forgotten the session that it gave, so that a new one is needed.
func (s *session) lostSession(err error) bool {
	status, refused := errors.AsType[*statusError](err)
	overHTTP, ok := s.client.transport.(*streamable)
	return refused && status.code == http.StatusNotFound && ok && overHTTP.session.Load() != nil
}
