package schema

import "time"

// Client is a program that starts MCP servers from its configuration. All that tells one from another stands here.
type Client struct {
	// ID is its name in flags and in .mcplint.yaml.
	ID, Name string

	// UserFiles are the places of the user's servers. The layouts of the systems cannot clash, so all are tried,
	// and a copy of another system's home folder works too.
	UserFiles []string
	// Personal means that it has no file for a project, so one in a repository is a sample for each user to fill in.
	Personal bool

	// File describes its file, and Server one entry.
	File, Server *Field
	// RefusesBOM means that a byte order mark makes the file unreadable.
	RefusesBOM bool
	Variables  Variables

	// Inherits are all the variables that a server gets from it; nil is every one.
	Inherits []string
	// StartTimeout is its wait for a server to start.
	StartTimeout time.Duration
	// Detached means that no terminal starts it: it has a PATH of its own, and its servers start outside any project.
	Detached bool
}

// Variables is a set of ways to write a variable in a server's entry.
type Variables uint8

// The ways.
const (
	BracedVariables Variables = 1 << iota // ${NAME} and ${NAME:-default}
)

func (c *Client) String() string { return c.Name }

// HasRemoteServers reports whether its file can name a server by a URL.
func (c *Client) HasRemoteServers() bool { return c.Server.Child("url", string(HTTP)) != nil }

// Clients are all but Claude Code, whose servers stand in files of several kinds.
var Clients = []*Client{&Desktop}

// ClaudeCode is the client of every file that names no other.
var ClaudeCode = Client{
	ID: "claude", Name: "Claude Code",
	File: &MCPFile, Server: &Server, Variables: BracedVariables,
	StartTimeout: DefaultMCPTimeout * time.Millisecond,
}
