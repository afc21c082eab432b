package lsp

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// turns runs messages one at a time and in order, while later ones are already being read.
// So a request can be cancelled as it waits, and a result can tell that a newer edit has made it stale.
type turns struct {
	// arriving and last close once their message is answered. Only the read loop uses them.
	arriving, last <-chan struct{}
	// running keeps the turns apart from the audit, and from each other when a broken connection closes those channels early.
	running sync.Mutex
	// changes counts the notifications of a change, such as didChange or didRenameFiles, that wait for their turn.
	changes atomic.Int32
}

func (t *turns) inOrder(handler jsonrpc2.Handler) jsonrpc2.Handler {
	cancellable := protocol.CancelHandler(func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		t.await(ctx, request)
		defer t.running.Unlock()
		return handler(ctx, request)
	})
	return func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		t.arriving = ctx.Done()
		result, err := cancellable(ctx, request)
		if !request.IsCall() {
			// An error from a notification would close the connection.
			err = nil
		}
		return result, err
	}
}

// await returns with running locked.
func (t *turns) await(ctx context.Context, request *jsonrpc2.Request) {
	previous := t.last
	t.last = t.arriving
	if !request.IsCall() && strings.Contains(request.Method(), "/did") {
		t.changes.Add(1)
		defer t.changes.Add(-1)
	}
	jsonrpc2.Async(ctx)
	if previous != nil {
		<-previous
	}
	t.running.Lock()
}

// overtaken reports whether a change waits, which may outdate what is being worked out now.
func (t *turns) overtaken() bool { return t.changes.Load() > 0 }

func (t *turns) drain() {
	if t.last != nil {
		<-t.last
	}
}
