package lsp

import (
	"context"
	"errors"

	"github.com/sourcegraph/conc/panics"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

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
	ctx context.Context
	// input is cancelled when the editor's input ends, after which requests to the editor get no answer.
	input   context.Context
	options Options
	client  protocol.Client
	queue   queue
	phase   phase
	exited  chan error

	editor    editor
	workspace *workspace.Workspace
	published published
	pages     map[*lint.Rule]uri.URI
	// rechecking is set from startRecheck until its last step.
	rechecking bool
}

func newServer(ctx, input context.Context, options Options) *server {
	return &server{
		ctx: ctx, input: input, options: options, exited: make(chan error, 1),
		workspace: workspace.New(options.Lint), published: newPublished(), pages: map[*lint.Rule]uri.URI{},
	}
}

// handle wraps the handler of each message: it checks the phase, keeps the analysis fresh, and recovers from panics.
func (s *server) handle(dispatch jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		if err := s.phaseError(request.Method()); err != nil {
			return nil, err
		}
		defer s.startRecheck()
		if !request.IsCall() {
			defer s.runSafely(s.publish)
		} else if ctx.Err() == nil {
			s.runSafely(s.refresh)
		}
		if !s.runSafely(func() { result, err = dispatch(ctx, request) }) {
			return nil, jsonrpc2.ErrInternal
		}
		if errors.Is(err, jsonrpc2.ErrParse) {
			err = paramsError(request, err)
		}
		if err != nil && !request.IsCall() && !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
			s.logError(request.Method() + ": " + err.Error())
		}
		return result, err
	}
}

// paramsError corrects the library, which decodes the params before it knows the method and calls any fault
// a parse error.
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
		code := jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized)
		return jsonrpc2.NewError(code, "the server is not initialized")
	case s.phase == serving && method == protocol.MethodInitialize, s.phase == shutDown:
		return jsonrpc2.ErrInvalidRequest
	}
	return nil
}

// runSafely runs work, logs any panic, and reports whether there was none.
func (s *server) runSafely(work func()) bool {
	recovered := panics.Try(work)
	if recovered != nil {
		s.logError("a fault in mcplint itself; please report it: " + recovered.String())
	}
	return recovered == nil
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
	default: // an earlier exit has not been taken yet
	}
	return nil
}
