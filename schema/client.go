package schema

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Client is a program that starts MCP servers from its configuration. All that tells one from another stands here.
// Its paths have slashes. The user's start with "~", or with a variable and its default.
type Client struct {
	// ID is its name in flags and in .mcplint.yaml.
	ID, Name string
	// Unverified means that it could not be run, so that only a few documented mistakes are reported.
	Unverified bool
	// Signs are the paths that show that a project is used with it. A last name may be "*" and a suffix.
	Signs []string

	// Files hold a project's servers, strongest first. With FirstFileOnly the first that exists hides the others.
	Files         []string
	FirstFileOnly bool
	// Misplaced are the files in which people put its servers, and which it never reads.
	Misplaced []string
	// UserFiles hold the user's servers. The layouts of the systems cannot clash, so all are tried,
	// and a copy of another system's home folder works too.
	UserFiles []string
	// UserSubfolders lie beside such a file, where a project has them in a folder of the client's.
	UserSubfolders []string
	// Personal means that it has no file for a project, so one in a repository is a sample for each user to fill in.
	Personal bool
	// ReadsPlugins means that it installs Claude's plugins, with their servers.
	ReadsPlugins bool
	// Marketplace is where a repository lists plugins for this client alone.
	Marketplace string

	Syntax Syntax
	// Halts means that it does not start at all beside a file that it refuses.
	Halts bool
	// File describes its file. The first of the Fields holds the servers, and is Required if the file has no other job.
	File *Field
	// Server describes one entry. Its Variants are tagged by Transport.
	Server *Field
	// Spellings are its own names for Claude Code's keys, strongest first.
	Spellings []Spelling
	Entries   EntryRules
	// NameCharacters are all that a server's name may have beside letters and digits; "" is any.
	NameCharacters string

	Variables Variables
	// EnvFiles are a project's files of variables. The first that exists adds to its environment.
	EnvFiles []string
	// SocketSchemes start the URLs of local sockets, which it takes beside HTTP's.
	SocketSchemes []string
	// Tildes are the keys in whose values it expands a leading "~".
	Tildes []string
	// Inherits are all the variables that a server gets from it; nil is every one.
	Inherits []string
	// BarredVariables are those that it takes out of an entry's env.
	BarredVariables []string
	// StartTimeout is its wait for a server to start.
	StartTimeout time.Duration
	// Detached means that no terminal starts it: it has a PATH of its own, and its servers start outside any project.
	Detached bool

	Skills SkillReader
	// Hooks are the events whose hooks it takes from Claude's settings.
	Hooks []HookReader
	// OwnHooks is the sign of a project that has hooks for this client alone.
	OwnHooks string
}

// Syntax is how a client's file differs from strict JSON.
type Syntax struct {
	TOML, Comments, TrailingCommas, RefusesBOM, RefusesEmpty bool

	BareMap       bool // a project's file may leave out the key around the servers
	NestedServers bool // the servers may also stand in "servers" below that key
}

// EntryRules are what a client does with an entry, beyond what its table says.
type EntryRules struct {
	PrefersURL          bool // a URL makes a server remote, whatever its type and its command
	RefusesMixedKeys    bool // a key of the other transport is invalid
	EnabledExcusesEntry bool // with a boolean "enabled", an invalid entry is only passed over
	TimeoutBoundsStart  bool // the entry's timeout takes the place of StartTimeout
	WithholdsSecrets    bool // a variable with a credential's name is not inherited
	Merges              bool // an entry is laid over the one of its name in a weaker file
}

// Variables is a set of ways to write a variable in a server's entry.
type Variables uint8

// The ways.
const (
	BracedVariables  Variables = 1 << iota // ${NAME} and ${NAME:-default}
	BareVariables                          // $NAME
	EditorVariables                        // ${env:NAME}, ${input:id}, ${workspaceFolder} and their like
	CurlyVariables                         // {env:NAME} and {file:path}
	EmptiedVariables                       // in env and headers, whatever looks like a variable and has no value goes
)

// Has reports whether it has one of those ways.
func (v Variables) Has(ways Variables) bool { return v&ways != 0 }

// Write spells a variable of the environment, or gives "" if there is no way to.
func (v Variables) Write(name string) string {
	switch {
	case v.Has(BracedVariables):
		return "${" + name + "}"
	case v.Has(EditorVariables):
		return "${env:" + name + "}"
	case v.Has(CurlyVariables):
		return "{env:" + name + "}"
	}
	return ""
}

// Spelling is a client's Own name for a key. Common is Claude Code's, or for a key that it lacks the usual one.
type Spelling struct{ Common, Own string }

// The common names of the keys by which a client without variables passes them on.
const (
	PassedEnvKey = "env_vars"
	BearerEnvKey = "bearer_token_env_var"
	HeaderEnvKey = "env_http_headers"
)

func (c *Client) String() string { return c.Name }

// Format names the syntax of its file.
func (c *Client) Format() string {
	if c.Syntax.TOML {
		return "TOML"
	}
	return "JSON"
}

