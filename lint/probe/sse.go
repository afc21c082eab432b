package probe

import (
	"context"
	"net/http"
	"net/url"
)

// sse is the legacy SSE transport: one long response carries all replies, and its first event names the URL to post to.
type sse struct {
	*remote
	// connCtx is cancelled when the connection closes.
	connCtx  context.Context
	endpoint *url.URL
	in       inbox
}

func openSSE(ctx context.Context, remote *remote, in inbox) (transport, error) {
	response, err := remote.do(ctx, http.MethodGet, remote.address, http.Header{"Accept": {eventsType}}, nil)
	if err != nil {
		return nil, err
	}
	if mediaType(response) != eventsType {
		closeBody(response)
		return nil, wrongMediaType(response, eventsType)
	}
	endpoints := make(inbox, 1)
	go listen(ctx, response, endpoints, in)
	first := <-endpoints
	if first.err != nil {
		return nil, first.err
	}
	endpoint, err := remote.address.Parse(first.text)
	if err != nil || origin(endpoint) != origin(remote.address) {
		return nil, replyError("its endpoint event does not name an address of the same origin")
	}
	return &sse{remote, ctx, endpoint, in}, nil
}

// listen sends exactly one frame to endpoints, with the URL or an error, and forwards the later messages to in.
func listen(ctx context.Context, response *http.Response, endpoints, in inbox) {
	defer closeBody(response)
	named := false
	err := new(eventReader).read(response.Body, func(e event) bool {
		if named {
			return e.forward(ctx, in)
		}
		named = e.name == "endpoint"
		if named {
			endpoints <- frame{text: e.data}
		}
		return true
	})
	if named {
		in.put(ctx, frame{err: err})
	} else {
		endpoints <- frame{err: err}
	}
}

func (t *sse) send(ctx context.Context, message outgoing) error {
	post := func(ctx context.Context) error {
		return t.doAndClose(ctx, http.MethodPost, t.endpoint, http.Header{"Content-Type": {jsonType}}, message.body)
	}
	if !message.request {
		return post(ctx)
	}
	// The server may hold the response back until the client has answered a request of its own. The POST
	// outlives the call, which may get its reply first: cancelling it then can break the connection for the next one.
	go func() {
		if err := post(t.connCtx); err != nil {
			t.in.put(ctx, frame{err: err})
		}
	}()
	return nil
}
