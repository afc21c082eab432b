// Package lsp is the language server. It speaks the protocol; lsp/workspace keeps the analyzer
// current, and lsp/assist knows what to complete and explain.
package lsp

import (
	"bytes"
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
	conn := jsonrpc2.NewConn(&stream{frames, &s.turns}, jsonrpc2.WithCodec(codec{}))
	s.client = protocol.ClientDispatcher(conn)
	// protocol.NewServer would run every message at once, and so reorder edits.
	conn.Go(ctx, s.turns.inOrder(s.handle(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler))))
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

type pipe struct {
	io.Reader
	io.Writer
}

func (pipe) Close() error { return nil }

// stream outlasts a message that is no JSON-RPC, and lets the last messages finish when the input ends.
type stream struct {
	jsonrpc2.Stream
	turns *turns
}

type frameReader interface {
	ReadFrame(ctx context.Context) (body []byte, size int64, err error)
}

func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		body, size, err := s.Stream.(frameReader).ReadFrame(ctx)
		if errors.Is(err, jsonrpc2.ErrInvalidHeader) {
			continue
		} else if err != nil {
			s.turns.drain()
			return nil, 0, err
		}
		if message, err := jsonrpc2.DecodeMessage(body); err == nil {
			return message, size, nil
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, jsonrpc2.ErrParse)); err != nil {
			return nil, 0, err
		}
	}
}

// codec knows the protocol's unions. The library keeps its own private.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error) { return protocol.Marshal(value) }

// Unmarshal copies, because decoded strings can share the read buffer, which the next message overwrites.
func (codec) Unmarshal(data []byte, value any) error {
	return protocol.Unmarshal(bytes.Clone(data), value)
}
