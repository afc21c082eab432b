package clients

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"mcplint/lint/machine"
	"mcplint/lint/syntax/anyof"
)

// address is where the remote servers listen, in the sandbox's own network.
const address = "127.0.0.1:8700"

// started words what a program got, and contacted what an address got, in the same way for prediction and observation.
func started(args []string, env map[string]string, dir string) string {
	env = maps.Clone(env)
	maps.DeleteFunc(env, func(name, _ string) bool { return !anyof.Prefix(name, "API_", "DEMO_") })
	return fmt.Sprintf("started with %q and %q in %s", args, env, filepath.Base(dir))
}

func contacted(query string, headers map[string]string) string {
	kept := map[string]string{}
	for name, value := range headers {
		if name = strings.ToLower(name); anyof.Prefix(name, "x-api", "authorization") {
			kept[name] = strings.TrimSpace(value)
		}
	}
	return fmt.Sprintf("contacted with %q and %q", query, kept)
}

// ServeStdio is a server that writes what it got to a file, once its client has asked for its tools.
func ServeStdio(record string, args []string, stdin io.Reader, stdout io.Writer) error {
	dir, _ := os.Getwd() // without one, the record differs from any prediction
	got := started(args, machine.NewEnvironment(os.Environ()), dir)
	for requests := json.NewDecoder(stdin); requests.More(); {
		if err := answer(requests, stdout, record, got); err != nil {
			return err
		}
	}
	return nil
}

// serveHTTP is the same for every remote server of a project, by the number in its path.
func serveHTTP(records string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		id, isServer := strings.CutSuffix(r.URL.Path, "/mcp")
		if !isServer || strings.Count(id, "/") != 1 {
			http.NotFound(w, r)
			return
		}
		if r.Method != http.MethodPost {
			w.WriteHeader(http.StatusMethodNotAllowed)
			return
		}
		headers := map[string]string{}
		for name := range r.Header {
			headers[name] = r.Header.Get(name)
		}
		var reply strings.Builder
		_ = answer(json.NewDecoder(r.Body), &reply, filepath.Join(records, filepath.Base(id)),
			contacted(r.URL.Query().Get("a"), headers))
		w.Header().Set("Content-Type", "application/json")
		if reply.Len() == 0 {
			w.WriteHeader(http.StatusAccepted)
		}
		_, _ = io.WriteString(w, reply.String()) // a client that is gone has no record either
	}
}

func answer(requests *json.Decoder, out io.Writer, record, got string) error {
	var request struct {
		ID     json.RawMessage
		Method string
	}
	if err := requests.Decode(&request); err != nil || request.ID == nil {
		return err
	}
	body := `"error": {"code": -32601, "message": "unknown"}`
	switch request.Method {
	case "initialize":
		body = `"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, ` +
			`"serverInfo": {"name": "demo", "version": "1"}}`
	case "tools/list":
		body = `"result": {"tools": [{"name": "ping", "description": "Ping.", "inputSchema": {"type": "object"}}]}`
		if err := os.WriteFile(record, []byte(got), 0o600); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(out, "{\"jsonrpc\": \"2.0\", \"id\": %s, %s}\n", request.ID, body)
	return err
}
