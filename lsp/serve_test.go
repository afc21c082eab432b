package lsp

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func notice(method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","method":%q,"params":%s}`, method, params))
}

func call(id int, method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`, id, method, params))
}

// converse sends all the messages at once, ends the input, and returns all that the server says.
func converse(t *testing.T, options lint.Options, messages ...string) (string, error) {
	t.Helper()
	out, in, ended := serve(t, options)
	_, err := io.WriteString(in, strings.Join(messages, ""))
	check(t, errors.Join(err, in.Close()))
	said, err := io.ReadAll(out)
	check(t, err)
	return string(said), <-ended
}

func TestNoMessageEndsTheServer(t *testing.T) {
	project, options := linttest.New(t, quotedNumber)
	document := fmt.Sprintf(`"textDocument":{"uri":%q,"version":1,"languageId":"json","text":"{\"\ud83d\"}"}`,
		uri.File(project.Path(settingsName)))
	far := `{"line":4000000000,"character":4000000000}`
	said, err := converse(t, options,
		call(1, "textDocument/hover", "{}"),
		call(2, "initialize", `{"capabilities":{}}`),
		call(3, "initialize", `{"capabilities":{}}`),
		notice("$/unknown", "{}"), notice("unknown", "null"), call(4, "unknown", "null"),
		frame("{"), frame("[]"), frame(`{"id":99,"result":1}`), "Content-Length: many\r\n\r\n",
		notice("$/cancelRequest", `{"id":{}}`), notice("textDocument/didOpen", `{"textDocument":7}`),
		notice("textDocument/didChange", "{"+document+`,"contentChanges":[{"text":""}]}`),
		notice("textDocument/didOpen", `{"textDocument":{"uri":"untitled:1","text":"{"}}`),
		notice("textDocument/didOpen", "{"+document+"}"),
		notice("textDocument/didChange",
			"{"+document+`,"contentChanges":[{"range":{"start":`+far+`,"end":{"line":0,"character":0}},"text":"[]"}]}`),
		call(5, "textDocument/completion", "{"+document+`,"position":`+far+"}"),
		call(6, "textDocument/hover", `{"position":"here"}`),
		call(7, "shutdown", "null"), call(8, "textDocument/hover", "{}"), notice("exit", "null"),
	)
	check(t, err)
	for _, want := range []string{
		`"id":1,"error":{"code":-32002`, `"id":2,"result":{"capabilities"`,
		`"id":3,"error":{"code":-32600`, `"id":4,"error":{"code":-32601`,
		`"id":null,"error":{"code":-32700`, `"code":"json-syntax"`,
		`"id":5,"result":{"isIncomplete":false,"items":[]}`, `"id":6,"error":{"code":-32602`,
		`"id":7,"result":null`, `"id":8,"error":{"code":-32600`,
	} {
		if !strings.Contains(said, want) {
			t.Errorf("%s is not in:\n%s", want, said)
		}
	}
}

func TestEnds(t *testing.T) {
	_, options := linttest.New(t, "")
	initialize := call(1, "initialize", `{"capabilities":{}}`)
	if said, err := converse(t, options, initialize); err != nil || !strings.Contains(said, `"id":1,"result"`) {
		t.Errorf("at the end of input: %v, %s", err, said)
	}
	if _, err := converse(t, options, initialize, notice("exit", "null")); !errors.Is(err, ErrNoShutdown) {
		t.Errorf("exit without shutdown gives %v", err)
	}
}

// panickingFS fails on one path, outside the analyzer's own guards.
type panickingFS struct {
	source.FS
	path string
}

func (p panickingFS) Read(path string, limit int64) (*source.File, error) {
	if path == p.path {
		panic("in the server")
	}
	return p.FS.Read(path, limit)
}

func TestPanicsAreLogged(t *testing.T) {
	project, options := linttest.New(t, quotedNumber)
	options.FS = panickingFS{options.FS, project.Path("README.md")}
	options.Subjects = append(options.Subjects,
		lint.Subject{Checks: []lint.Check{{Kinds: discover.Settings, File: func(*lint.Pass) { panic("in a rule") }}}})
	c := start(t, options, fullEditor)
	c.open(project.Path("README.md"), "")
	c.expect(project.Path(settingsName), "settings-invalid-value")
	log := strings.Join(c.logs, "\n")
	if !strings.Contains(log, "in the server") || !strings.Contains(log, "in a rule") {
		t.Errorf("the log is %q", log)
	}
}

// TestWhileTheAnalyzerIsBusy holds up the first walk until an edit and a cancelled request wait behind it.
func TestWhileTheAnalyzerIsBusy(t *testing.T) {
	project, options := linttest.New(t, quotedNumber)
	busy, release := make(chan struct{}), make(chan struct{})
	options.FS = spyFS{options.FS, sync.OnceFunc(func() { close(busy); <-release })}
	out, in, _ := serve(t, options)
	document := fmt.Sprintf(`{"textDocument":{"uri":%q,"version":1,"text":"{}"}}`, uri.File(project.Path(settingsName)))
	send := func(messages ...string) {
		_, err := io.WriteString(in, strings.Join(messages, ""))
		check(t, err)
	}
	send(call(1, "initialize", fmt.Sprintf(`{"capabilities":{},"rootUri":%q}`, uri.File(project.Path(".")))),
		notice("initialized", "{}"))
	<-busy
	// A broken frame is answered by the read loop, which shows that the messages before it have been read.
	send(notice("textDocument/didOpen", document), call(2, "textDocument/hover", document),
		notice("$/cancelRequest", `{"id":2}`), frame("{"))
	var said []byte
	for buffer := make([]byte, 4096); !strings.Contains(string(said), "-32700"); {
		count, err := out.Read(buffer)
		check(t, err)
		said = append(said, buffer[:count]...)
	}
	close(release)
	check(t, in.Close())
	rest, err := io.ReadAll(out)
	check(t, err)
	cancelled := fmt.Sprintf(`"id":2,"error":{"code":%d`, protocol.LSPErrorCodesRequestCancelled)
	if said := string(rest); strings.Contains(said, "settings-invalid-value") ||
		!strings.Contains(said, `"version":1`) || !strings.Contains(said, cancelled) {
		t.Errorf("the server says:\n%s", said)
	}
}

func TestEditorThatCanDoNothing(t *testing.T) {
	project, options := linttest.New(t, "-- .mcp.json --\n  {\"mcpServers\": {},}\n")
	at := func(column int) string {
		return fmt.Sprintf(`{"textDocument":{"uri":%q},"position":{"line":0,"character":%d}}`,
			uri.File(project.Path(".mcp.json")), column)
	}
	said, err := converse(t, options,
		call(1, "initialize", fmt.Sprintf(`{"capabilities":{},"rootPath":%q}`, project.Path("."))),
		notice("initialized", "{}"),
		call(2, "textDocument/hover", at(5)), call(3, "textDocument/completion", at(18)),
	)
	check(t, err)
	for _, want := range []string{`"code":"json-syntax"`, `"contents":{"kind":"plaintext"`,
		`"newText":"\n    \"name\": {\n      \"type\": \"http\",`} {
		if !strings.Contains(said, want) || strings.Contains(said, "markdown") {
			t.Errorf("want %s and no Markdown in:\n%s", want, said)
		}
	}
}

func TestSpellingsOfAURI(t *testing.T) {
	project, _ := linttest.New(t, "")
	path := project.Path("a@b/.mcp.json")
	usual := string(uri.File(path))
	for _, change := range [][2]string{
		{"%40", "@"}, {"file://", "file:"}, {"file://", "file://localhost"}, {"/.mcp", "/./.mcp"},
	} {
		if address := strings.Replace(usual, change[0], change[1], 1); pathOf(uri.URI(address)) != path {
			t.Errorf("%s is taken for %q", address, pathOf(uri.URI(address)))
		}
	}
}
