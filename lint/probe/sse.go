package probe

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"mcplint/lint/machine"
)

// sse is the older transport: one long response brings every reply, and names the address for messages.
type sse struct {
	*remote
	endpoint *url.URL
}

func openSSE(ctx context.Context, launch *machine.Launch, in inbox) (transport, error) {
	remote, err := newRemote(launch)
	if err != nil {
		return nil, err
	}
	response, err := remote.do(ctx, http.MethodGet, remote.address, http.Header{"Accept": {eventsType}}, nil)
	if err != nil {
		return nil, err
	}
	if mediaType(response) != eventsType {
		discard(response)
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
	return &sse{remote, endpoint}, nil
}

// listen gives endpoints exactly one frame, and passes on the messages that follow it.
func listen(ctx context.Context, response *http.Response, endpoints, in inbox) {
	defer discard(response)
	named := false
	err := readEvents(response.Body, func(e event) bool {
		if named {
			return e.pass(ctx, in)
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
	return t.tell(ctx, http.MethodPost, t.endpoint, http.Header{"Content-Type": {jsonType}}, message.body)
}

// event is a server-sent event.
type event struct{ name, data string }

// pass hands on an event that holds a message, and reports whether more are wanted.
func (e event) pass(ctx context.Context, in inbox) bool {
	return cmp.Or(e.name, "message") != "message" || in.put(ctx, frame{text: e.data})
}

// readEvents yields the events of a stream, and returns why it ended.
func readEvents(stream io.Reader, yield func(event) bool) error {
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, messageLimit)
	var name string
	var data strings.Builder
	for lines.Scan() {
		field, value, _ := strings.Cut(lines.Text(), ":")
		value = strings.TrimPrefix(value, " ")
		switch {
		case data.Len() > messageLimit:
			return errTooLong
		case field == "event":
			name = value
		case field == "data":
			data.WriteString(value + "\n")
		case len(lines.Bytes()) == 0:
			if data.Len() > 0 && !yield(event{name, strings.TrimSuffix(data.String(), "\n")}) {
				return errHungUp
			}
			name = ""
			data.Reset()
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errTooLong
	}
	return cmp.Or(lines.Err(), errHungUp)
}
