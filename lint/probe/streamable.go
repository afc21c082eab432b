package probe

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"time"

	"mcplint/lint/machine"
	"mcplint/schema"
)

const (
	sessionHeader = "Mcp-Session-Id"
	// farewellTimeout bounds the request that ends a session.
	farewellTimeout = 500 * time.Millisecond
)

// streamable is the streamable HTTP transport: each message is a POST, whose response holds the reply.
type streamable struct {
	*remote
	in                inbox
	session, protocol string
}

func openStreamable(launch *machine.Launch, in inbox) (transport, error) {
	remote, err := newRemote(launch)
	if err != nil {
		return nil, err
	}
	return &streamable{remote: remote, in: in}, nil
}

func (t *streamable) send(ctx context.Context, message outgoing) error {
	t.protocol = message.protocol
	header := t.header()
	if t.protocol == schema.DiscoverProtocol && message.method != "" {
		header.Set("Mcp-Method", message.method)
	}
	if !message.request {
		return t.tell(ctx, http.MethodPost, t.address, header, message.body)
	}
	response, err := t.do(ctx, http.MethodPost, t.address, header, message.body)
	if err != nil {
		return err
	}
	if message.method == methodInitialize {
		t.session = response.Header.Get(sessionHeader)
	}
	go func() {
		defer discard(response)
		t.in.put(ctx, t.read(ctx, response))
	}()
	return nil
}

// read passes on the events of a response, and returns its last frame.
func (t *streamable) read(ctx context.Context, response *http.Response) frame {
	switch kind := mediaType(response); {
	case response.StatusCode == http.StatusAccepted:
		return frame{err: errAcceptedOnly}
	case kind == eventsType:
		return frame{err: readEvents(response.Body, func(e event) bool { return e.pass(ctx, t.in) })}
	case kind == jsonType:
		body, err := io.ReadAll(io.LimitReader(response.Body, messageLimit+1))
		if len(body) > messageLimit {
			err = cmp.Or(err, errTooLong)
		}
		return frame{text: string(body), err: err, last: true}
	}
	return frame{err: wrongMediaType(response, jsonType+" or "+eventsType)}
}

func (t *streamable) header() http.Header {
	header := http.Header{"Content-Type": {jsonType}, "Accept": {jsonType + ", " + eventsType}}
	if t.session != "" {
		header.Set(sessionHeader, t.session)
	}
	if t.protocol != "" {
		header.Set("Mcp-Protocol-Version", t.protocol)
	}
	return header
}

func (t *streamable) close() {
	if t.session != "" {
		ctx, cancel := context.WithTimeout(context.Background(), farewellTimeout)
		defer cancel()
		// This is a courtesy, which a server may refuse.
		_ = t.tell(ctx, http.MethodDelete, t.address, t.header(), nil)
	}
	t.remote.close()
}
