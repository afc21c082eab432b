package lsp

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcplint/lint"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

// fullEditor is the capabilities of an editor that can do everything, without its position encodings.
const fullEditor = `"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true},
	"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create", "rename", "delete"]}},
	"window": {"showDocument": {"support": true}},
	"textDocument": {"codeAction": {"disabledSupport": true}, "completion": {"completionItem": {"snippetSupport": true}}}`

// client plays an editor, over the wire.
type client struct {
	protocol.Server
	t    testing.TB
	conn jsonrpc2.Conn
	unit source.Unit

	buffers  map[string]string
	versions map[string]int32

	lock  sync.Mutex
	shown map[string]protocol.PublishDiagnosticsParams
	// logs holds the errors of the log, window what the server shows, and asked its last edit.
	logs   []string
	window chan string
	asked  *protocol.ApplyWorkspaceEditParams
	// published is called, on the read loop, for each set of diagnostics.
	published func(*protocol.PublishDiagnosticsParams)
}

// serve runs a server in this process, and returns its standard output and input.
func serve(t testing.TB, options lint.Options) (out io.Reader, in io.WriteCloser, ended <-chan error) {
	t.Helper()
	serverIn, in, errIn := os.Pipe()
	clientIn, serverOut, errOut := os.Pipe()
	check(t, errors.Join(errIn, errOut))
	pages := t.TempDir()
	result, done := make(chan error, 1), make(chan struct{})
	go func() {
		defer close(done)
		result <- Serve(context.Background(), serverIn, serverOut,
			Options{Lint: options, Version: "test", PageDir: pages})
		_ = serverOut.Close()
	}()
	t.Cleanup(func() {
		_ = in.Close()
		<-done
		_, _ = serverIn.Close(), clientIn.Close()
	})
	return clientIn, in, result
}

func connect(t testing.TB, in io.Reader, out io.Writer) *client {
	conn := jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(pipe{in, out}), jsonrpc2.WithCodec(codec{}))
	c := &client{
		Server: protocol.ServerDispatcher(conn), t: t, conn: conn,
		unit: source.UTF16Units, window: make(chan string, 10),
		buffers: map[string]string{}, versions: map[string]int32{},
		shown: map[string]protocol.PublishDiagnosticsParams{},
	}
	conn.Go(context.Background(), c.receive)
	return c
}

// start serves the folders of the options to an editor with the given capabilities.
func start(t testing.TB, options lint.Options, capabilities string) *client {
	t.Helper()
	out, in, _ := serve(t, options)
	c := connect(t, out, in)
	c.initialize(capabilities, options.Paths...)
	return c
}

