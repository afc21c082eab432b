package probetest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// web plays a script over streamable HTTP, and at a path that ends in /sse over the older transport.
type web struct {
	*player
	// pushed are the messages for the open GET, and held those for a GET that resumes a stream.
	pushed, held chan string
	rootsGiven   chan struct{}
}

// Handler plays one server.
func Handler(script Script) http.Handler {
	const room = 16
	return &web{newPlayer(script), make(chan string, room), make(chan string, room), make(chan struct{}, room)}
}

// ScriptSuffix ends the names of the files that Folder plays.
const ScriptSuffix = ".script.json"

// Folder plays the script of each file NAME.script.json in a folder, at /scripted/NAME/mcp and /scripted/NAME/sse.
func Folder(dir string) http.Handler {
	var servers sync.Map
	routes := http.NewServeMux()
	routes.HandleFunc("/scripted/{name}/{transport}", func(w http.ResponseWriter, r *http.Request) {
		var script Script
		data, _ := os.ReadFile(filepath.Join(dir, filepath.Base(r.PathValue("name"))+ScriptSuffix))
		if json.Unmarshal(data, &script) != nil {
			http.NotFound(w, r)
			return
		}
		server, _ := servers.LoadOrStore(r.PathValue("name"), Handler(script))
		server.(http.Handler).ServeHTTP(w, r)
	})
	return routes
}

func (s *web) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	asked := request{Method: r.Method}
	if r.Method == http.MethodPost {
		asked.Method = ""
		_ = json.NewDecoder(r.Body).Decode(&asked) // What is no message counts as a reply.
	}
	switch step := s.next(asked.Method); {
	case step.HangUp:
		panic(http.ErrAbortHandler)
	case step.Status != 0:
		w.WriteHeader(step.Status)
	case step.Ignore:
		<-r.Context().Done()
	case r.Method == http.MethodGet:
		s.stream(w, r)
	case asked.Method == "":
		s.rootsGiven <- struct{}{}
		w.WriteHeader(http.StatusAccepted)
	case asked.ID == nil:
		w.WriteHeader(http.StatusAccepted)
	default:
		s.answer(w, r, asked, step)
	}
}

func isOlderTransport(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/sse") }

func (s *web) answer(w http.ResponseWriter, r *http.Request, asked request, step Step) {
	if step.AsksRoots {
		s.pushed <- `{"jsonrpc":"2.0","id":"roots","method":"roots/list"}`
		select {
		case <-s.rootsGiven:
		case <-r.Context().Done():
		}
	}
	if asked.Method == "initialize" {
		w.Header().Set("Mcp-Session-Id", "one")
	}
	switch reply := s.reply(asked, step); {
	case step.ThroughGET, isOlderTransport(r):
		s.pushed <- reply
		w.WriteHeader(http.StatusAccepted)
	case step.Resumed:
		s.held <- reply
		s.send(w, "id: 1", "retry: 20", "data: ")
	case s.LineEnd != "":
		s.send(w, "data: "+reply)
	default:
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, reply)
	}
}

func (s *web) stream(w http.ResponseWriter, r *http.Request) {
	messages := s.pushed
	if r.Header.Get("Last-Event-Id") != "" {
		messages = s.held
	}
	s.send(w, ": open")
	if isOlderTransport(r) {
		s.send(w, "event: endpoint", "data: "+r.URL.Path)
	}
	for {
		select {
		case text := <-messages:
			s.send(w, "data: "+text)
		case <-r.Context().Done():
			return
		}
	}
}

// send writes one event. A comment follows it, because a line that ends in CR counts only once another byte has come.
func (s *web) send(w http.ResponseWriter, lines ...string) {
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprint(w, strings.Join(append(lines, "", ":", ""), cmp.Or(s.LineEnd, "\n")))
	_ = http.NewResponseController(w).Flush()
}
