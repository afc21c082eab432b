package lsp

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// queue runs messages one at a time and in order, while later ones are already being read.
// So a request can be cancelled as it waits, and a result can tell that a newer edit has made it stale.
type queue struct {
	// arriving and last close once their message is answered. Only the read loop uses them.
	arriving, last <-chan struct{}
	// running excludes the disk recheck while a message runs. It also keeps messages apart if a broken connection
	// closes the channels early.
	running sync.Mutex
	// changes counts the notifications of a change, such as didChange or didRenameFiles, that wait for their turn.
	changes atomic.Int32
}

func (q *queue) inOrder(handler jsonrpc2.Handler) jsonrpc2.Handler {
	cancellable := protocol.CancelHandler(func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		q.await(ctx, request)
		defer q.running.Unlock()
		return handler(ctx, request)
	})
	return func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		q.arriving = ctx.Done()
		result, err := cancellable(ctx, request)
		if !request.IsCall() {
			// An error from a notification would close the connection.
			err = nil
		}
		return result, err
	}
}

// await returns with running locked.
func (q *queue) await(ctx context.Context, request *jsonrpc2.Request) {
	previous := q.last
	q.last = q.arriving
	if !request.IsCall() && strings.Contains(request.Method(), "/did") {
		q.changes.Add(1)
		defer q.changes.Add(-1)
	}
	jsonrpc2.Async(ctx)
	if previous != nil {
		<-previous
	}
	q.running.Lock()
}

// hasPendingChange reports whether a change notification is queued, which may outdate the current work.
func (q *queue) hasPendingChange() bool { return q.changes.Load() > 0 }

func (q *queue) drain() {
	if q.last != nil {
		<-q.last
	}
}