// IsClaudes reports whether it is Claude Code or Claude Desktop.
func (c *Client) IsClaudes() bool { return c == &ClaudeCode || c == &Desktop }

// ReadsClaudesServers reports whether a project's .mcp.json is among its files.
func (c *Client) ReadsClaudesServers() bool { return slices.Contains(c.Files, ServersFileName) }

// JudgesAfterMerging reports whether an entry may be incomplete by itself. A client that excuses entries judges each
// file before it merges them.
func (c *Client) JudgesAfterMerging() bool { return c.Entries.Merges && !c.Entries.EnabledExcusesEntry }

// ServersKey is the key around the servers in its file.
func (c *Client) ServersKey() string { return c.File.Fields[0].Name }

// HasRemoteServers reports whether its file can name a server by a URL.
func (c *Client) HasRemoteServers() bool { return c.Server.Child("url", string(HTTP)) != nil }

// Field is the row of a key, given by its common name, in a server of that transport; or nil.
func (c *Client) Field(common string, transport Transport) *Field {
	if field := c.Server.Child(common, string(transport)); field != nil {
		return field
	}
	if at := slices.IndexFunc(c.Spellings, func(s Spelling) bool { return s.Common == common }); at >= 0 {
		return c.Server.Child(c.Spellings[at].Own, string(transport))
	}
	return nil
}

// TypeOf is its name for a transport, in a client whose entries have a type.
func (c *Client) TypeOf(transport Transport) string {
	types := c.Field("type", transport).Values
	return types[slices.IndexFunc(types, func(name string) bool { return AnyTransportOf(name) == transport })]
}

// CommonKey is the common name of any client's key.
func CommonKey(key string) string {
	for _, client := range Clients {
		for _, spelling := range client.Spellings {
			if spelling.Own == key {
				return spelling.Common
			}
		}
	}
	return key
}

// ReachesServer reports whether a common key holds what a server is started with, or what it is sent.
func ReachesServer(key string) bool {
	return slices.Contains([]string{"command", "args", "env", "url", "headers"}, key)
}

// IsServerKey reports whether any client reads a key of that name in an entry.
func IsServerKey(key string) bool {
	return slices.ContainsFunc(Clients, func(client *Client) bool {
		return client.Server.Child(key, string(Stdio)) != nil || client.Server.Child(key, string(HTTP)) != nil
	})
}

// FindClient looks a client up by its ID.
func FindClient(id string) (*Client, error) {
	var known []string
	for _, client := range Clients {
		if client.ID == id {
			return client, nil
		}
		known = append(known, client.ID)
	}
	return nil, fmt.Errorf("%q is not one of the clients %s", id, strings.Join(known, ", "))
}

// Clients are all that are known, Claude's own first.
var Clients = []*Client{&ClaudeCode, &Desktop, &Codex, &Gemini, &Copilot, &OpenCode, &VSCode, &Cursor}

// OtherClients are those that are not Claude's.
func OtherClients() []*Client { return Clients[2:] }

// ClaudeCode is the client of every file that names no other. The walk knows its other places by itself.
var ClaudeCode = Client{
	ID: "claude", Name: "Claude Code",
	Files: []string{ServersFileName}, File: &MCPFile, Server: &Server, Variables: BracedVariables,
	StartTimeout: DefaultMCPTimeout * time.Millisecond,
}

// The rows that several clients have in common.
var (
	stdioTags  = []string{string(Stdio)}
	remoteTags = []string{string(HTTP), string(SSE)}
	anyText    = Field{Type: String}

	clientCommand = Field{Name: "command", Type: String, Required: true, Role: RoleProgram,
		Doc: "The program to start, without arguments. No shell runs it."}
	clientArgs = Field{Name: "args", Type: Array, Item: expandedText, Doc: argsDoc}
	clientEnv  = Field{Name: "env", Type: Object, Item: expandedText, Doc: envDoc}
	clientCwd  = Field{Name: "cwd", Example: `"."`, Type: String, Role: RoleExpanded,
		Doc: "The folder in which the program starts."}
	clientURL = Field{Name: "url", Example: `"https://example.com/mcp"`, Type: String, Required: true,
		Role: RoleExpanded,
		Doc:  "The server's address, with its scheme."}
	clientHeaders = Field{Name: "headers", Type: Object, Item: expandedText, Doc: headersDoc}
	clientEnvFile = Field{Name: "envFile", Example: `"${userHome}/.env"`, Type: String, Role: RoleExpanded,
		Doc: "A file of variables for the program."}
)

const (
	serversDoc  = "The MCP servers, each under its name."
	argsDoc     = "The program's arguments, one an item."
	envDoc      = "Variables for the program, on top of those that it inherits."
	headersDoc  = "Headers to send with each request."
	typeDoc     = "The transport. Without it, the command or the URL decides."
	oauthDoc    = "How to sign in to the server."
	enabledDoc  = "False keeps the server from starting."
	disabledDoc = "True keeps the server from starting."
	includeDoc  = "The only tools of the server that are offered."
	excludeDoc  = "Tools of the server that are not offered."
	startDoc    = "How long the start and each request may take, in milliseconds."
)
