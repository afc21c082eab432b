package probe

import (
	"context"
	"errors"

	"mcplint/lint/machine"
	"mcplint/lint/runner"
	"mcplint/schema"
)

var (
	errTooLong = errors.New("a message is longer than 16 MiB")
	errHungUp  = errors.New("the connection was closed")
)

// transport carries messages to one server. What comes back goes to the inbox that it was opened with.
type transport interface {
	// send delivers a message. Its context also bounds a reply that travels in the same exchange.
	send(ctx context.Context, message outgoing) error
	// close ends the connection, and all that was started for it.
	close()
}

// outgoing is a message, with what HTTP repeats in headers.
type outgoing struct {
	body             []byte
	method, protocol string
	// request is set if a reply is due.
	request bool
}

// frame is a line of stdout, an event, a body or a WebSocket message; or the reason why no more will come.
type frame struct {
	text string
	err  error
	// last marks a body that is all that a request will get.
	last bool
}

// inbox passes frames to the client one at a time, so a flooding server has to wait.
type inbox chan frame

// put reports false if the frame is no longer wanted.
func (in inbox) put(ctx context.Context, f frame) bool {
	if ctx.Err() != nil {
		return false
	}
	select {
	case in <- f:
		return true
	case <-ctx.Done():
		return false
	}
}

// open opens the launch's transport, which lasts as long as ctx.
func open(ctx context.Context, launch *machine.Launch, network *runner.Network, in inbox) (transport, error) {
	if launch.Transport == schema.Stdio {
		return openStdio(ctx, launch, in)
	}
	remote, err := newRemote(launch, network)
	switch {
	case err != nil:
		return nil, err
	case launch.Transport == schema.SSE:
		return openSSE(ctx, remote, in)
	case launch.Transport == schema.WebSocket:
		return openWebSocket(ctx, remote, in)
	}
	return &streamable{remote: remote, connCtx: ctx, in: in}, nil
}
