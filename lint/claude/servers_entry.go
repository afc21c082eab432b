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
	// Problems are the departures from the table.
	Problems []*Problem
	// Skipped says why Claude skips the entry, or is nil.
	Skipped *Problem
}

func (s *Server) judge() {
	client, kind := s.File.Reader(), s.Node.Get("type")
	s.Transport, s.Problems = schema.Stdio, s.validate(client.Server)
	if kind != nil && client.HasRemoteServers() {
		s.Transport = schema.TransportOf(kind.Str())
	}
	s.Problems = append(s.Problems, s.oauthProblems()...)
	lost := s.lossOfInvalid()
	for _, problem := range s.Problems {
		if problem.Lost >= schema.LosesEntry {
			problem.Lost = lost
		}
	}
	switch remote := s.Node.Get("command") == nil && ServerAddress(s.Node) != nil; {
	case remote && !client.HasRemoteServers():
		s.Skipped = s.File.problem(UnsupportedRemoteServer, s.Node, lost, client.Name+" starts only local commands from its file")
	case kind == nil && remote:
		s.Skipped = s.File.problem(NoServerType, s.Node, lost, `it has a URL but no "type"`)
	case kind.Is(schema.String) && s.Transport == "":
		s.Skipped = s.File.problem(UnknownServerType, kind, lost, "its type is unknown")
	default:
		s.Skipped = FirstLosing(s.Problems, schema.LosesEntry)
	}
	if s.Skipped == nil && s.HasReservedName() {
		s.Skipped = s.File.problem(ReservedServerName, s.Node, schema.LosesServer, "its name is reserved")
	}
}

func (s *Server) validate(table *schema.Field) []*Problem {
	problems := s.File.Validate(s.Node, table)
	for _, problem := range problems {
		if problem.Code == MisspeltKey && problem.Node.Key == "auth" { // another client's key, not a slip for "oauth"
			problem.Code = UnknownKey
		}
	}
	return problems
}

// UnknownKeys are the keys, at any depth, that the client passes over in a server of this Transport.
func (s *Server) UnknownKeys() (keys []*doc.Node) {
	problems := s.Problems
	if s.Skipped != nil { // a rule may have set the transport that was meant
		problems = s.validate(s.File.Reader().Server.Form(string(s.Transport)))
	}
	for _, problem := range problems {
		if problem.Code == UnknownKey {
			keys = append(keys, problem.Node)
		}
	}
	return keys
}

// lossOfInvalid is what goes with an entry that is not valid.
func (s *Server) lossOfInvalid() schema.Loss {
	switch f := s.File; {
	case f.Kind == discover.Marketplace:
		return schema.LosesListing
	case f.Kind == discover.Manifest, f.Kind == discover.MCP && s.Scope != schema.Plugin && !f.Target().Has(schema.ServerSkippedAlone):
		return schema.LosesFile
	}
	return schema.LosesServer
}

// oauthProblems checks the values that the table cannot describe.
func (s *Server) oauthProblems() (problems []*Problem) {
	if s.Field("oauth") == nil || !s.InClaudeCode() {
		return nil
	}
	if url := s.Node.Get("oauth", "authServerMetadataUrl"); url.Is(schema.String) && !strings.HasPrefix(url.Text, "https://") {
		problems = append(problems, s.File.problem(Refused, url, schema.LosesEntry, url.Key+" must start with https://"))
	}
	// Later releases take this switch with any value.
	if on := s.Node.Get("oauth", "xaa"); on != nil && !on.Is(schema.Boolean) && !s.File.Target().Has(schema.AnyCrossAppValue) {
		problems = append(problems, s.File.departure(WrongType, on, &schema.Field{Name: on.Key, Type: schema.Boolean}, schema.LosesEntry))
	}
	return problems
}

// HasReservedName reports whether Claude Code refuses the name in this place.
func (s *Server) HasReservedName() bool {
	return s.Scope != schema.Plugin && s.InClaudeCode() && schema.IsReservedServer(s.Name, s.File.Target())
}

// invalidity is Skipped, worded for the file or the listing that goes with the server.
func (s *Server) invalidity() *Problem {
	return s.Skipped.after("its server " + doc.Quote(s.Name) + " is invalid: ")
}

// InClaudeCode reports whether the entry stands in one of Claude Code's own files.
func (s *Server) InClaudeCode() bool { return s.File.Client == nil }

// Expands reports whether ${VAR} is replaced in the entry.
func (s *Server) Expands() bool { return s.File.ExpandedVariables()&schema.BracedVariables != 0 }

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
	if s.File.Reader().Server.Child(key, string(s.Transport)) == nil {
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
