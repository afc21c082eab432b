// Command gosdk is a server on the official Go SDK: on stdio or, if PORT is set, on loopback.
// It is a module of its own, so that mcplint does not depend on the SDK.
package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type query struct {
	Title string   `json:"title" jsonschema:"the note's title"`
	Tags  []string `json:"tags,omitempty"`
}

func find(_ context.Context, _ *mcp.CallToolRequest, in query) (*mcp.CallToolResult, query, error) {
	return nil, in, nil
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "notes", Version: "1.0.0"},
		&mcp.ServerOptions{Instructions: "Search before you add a note.", PageSize: 2})
	for _, name := range []string{"find", "find_one", "find_all"} {
		mcp.AddTool(server, &mcp.Tool{Name: name, Description: "Finds notes."}, find)
	}
	server.AddPrompt(&mcp.Prompt{Name: "review"}, nil)
	server.AddResource(&mcp.Resource{Name: "index", URI: "note://index"}, nil)

	port := os.Getenv("PORT")
	if port == "" {
		log.Println(server.Run(context.Background(), &mcp.StdioTransport{}))
		return
	}
	choose := func(*http.Request) *mcp.Server { return server }
	http.Handle("/mcp", mcp.NewStreamableHTTPHandler(choose, nil))
	http.Handle("/stateless", mcp.NewStreamableHTTPHandler(choose, &mcp.StreamableHTTPOptions{Stateless: true}))
	http.Handle("/sse", mcp.NewSSEHandler(choose, nil))
	log.Fatal(http.ListenAndServe("127.0.0.1:"+port, nil))
}
