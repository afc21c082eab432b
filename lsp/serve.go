// Package lsp is the language server. It implements the protocol; lsp/workspace keeps the analysis up to date, and
// lsp/assist provides completion, hover and definition.
//
// Messages are handled one at a time (queue.go). After each notification, publish.go refreshes the analysis and sends
// the diagnostics that have changed.
package lsp

import (
	"context"
	"errors"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"mcplint/lint"
)

// ErrNoShutdown is the end of a session whose editor sent exit without shutdown.
var ErrNoShutdown = errors.New("the editor sent exit without shutdown")

// Options describe a server.
type Options struct {
	// Lint are the options of the command line. Their Paths are ignored.
	Lint    lint.Options
	Version string
	// PageDir is the folder to which the pages of rules are written, so that diagnostics can link to them.
	PageDir string
}

// Serve answers one editor until it says exit or its input ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	input, endInput := context.WithCancel(ctx)
	defer endInput()
	s := newServer(ctx, input, options)
	frames := jsonrpc2.NewHeaderStream(pipe{in, out})
	conn := jsonrpc2.NewConn(&stream{frames, &s.queue, endInput}, jsonrpc2.WithCodec(codec{}))
	s.client = protocol.ClientDispatcher(conn)
	// protocol.NewServer would run every message at once, and so reorder edits.
	conn.Go(ctx, s.queue.inOrder(s.handle(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler))))
	select {
	case err := <-s.exited:
		return err
	case <-conn.Done():
		if len(s.exited) > 0 {
			return <-s.exited
		}
		return conn.Err()
	case <-ctx.Done():
		return nil
	}
}
