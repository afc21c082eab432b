// Package lsp is the language server. It speaks the protocol; lsp/workspace keeps the analyzer
// current, and lsp/assist knows what to complete and explain.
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

// Serve answers one editor until it says exit or its input ends. The options' Paths are ignored.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options lint.Options, version string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := newServer(ctx, options, version)
	frames := jsonrpc2.NewHeaderStream(pipe{in, out})
	conn := jsonrpc2.NewConn(&stream{frames, &s.queue}, jsonrpc2.WithCodec(codec{}))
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
