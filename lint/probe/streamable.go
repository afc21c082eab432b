package probe

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"mcplint/lint/runner"
	"mcplint/lint/source"
	"mcplint/schema"
)

const (
	sessionHeader = "Mcp-Session-Id"
	// deleteTimeout bounds the request that ends a session.
	deleteTimeout = 500 * time.Millisecond
)

// streamable is the streamable HTTP transport: each message is a POST, whose response holds the reply.
// One GET stays open for what the server sends by itself.
type streamable struct {
	*remote
	// connCtx is cancelled when the connection closes.
	connCtx  context.Context
	in       inbox
	protocol string
	session  atomic.Pointer[string]
	// listened is closed when the GET has ended. It is nil before there is one.
	listened chan struct{}
}

func (t *streamable) send(ctx context.Context, message outgoing) error {
	t.protocol = message.protocol
	header := t.header()
	if t.protocol == schema.DiscoverProtocol && message.method != "" {
		header.Set("Mcp-Method", message.method)
	}
	post := func() (*http.Response, error) { return t.do(ctx, http.MethodPost, t.address, header, message.body) }
	if !message.request {
		response, err := post()
		if err != nil {
			return err
		}
		closeBody(response)
		if message.method == methodInitialized && response.StatusCode == http.StatusAccepted {
			t.listen()
		}
		return nil
	}
	// The server may hold the response back until the client has answered a request of its own.
	go func(listened chan struct{}) {
		response, err := post()
		if err != nil {
			t.in.put(ctx, frame{err: err})
			return
		}
		if session := response.Header.Get(sessionHeader); message.method == methodInitialize && session != "" {
			t.session.Store(&session)
			header.Set(sessionHeader, session)
		}
		t.in.put(ctx, t.read(ctx, response, header, listened))
	}(t.listened)
	return nil
}

// listen opens the standing GET. Servers need not support it, so failures are ignored.
func (t *streamable) listen() {
	header, listened := t.header(), make(chan struct{})
	t.listened = listened
	go func() {
		defer close(listened)
		if response, err := t.get(t.connCtx, header); err == nil {
			_ = t.follow(t.connCtx, response, header)
		}
	}()
}

func (t *streamable) get(ctx context.Context, header http.Header) (*http.Response, error) {
	header.Del("Content-Type")
	return t.do(ctx, http.MethodGet, t.address, header, nil)
}

// read passes on the events of a response, and returns its last frame.
func (t *streamable) read(
	ctx context.Context, response *http.Response, header http.Header, listened chan struct{},
) frame {
	defer closeBody(response)
	switch kind := mediaType(response); {
	case response.StatusCode == http.StatusAccepted:
		// The reply may still come through the GET.
		if listened != nil {
			<-listened
		}
		return frame{err: errAcceptedOnly}
	case kind == eventsType:
		return frame{err: t.follow(ctx, response, header)}
	case kind == jsonType:
		body, err := io.ReadAll(io.LimitReader(response.Body, runner.OutputLimit+1))
		if len(body) > runner.OutputLimit {
			err = cmp.Or(err, errTooLong)
		}
		return frame{text: strings.TrimPrefix(string(body), source.ByteOrderMark), err: err, last: true}
	}
	return frame{err: wrongMediaType(response, jsonType+" or "+eventsType)}
}

// follow forwards the events of a stream. It reconnects as long as each connection brings an event with an id.
func (t *streamable) follow(ctx context.Context, response *http.Response, header http.Header) error {
	events := eventReader{retry: schema.ResumeDelay}
	for {
		events.lastID = ""
		ended := events.read(response.Body, func(e event) bool { return e.forward(ctx, t.in) })
		closeBody(response)
		if events.lastID == "" || errors.Is(ended, errTooLong) || !sleep(ctx, events.retry) {
			return ended
		}
		header.Set("Last-Event-Id", events.lastID)
		err := retry(ctx, []time.Duration{events.retry}, isOutage, func() (err error) {
			response, err = t.get(ctx, header)
			return err
		})
		if err != nil {
			return ended
		}
	}
}

func (t *streamable) header() http.Header {
	header := http.Header{"Content-Type": {jsonType}, "Accept": {jsonType + ", " + eventsType}}
	if session := t.session.Load(); session != nil {
		header.Set(sessionHeader, *session)
	}
	if t.protocol != "" {
		header.Set("Mcp-Protocol-Version", t.protocol)
	}
	return header
}

func (t *streamable) close() {
	if t.session.Load() != nil {
		ctx, cancel := context.WithTimeout(context.Background(), deleteTimeout)
		defer cancel()
		// This is a courtesy, which a server may refuse.
		_ = t.doAndClose(ctx, http.MethodDelete, t.address, t.header(), nil)
	}
	t.remote.close()
}
