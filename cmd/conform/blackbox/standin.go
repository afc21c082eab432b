package blackbox

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"mcplint/cmd/conform/input"
)

// standIn fakes the model's API, and requests one of the calls in each turn. It also serves an MCP server at /mcp/NAME
// from the project's NAME.mcp-tools.json.
type standIn struct {
	root  string
	calls []string

	mu    sync.Mutex
	turn  int
	sent  strings.Builder
	asked input.Facts
}

func callID(index int) string { return "toolu_" + strconv.Itoa(index) }

func (s *standIn) listen() (*http.Server, error) {
	listener, err := net.Listen("tcp", input.StandIn)
	if err != nil {
		return nil, err
	}
	server := &http.Server{Handler: s.routes()}
	go server.Serve(listener) //nolint:errcheck // It ends when it is closed.
	return server, nil
}

func (s *standIn) routes() http.Handler {
	routes := input.Routes(s.root)
	routes.HandleFunc("POST /v1/messages", s.serveModel)
	routes.HandleFunc("POST /mcp/{name}", s.serveMCP)
	return routes
}

func (s *standIn) facts(in input.Input) input.Facts {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append(in.Sent(s.sent.String()), s.asked...)
}

func (s *standIn) serveModel(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	block, delta, stop := s.nextBlock(body)
	usage := object{"input_tokens": 1, "output_tokens": 1}
	id := "msg_" + fmt.Sprint(block["id"])
	message := object{"id": id, "type": "message", "role": "assistant", "model": "stand-in", "content": []any{},
		"usage": usage}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []object{
		{"type": "message_start", "message": message},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	} {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], input.JSON(event))
	}
}

func (s *standIn) nextBlock(request []byte) (block, delta object, stop string) {
	var offer struct{ Tools []struct{} }
	// Side requests, such as for a title, offer no tools.
	isTurn := json.Unmarshal(request, &offer) == nil && len(offer.Tools) > 0
	s.mu.Lock()
	defer s.mu.Unlock()
	if isTurn && s.turn == len(s.calls) {
		s.sent.Write(request)
	}
	if !isTurn || s.turn == len(s.calls) {
		return object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "done"}, "end_turn"
	}
	tool, arguments, _ := strings.Cut(strings.ReplaceAll(s.calls[s.turn], "@ROOT@", s.root), " ")
	block = object{"type": "tool_use", "id": callID(s.turn), "name": tool, "input": object{}}
	s.turn++
	return block, object{"type": "input_json_delta", "partial_json": arguments}, "tool_use"
}

func (s *standIn) serveMCP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		ID     any
		Method string
	}
	var saved struct {
		Instructions string
		Tools        []any
	}
	name := r.PathValue("name")
	data, _ := os.ReadFile(filepath.Join(s.root, "project", name+".mcp-tools.json"))
	if json.NewDecoder(r.Body).Decode(&request) != nil || json.Unmarshal(data, &saved) != nil {
		http.NotFound(w, r)
		return
	}
	s.mu.Lock()
	s.asked.Add(input.ServerAsked, name, request.Method)
	s.mu.Unlock()
	reply := object{"jsonrpc": "2.0", "id": request.ID}
	switch {
	case request.ID == nil:
		w.WriteHeader(http.StatusAccepted)
		return
	case request.Method == "initialize":
		reply["result"] = object{
			"protocolVersion": "2025-06-18", "capabilities": object{"tools": object{}},
			"serverInfo": object{"name": name, "version": "1"}, "instructions": saved.Instructions,
		}
	case request.Method == "tools/list":
		reply["result"] = object{"tools": saved.Tools}
	case request.Method == "tools/call":
		reply["result"] = object{"content": []any{}}
	default:
		reply["error"] = object{"code": -32601, "message": "Method not found"}
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, input.JSON(reply))
}
