package lsp

import (
	"bytes"
	"context"
	"errors"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

type pipe struct {
	io.Reader
	io.Writer
}

func (pipe) Close() error { return nil }

// stream survives malformed messages, and lets queued messages finish when the input ends.
type stream struct {
	jsonrpc2.Stream
	queue    *queue
	endInput func()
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
			s.endInput()
			s.queue.drain()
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

// codec encodes the protocol's union types. The library's own codec is not exported.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error) { return protocol.Marshal(value) }

// Unmarshal copies, because decoded strings can share the read buffer, which the next message overwrites.
func (codec) Unmarshal(data []byte, value any) error {
	return protocol.Unmarshal(bytes.Clone(data), value)
}
