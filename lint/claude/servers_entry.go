package claude

import (
	"cmp"
	"slices"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

// ServerSkip says why Claude skips the entry of a server. The zero value means that it does not.
type ServerSkip uint8

// The reasons.
const (
	ServerInvalid     ServerSkip = iota + 1 // see Faults
	ServerWithoutType                       // it has an address, but neither a type nor a command
	ServerTypeUnknown
	ServerNameReserved
	ServerRemoteInDesktop
)

func (s ServerSkip) String() string {
	return [...]string{
		"", "its entry is invalid", `it has a URL but no "type"`, "its type is unknown", "its name is reserved",
		"Claude Desktop starts only local commands from its file",
	}[s]
}

// Server is the entry of one MCP server.
type Server struct {
	// Name is the entry's key.
	Name string
	File *File
	Node *doc.Node
	// Scope is the file's, but User or Local in ~/.claude.json and Plugin in a marketplace.
	Scope schema.Scope
	// Plugin names the plugin that brings the server. Project is the folder of a local server, as its file spells it.
	Plugin, Project string
	// Transport is "" where the type is unknown.
	Transport schema.Transport
	Faults    []Fault
	Skipped   ServerSkip
}

func (s *Server) judge() {
	kind := s.Node.Get("type")
	s.Transport = schema.Stdio
	if s.InDesktop() {
		s.Faults = s.File.Validate(s.Node, &schema.DesktopServer)
	} else {
		s.Faults = slices.Concat(s.File.Validate(s.Node, &schema.Server), s.metadataFaults(), s.crossAppFaults())
		if kind != nil {
			s.Transport = schema.TransportOf(kind.Str())
		}
	}
	switch remote := s.Node.Get("command") == nil && ServerAddress(s.Node) != nil; {
	case s.InDesktop() && remote:
		s.Skipped = ServerRemoteInDesktop
	case kind == nil && remote:
		s.Skipped = ServerWithoutType
	case kind.Is(schema.String) && s.Transport == "":
		s.Skipped = ServerTypeUnknown
	case WorstLoss(s.Faults) >= schema.LosesEntry:
		s.Skipped = ServerInvalid
	case s.HasReservedName():
		s.Skipped = ServerNameReserved
	}
}

// crossAppFaults checks a switch that later releases take with any value.
func (s *Server) crossAppFaults() []Fault {
	on := s.Node.Get("oauth", "xaa")
	if on == nil || on.Is(schema.Boolean) || s.File.Target().Has(schema.AnyCrossAppValue) ||
		schema.Server.Child("oauth", s.Node.Get("type").Str()) == nil {
		return nil
	}
	return []Fault{{WrongType, on, &schema.Field{Name: on.Key, Type: schema.Boolean}, schema.LosesEntry}}
}

// metadataFaults checks a value that the table cannot describe.
func (s *Server) metadataFaults() []Fault {
	url := s.Node.Get("oauth", "authServerMetadataUrl")
	oauth := schema.Server.Child("oauth", s.Node.Get("type").Str())
	if oauth == nil || !url.Is(schema.String) || strings.HasPrefix(url.Text, "https://") {
		return nil
	}
	return []Fault{{BadValue, url, oauth.Child(url.Key, ""), schema.LosesEntry}}
}

// HasReservedName reports whether Claude Code refuses the name in this place.
func (s *Server) HasReservedName() bool {
	return s.Scope != schema.Plugin && !s.InDesktop() && schema.IsReservedServer(s.Name, s.File.Target())
}

// DropsFile reports whether the entry is so invalid that its whole file, or the plugin of its manifest, goes with it.
func (s *Server) DropsFile() bool {
	if s.Skipped == 0 || s.Skipped == ServerNameReserved {
		return false
	}
	return s.File.Kind == discover.Manifest ||
		s.File.Kind == discover.MCP && s.Scope != schema.Plugin && !s.File.Target().Has(schema.ServerSkippedAlone)
}

func (s *Server) invalidity() string { return "its server " + doc.Quote(s.Name) + " is invalid" }

// InDesktop reports whether the entry is Claude Desktop's.
func (s *Server) InDesktop() bool { return s.File.Kind == discover.Desktop }

// Expands reports whether ${VAR} is replaced in the entry. Neither Claude Desktop nor an agent's front matter does that.
func (s *Server) Expands() bool { return s.File.Kind&(discover.Desktop|discover.Agent) == 0 }

// FullName is the name that Claude Code lists the server under.
func (s *Server) FullName() string {
	if s.Plugin != "" {
		return "plugin:" + s.Plugin + ":" + s.Name
	}
	return s.Name
}

// ToolPrefix is what stands before a tool's own name in its full one, such as "mcp__notes__".
func (s *Server) ToolPrefix() string { return schema.MCPPrefix + schema.MCPName(s.FullName()) + "__" }

// Field returns a key of the entry, or nil if the transport has no use for it.
func (s *Server) Field(key string) *doc.Node {
	if schema.Server.Child(key, string(s.Transport)) == nil {
		return nil
	}
	return s.Node.Get(key)
}

// Words are the command and the arguments of a stdio server.
func (s *Server) Words() []*doc.Node {
	command := s.Field("command")
	if !command.Is(schema.String) {
		return nil
	}
	if args := s.Field("args"); args.Is(schema.Array) {
		return append([]*doc.Node{command}, args.Strings()...)
	}
	return []*doc.Node{command}
}

// Texts are the strings that reach the server: command, args, env, url and headers.
func (s *Server) Texts() []*doc.Node {
	texts := slices.Concat(s.Words(), slices.Collect(s.Field("env").Members()), []*doc.Node{s.Field("url")},
		slices.Collect(s.Field("headers").Members()))
	return slices.DeleteFunc(texts, func(node *doc.Node) bool { return !node.Is(schema.String) })
}

// Endpoint is the URL, or the command with its arguments, as written. It may hold secrets.
func (s *Server) Endpoint() string {
	return cmp.Or(s.Field("url").Str(), strings.Join(doc.Texts(s.Words()), " "))
}

// Launch is an entry with its variables expanded.
type Launch struct {
	Command, URL string
	Args         []string
	Env, Headers map[string]string
	// Unset lists the variables that have neither a value nor a default, and so stay as written.
	Unset []UnsetVariable
}

// UnsetVariable is a variable without a value, in the string that uses it.
type UnsetVariable struct {
	Name string
	Node *doc.Node
}

// Launch expands the entry as Claude would with those variables. For a plugin's server,
// lookup also has to know Claude's own variables and user_config.NAME.
func (s *Server) Launch(lookup variable.Lookup) Launch {
	launch := Launch{Env: map[string]string{}, Headers: map[string]string{}}
	for _, node := range s.Texts() {
		text, unset := node.Text, []string(nil)
		if s.Expands() {
			text, unset = variable.Expand(text, lookup)
		}
		for _, name := range unset {
			launch.Unset = append(launch.Unset, UnsetVariable{name, node})
		}
		switch s.KeyOf(node) {
		case "command":
			launch.Command = text
		case "url":
			launch.URL = text
		case "args":
			launch.Args = append(launch.Args, text)
		case "env":
			launch.Env[node.Key] = text
		default:
			launch.Headers[node.Key] = text
		}
	}
	return launch
}

// KeyOf names the key of the entry that a value stands under.
func (s *Server) KeyOf(node *doc.Node) string {
	for node.Parent != s.Node {
		node = node.Parent
	}
	return node.Key
}
