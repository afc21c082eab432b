// Package probetest plays MCP servers from a script, for the tests of probe and for the conformance suite.
package probetest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"sync"
	"time"

	"mcplint/schema"
)

// Object is a JSON object.
type Object = map[string]any

// The revisions that a server speaks.
const (
	Old  = ""
	New  = "new"
	Both = "both"
)

// Script describes a server with the tools "first" and "second", and "later" on the page after a cursor.
// The zero value is a sound one.
type Script struct {
	Revision string `json:",omitempty"`
	// Second is merged into the second tool.
	Second Object `json:",omitempty"`
	// Steps change the answers to a method, or with "METHOD#2" only the second one. "GET" is a method too.
	Steps map[string]Step `json:",omitempty"`
	// LineEnd makes an HTTP server answer with events, whose lines end so.
	LineEnd string `json:",omitempty"`
}

// Step is how a server departs from a sound answer.
type Step struct {
	Delay  time.Duration `json:",omitempty"`
	Ignore bool          `json:",omitempty"`
	// Result is merged into the result. Error replaces it.
	Result Object `json:",omitempty"`
	Error  Object `json:",omitempty"`

	// The others are for HTTP.

	Status int  `json:",omitempty"`
	HangUp bool `json:",omitempty"`
	// Resumed ends the stream before the reply, which a GET with Last-Event-ID then gets.
	Resumed bool `json:",omitempty"`
	// AsksRoots holds the reply back until roots/list, sent through the GET, is answered.
	AsksRoots bool `json:",omitempty"`
	// ThroughGET accepts the request with 202, and sends the reply through the GET.
	ThroughGET bool `json:",omitempty"`
}

type request struct {
	ID     any
	Method string
	Params struct {
		Cursor *string
		Meta   Object `json:"_meta"`
	}
}

// player keeps a server's place in its script.
type player struct {
	Script
	mu     sync.Mutex
	counts map[string]int
}

func newPlayer(script Script) *player { return &player{Script: script, counts: map[string]int{}} }

// next gives the step for a request, after its delay.
func (p *player) next(method string) Step {
	p.mu.Lock()
	p.counts[method]++
	step, found := p.Steps[fmt.Sprint(method, "#", p.counts[method])]
	p.mu.Unlock()
	if !found {
		step = p.Steps[method]
	}
	time.Sleep(step.Delay)
	return step
}

func (p *player) reply(r request, step Step) string {
	message := Object{"jsonrpc": "2.0", "id": r.ID}
	switch result := p.result(r); {
	case step.Error != nil:
		message["error"] = step.Error
	case r.Method == "initialize" && p.Revision == New:
		message["error"] = Unsupported(schema.DiscoverProtocol)
	case result == nil:
		message["error"] = Failure(-32601)
	default:
		if r.Params.Meta["io.modelcontextprotocol/protocolVersion"] != nil {
			maps.Copy(result, Object{"resultType": "complete", "ttlMs": 0, "cacheScope": "private"})
		}
		if r.Params.Cursor == nil {
			maps.Copy(result, step.Result)
		}
		message["result"] = result
	}
	text, _ := json.Marshal(message) // It is made of plain values.
	return string(text)
}

func (p *player) result(r request) Object {
	capabilities := Object{"tools": Object{}}
	switch {
	case r.Method == "server/discover" && p.Revision != Old:
		return Object{"supportedVersions": []string{schema.DiscoverProtocol}, "capabilities": capabilities}
	case r.Method == "initialize":
		info := Object{"name": "scripted", "version": "1"}
		return Object{"protocolVersion": schema.InitializeProtocol, "capabilities": capabilities, "serverInfo": info}
	case r.Method == "tools/list" && r.Params.Cursor != nil:
		return Object{"tools": []Object{tool("later")}}
	case r.Method == "tools/list":
		second := tool("second")
		maps.Copy(second, p.Second)
		return Object{"tools": []Object{tool("first"), second}}
	}
	return nil
}

func tool(name string) Object {
	return Object{"name": name, "description": "Finds a note.", "inputSchema": Object{"type": "object"}}
}

// Failure is a JSON-RPC error.
func Failure(code int) Object { return Object{"code": code, "message": "refused"} }

// Unsupported is the error of a server that speaks other revisions.
func Unsupported(supported ...string) Object {
	return Object{"code": -32022, "message": "Unsupported protocol version", "data": Object{"supported": supported}}
}

// ServeStdio plays a script, given as JSON, until the input ends.
func ServeStdio(scriptJSON string, stdin io.Reader, stdout io.Writer) error {
	var script Script
	if err := json.Unmarshal([]byte(scriptJSON), &script); err != nil {
		return err
	}
	p, lines := newPlayer(script), bufio.NewScanner(stdin)
	for lines.Scan() {
		var r request
		if err := json.Unmarshal(lines.Bytes(), &r); err != nil {
			return err
		}
		if step := p.next(r.Method); r.ID != nil && !step.Ignore {
			fmt.Fprintln(stdout, p.reply(r, step))
		}
	}
	return lines.Err()
}
