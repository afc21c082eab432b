package lsp

import (
	"context"
	"errors"

	"github.com/sourcegraph/conc/panics"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"mcplint/lint"
	"mcplint/lsp/workspace"
)

// name is the server's, and the source of its diagnostics.
const name = "mcplint"

type phase uint8

const (
	starting phase = iota
	serving
	shutDown
)

type server struct {
	protocol.UnimplementedServer

	// ctx ends with the server. Work that outlasts a request must not end with that request.
	ctx     context.Context
	version string
	client  protocol.Client
	queue   queue
	phase   phase
	exited  chan error

	editor    editor
	workspace *workspace.Workspace
	published published
	// rechecking is set from startRecheck until its last step.
	rechecking bool
}

func newServer(ctx context.Context, options lint.Options, version string) *server {
	return &server{
		ctx: ctx, version: version, exited: make(chan error, 1),
		workspace: workspace.New(options), published: newPublished(),
	}
}

// handle wraps each message, so that no message and no panic ends the server.
func (s *server) handle(dispatch jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		if err := s.phaseError(request.Method()); err != nil {
			return nil, err
		}
		defer s.startRecheck()
		if !request.IsCall() {
			defer s.guard(s.publish)
		} else if ctx.Err() == nil {
			s.guard(s.refresh)
		}
		if !s.guard(func() { result, err = dispatch(ctx, request) }) {
			return nil, jsonrpc2.ErrInternal
		}
		if errors.Is(err, jsonrpc2.ErrParse) {
			err = paramsError(request, err)
		}
		if err != nil && !request.IsCall() && !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
			s.log(request.Method() + ": " + err.Error())
		}
		return result, err
	}
}

// paramsError corrects the library, which decodes the params before it knows the method and calls any fault a parse error.
func paramsError(request *jsonrpc2.Request, err error) error {
	if len(request.Params()) == 0 {
		return jsonrpc2.ErrMethodNotFound
	}
	return jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
}

func (s *server) phaseError(method string) error {
	switch {
	case method == protocol.MethodExit:
		return nil
	case s.phase == starting && method != protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "the server is not initialized")
	case s.phase == serving && method == protocol.MethodInitialize, s.phase == shutDown:
		return jsonrpc2.ErrInvalidRequest
	}
	return nil
}

// guard reports whether the work ended without a panic.
func (s *server) guard(work func()) bool {
	recovered := panics.Try(work)
	if recovered != nil {
		s.log("a fault in mcplint itself; please report it: " + recovered.String())
	}
	return recovered == nil
}

func (s *server) log(message string) {
	// If the editor is gone there is nobody left to tell.
	_ = s.client.LogMessage(s.ctx, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: message})
}

func (s *server) Shutdown(context.Context) error {
	s.phase = shutDown
	return nil
}

func (s *server) Exit(context.Context) error {
	err := ErrNoShutdown
	if s.phase == shutDown {
		err = nil
	}
	select {
	case s.exited <- err:
	default:
	}
	return nil
}