// startOn is start for an archive and an editor that can do everything.
func startOn(t testing.TB, archive string) (*client, *linttest.Case) {
	t.Helper()
	project, options := linttest.New(t, archive)
	return start(t, options, fullEditor), project
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (c *client) initialize(capabilities string, dirs ...string) {
	c.t.Helper()
	params := &protocol.InitializeParams{}
	check(c.t, protocol.Unmarshal([]byte("{"+capabilities+"}"), &params.Capabilities))
	params.InitializationOptions = protocol.LSPAny(`{"commands": ["mcplint.save"]}`)
	params.WorkspaceFolders = protocol.NewNullable(folders(dirs...))
	result, err := c.Initialize(c.t.Context(), params)
	check(c.t, err)
	c.unit = source.Unit(slices.Index(encodings[:], result.Capabilities.PositionEncoding))
	check(c.t, c.Initialized(c.t.Context(), &protocol.InitializedParams{}))
}

func folders(dirs ...string) (list []protocol.WorkspaceFolder) {
	for _, dir := range dirs {
		list = append(list, protocol.WorkspaceFolder{URI: uri.File(dir)})
	}
	return list
}

func (c *client) receive(_ context.Context, request *jsonrpc2.Request) (any, error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	switch request.Method() {
	case protocol.MethodWindowLogMessage:
		if text := string(request.Params()); strings.Contains(text, `"type":1`) {
			c.logs = append(c.logs, text)
		}
	case protocol.MethodWindowShowMessage, protocol.MethodWindowShowDocument:
		c.window <- string(request.Params())
	case protocol.MethodWorkspaceApplyEdit:
		c.asked = &protocol.ApplyWorkspaceEditParams{}
		return &protocol.ApplyWorkspaceEditResult{Applied: true}, protocol.Unmarshal(request.Params(), c.asked)
	case protocol.MethodTextDocumentPublishDiagnostics:
		var params protocol.PublishDiagnosticsParams
		if err := protocol.Unmarshal(request.Params(), &params); err != nil {
			return nil, err
		}
		c.shown[pathOf(params.URI)] = params
		if c.published != nil {
			c.published(&params)
		}
	}
	return nil, nil
}

// sync returns once the server has dealt with all that was sent, because it answers in order.
func (c *client) sync() {
	c.t.Helper()
	_, err := c.Hover(c.t.Context(), &protocol.HoverParams{})
	check(c.t, err)
}

func (c *client) diagnostics(path string) []protocol.Diagnostic {
	c.t.Helper()
	c.sync()
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.shown[path].Diagnostics
}

// expect holds the errors and warnings of a file to the given rules.
func (c *client) expect(path string, rules ...string) {
	c.t.Helper()
	var got []string
	for _, diagnostic := range c.diagnostics(path) {
		if rule, _ := diagnostic.Code.(protocol.String); diagnostic.Severity <= protocol.DiagnosticSeverityWarning {
			got = append(got, string(rule))
		}
	}
	if !slices.Equal(got, rules) {
		c.t.Fatalf("%s has %q, want %q; log: %q", filepath.Base(path), got, rules, c.logs)
	}
}

func identify(path string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(path)}
}

// open gives a file the editor's text.
func (c *client) open(path, text string) {
	c.t.Helper()
	c.buffers[path] = text
	c.versions[path]++
	item := protocol.TextDocumentItem{URI: uri.File(path), Version: c.versions[path], Text: text}
	check(c.t, c.DidOpen(c.t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: item}))
}

// load opens a file as it is on disk, unless it is open, and returns its text.
func (c *client) load(path string) string {
	c.t.Helper()
	if _, isOpen := c.buffers[path]; !isOpen {
		file, err := source.Disk{}.Read(path, source.MaxSize)
		check(c.t, err)
		c.open(path, file.Text)
	}
	return c.buffers[path]
}

func (c *client) close(path string) {
	c.t.Helper()
	delete(c.buffers, path)
	check(c.t, c.DidClose(c.t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: identify(path)}))
}

// position counts by itself, so as not to share a fault with the server.
func (c *client) position(text string, offset int) (at protocol.Position) {
	for i, r := range text[:offset] {
		switch {
		case r == '\n', r == '\r' && !strings.HasPrefix(text[i+1:], "\n"):
			at = protocol.Position{Line: at.Line + 1}
		case c.unit == source.Bytes:
			at.Character += uint32(len(string(r)))
		case c.unit == source.UTF16Units && r > 0xFFFF:
			at.Character += 2
		default:
			at.Character++
		}
	}
	return at
}

func (c *client) at(path, text string) protocol.TextDocumentPositionParams {
	buffer := c.load(path)
	return protocol.TextDocumentPositionParams{TextDocument: identify(path),
		Position: c.position(buffer, strings.Index(buffer, text))}
}

// edit sends edits in one notification, each to the text that the one before left.
func (c *client) edit(path string, edits ...source.Edit) {
	c.t.Helper()
	params := &protocol.DidChangeTextDocumentParams{}
	for _, edit := range edits {
		text := c.load(path)
		span := protocol.Range{Start: c.position(text, edit.Span.Start), End: c.position(text, edit.Span.End)}
		params.ContentChanges = append(params.ContentChanges,
			&protocol.TextDocumentContentChangePartial{Range: span, Text: edit.Text})
		c.buffers[path] = source.Apply(text, []source.Edit{edit})
	}
	c.versions[path]++
	params.TextDocument = protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: identify(path),
		Version: c.versions[path]}
	check(c.t, c.DidChange(c.t.Context(), params))
}

func (c *client) replace(path, old, text string) {
	c.t.Helper()
	start := strings.Index(c.load(path), old)
	c.edit(path, source.Edit{Span: source.SpanAt(start, len(old)), Text: text})
}

func (c *client) watched(change protocol.FileChangeType, path string) {
	c.t.Helper()
	events := []protocol.FileEvent{{URI: uri.File(path), Type: change}}
	check(c.t, c.DidChangeWatchedFiles(c.t.Context(), &protocol.DidChangeWatchedFilesParams{Changes: events}))
}

// write replaces a file in one step. The server reads the disk meanwhile, and would take half a file for a change.
func write(t testing.TB, path, text string, mode fs.FileMode) {
	t.Helper()
	staged := filepath.Join(t.TempDir(), "staged")
	check(t, errors.Join(os.WriteFile(staged, []byte(text), mode),
		os.MkdirAll(filepath.Dir(path), 0o777), os.Rename(staged, path)))
}

func (c *client) actions(path string, at protocol.Range, only ...protocol.CodeActionKind) (actions []*protocol.CodeAction) {
	c.t.Helper()
	offered, err := c.CodeAction(c.t.Context(), &protocol.CodeActionParams{TextDocument: identify(path),
		Range: at, Context: protocol.CodeActionContext{Only: only}})
	check(c.t, err)
	for _, action := range offered {
		actions = append(actions, action.(*protocol.CodeAction))
	}
	return actions
}

// run gives a command's result as JSON.
func (c *client) run(command protocol.Command) string {
	c.t.Helper()
	result, err := c.ExecuteCommand(c.t.Context(),
		&protocol.ExecuteCommandParams{Command: command.Command, Arguments: command.Arguments})
	check(c.t, err)
	return string(result)
}

// apply makes an action's edits in buffers, and its other changes on disk.
func (c *client) apply(action *protocol.CodeAction) {
	c.t.Helper()
	if action.Edit == nil {
		c.run(action.Command)
		return
	}
	for _, change := range action.Edit.DocumentChanges {
		switch change := change.(type) {
		case *protocol.CreateFile:
			write(c.t, pathOf(change.URI), "", 0o644)
			c.watched(protocol.FileChangeTypeCreated, pathOf(change.URI))
		case *protocol.DeleteFile:
			c.close(pathOf(change.URI))
			check(c.t, os.Remove(pathOf(change.URI)))
			c.watched(protocol.FileChangeTypeDeleted, pathOf(change.URI))
		case *protocol.RenameFile:
			from, to := pathOf(change.OldURI), pathOf(change.NewURI)
			c.close(from)
			check(c.t, errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.Rename(from, to)))
			renamed := []protocol.FileRename{{OldURI: string(change.OldURI), NewURI: string(change.NewURI)}}
			check(c.t, c.DidRenameFiles(c.t.Context(), &protocol.RenameFilesParams{Files: renamed}))
		case *protocol.TextDocumentEdit:
			c.applyText(change)
		}
	}
}

func (c *client) applyText(change *protocol.TextDocumentEdit) {
	c.t.Helper()
	path := pathOf(change.TextDocument.URI)
	if version := change.TextDocument.Version; version != nil && *version != c.versions[path] {
		c.t.Fatalf("the edit is for version %d, not %d", *version, c.versions[path])
	}
	file := &source.File{Text: c.load(path)}
	offset := func(at protocol.Position) int {
		return file.Offset(source.Position{Line: int(at.Line) + 1, Column: int(at.Character) + 1}, c.unit)
	}
	var edits []source.Edit
	for _, element := range slices.Backward(change.Edits) {
		edit := element.(*protocol.TextEdit)
		edits = append(edits, source.Edit{Span: source.Span{Start: offset(edit.Range.Start),
			End: offset(edit.Range.End)}, Text: edit.NewText})
	}
	c.edit(path, edits...)
}
