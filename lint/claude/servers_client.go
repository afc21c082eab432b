package claude

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

// parseClientFile parses another client's file as that client does.
func parseClientFile(f *File) *doc.Document {
	client, text := f.Client, f.Source.Text
	if client.Syntax&schema.TOML != 0 {
		return parseTOML(f)
	}
	parsed := doc.ParseJSON(text)
	parsed.Faults = slices.DeleteFunc(parsed.Faults, func(fault doc.SyntaxFault) bool {
		slip := fault.Span.In(text)
		isComment := strings.HasPrefix(slip, "/") && client.Syntax&schema.Comments != 0
		return fault.Repair != nil && (isComment || slip == "," && client.Syntax&schema.TrailingCommas != 0)
	})
	parsed.Duplicates = slices.DeleteFunc(parsed.Duplicates, func(member *doc.Node) bool {
		return client.Unverified || !client.Personal && TopLevel(member).Key != client.ServersKey()
	})
	return parsed
}

func parseTOML(f *File) *doc.Document {
	parsed, key := doc.ParseTOML(f.Source.Text), f.Client.ServersKey()
	if root := parsed.Root; root != nil {
		// Other settings are not judged, and their tables may lie between those of the servers.
		root.Children = slices.DeleteFunc(root.Children, func(member *doc.Node) bool {
			return member.Key != key && !IsServerWrapper(member)
		})
		return parsed
	}
	fault := &parsed.Faults[0]
	pasted := doc.ParseJSON(f.Source.Text[fault.Span.Start:])
	if root := pasted.Root; root.Is(schema.Object) {
		fault.Message = "JSON stands in a file that must be TOML"
		servers := StrayServers(root)
		onlyServers := servers.Is(schema.Object) && (servers == root || len(root.Children) == 1) &&
			!slices.ContainsFunc(servers.Children, func(entry *doc.Node) bool { return !IsServerEntry(entry) })
		isSound := len(pasted.Faults)+len(pasted.Duplicates) == 0
		if onlyServers && isSound && !strings.Contains(doc.OneLine(root, doc.JSON), "null") {
			tables := strings.ReplaceAll(doc.Tables(key, servers), "\n", f.Source.Newline())
			fault.Remedy, fault.Repair = "write it as TOML",
				[]source.Edit{{Span: root.Span.Shift(fault.Span.Start), Text: tables}}
		}
	}
	return parsed
}

// ReadAs is the file as another client reads it.
func ReadAs(file *File, client *schema.Client) *File {
	entry := file.Entry
	entry.Kind, entry.Client, entry.Base = discover.ClientServers, client, file.Root.Dir
	return Read(entry, file.Source)
}

func (f *File) readClientServers(origin Server) {
	client := f.Client
	row := &client.File.Fields[0]
	declared := f.Tree.Get(row.Name)
	f.readServerMap(origin, declared)
	if nested := declared.Get("servers"); isNestedServers(client, nested) {
		f.readServerMap(origin, nested)
	}
	for member := range f.Tree.Members() {
		if holder := serversBelow(member); holder != nil && member != declared && !hasAllOf(f.Servers.All(), holder) {
			f.missServers(holder)
		}
	}
	switch isBare := declared == nil && f.Servers == nil && HoldsServers(f.Tree); {
	case isBare && client.Syntax&schema.BareMap != 0 && f.Scope != schema.User:
		f.readServerMap(origin, f.Tree)
	case isBare && (row.Required || client.Personal):
		f.missServers(f.Tree)
	case declared != nil && !declared.Is(schema.Object) && client.Server.BadType == schema.LosesFile:
		f.refuse(declared.KeySpan, row.Name+" is "+declared.Describe())
	}
}

// isNestedServers recognises the members among a client's servers that are none themselves.
func isNestedServers(client *schema.Client, member *doc.Node) bool {
	if client.Syntax&schema.NestedServers == 0 || !member.Is(schema.Object) {
		return false
	}
	isServer := member.Get("type") != nil || member.Get("enabled").Is(schema.Boolean)
	return !isServer && (member.Key == "servers" || member.Key == "timeout")
}

// serversBelow finds the servers that a member holds under some client's key, also as mcp.servers. It may return nil.
func serversBelow(member *doc.Node) *doc.Node {
	for _, holder := range [...]*doc.Node{member, member.Get("servers"), member.Get(schema.ServersKey)} {
		if HoldsServers(holder) && IsServerWrapper(member) {
			return holder
		}
	}
	return nil
}

// hasAllOf reports whether each entry of the holder has a namesake among the servers, so that it is only a copy.
func hasAllOf(servers []*Server, holder *doc.Node) bool {
	names := map[string]bool{}
	for _, server := range servers {
		names[server.Name] = true
	}
	return !slices.ContainsFunc(holder.Children, func(entry *doc.Node) bool { return !names[entry.Key] })
}

// UnreadServers finds the servers of a file that its client never reads, unless the right file has them too.
func UnreadServers(stray *File, fsys source.FS) *doc.Node {
	holder := StrayServers(stray.Tree)
	if holder == stray.Tree && !strings.Contains(filepath.Base(stray.Path), "mcp") {
		holder = nil
	}
	for member := range stray.Tree.Members() {
		holder = cmp.Or(holder, serversBelow(member))
	}
	right := stray.Entry
	right.Path, right.Stray = stray.Belongs, 0
	if holder == nil || hasAllOf(Load(fsys, right).Servers.All(), holder) {
		return nil
	}
	return holder
}

// judgeByShape judges an entry for a client that tells its transport also by the keys that it has.
func (s *Server) judgeByShape(client *schema.Client) {
	node := s.Node
	isExcused := client.Entries&schema.EnabledExcusesEntry != 0 && node.Get("enabled").Is(schema.Boolean)
	if isExcused && node.Get("type") == nil && !IsServerEntry(node) {
		s.Skipped, s.Partial = s.File.problem(TurnedOff, node, schema.LosesSilently, onlyAdjusts), true
		return
	}
	s.Transport = s.transportByShape(client)
	if adjusted := s.adjustedTransport(client); adjusted != "" {
		s.Transport, s.Partial = adjusted, true
	}
	s.Problems = slices.DeleteFunc(s.validate(client.Server.Form(string(s.Transport))), func(problem *Problem) bool {
		isMissing := problem.Code == MissingKey && problem.Node == node
		return isMissing && (s.Partial || s.Field(problem.Field.Name) != nil) || client.Unverified && !isMissing
	})
	for _, problem := range s.Problems {
		if key := problem.Node.Key; problem.Code == UnknownKey && refusesKey(client, key) &&
			problem.Node.Parent == node {
			problem.Code, problem.Lost = RefusedKey, client.Server.BadType
			problem.Why = fmt.Sprintf("%s is not allowed in a server of type %q", doc.Quote(key), s.Transport)
		}
		if problem.Lost == schema.LosesEntry || problem.Lost == schema.LosesFile && isExcused {
			problem.Lost = schema.LosesServer
		}
	}
	s.Skipped = firstLosing(s.Problems, schema.LosesServer)
	if s.Skipped == nil && client.NameCharacters != "" && !ascii.IsName(s.Name, client.NameCharacters) {
		why := fmt.Sprintf("its name may have only letters, digits and %s", client.NameCharacters)
		s.Skipped = s.File.problem(BadServerName, node, schema.LosesServer, why)
	}
}

const onlyAdjusts = "it only adjusts a server of another file"

// adjustedTransport is the transport that has all the keys of a project's entry without a command or a URL, or "".
func (s *Server) adjustedTransport(client *schema.Client) schema.Transport {
	// A client that excuses entries judges each file before it merges them.
	mergesFirst := client.Entries&(schema.MergesEntries|schema.EnabledExcusesEntry) == schema.MergesEntries
	if !mergesFirst || s.Scope == schema.User || !s.Node.Is(schema.Object) ||
		s.Node.Get("command") != nil || ServerAddress(s.Node) != nil {
		return ""
	}
	for _, transport := range [...]schema.Transport{schema.Stdio, schema.HTTP} {
		isUnknown := func(member *doc.Node) bool { return client.Server.Child(member.Key, string(transport)) == nil }
		if !slices.ContainsFunc(s.Node.Children, isUnknown) {
			return transport
		}
	}
	return ""
}

func refusesKey(client *schema.Client, key string) bool {
	return client.Entries&schema.RefusesMixedKeys != 0 &&
		slices.ContainsFunc(client.Server.Variants,
			func(form schema.Variant) bool { return schema.Find(form.Fields, key) != nil })
}

func (s *Server) transportByShape(client *schema.Client) schema.Transport {
	var named schema.Transport
	if row, kind := client.Field("type", ""), s.Node.Get("type").Str(); row != nil &&
		slices.Contains(row.Values, kind) {
		named = schema.AnyTransportOf(kind)
	}
	prefersURL := client.Entries&schema.PrefersURL != 0
	switch address := ServerAddress(s.Node); {
	case named != "" && !prefersURL:
		return named
	case address == nil, s.Node.Get("command") != nil && (!prefersURL || schema.CommonKey(address.Key) != "url"):
		return schema.Stdio
	case named == schema.SSE && s.Node.Get("httpUrl") == nil:
		return named
	}
	return schema.HTTP
}

// entryTable describes an entry as far as it is written: until its transport shows, any key may be meant.
func entryTable(client *schema.Client, node *doc.Node) *schema.Field {
	if isNestedServers(client, node) {
		return &client.File.Fields[0]
	}
	table := client.Server.Form(string((&Server{Node: node}).transportByShape(client)))
	if kind := schema.Find(table.Fields, "type"); kind != nil && IsServerEntry(node) {
		kind.Values = slices.DeleteFunc(slices.Clone(kind.Values), func(name string) bool {
			return (schema.AnyTransportOf(name) == schema.Stdio) != (node.Get("command") != nil)
		})
	} else if node.Get("type") == nil && !IsServerEntry(node) {
		table.Fields = slices.Concat(table.Fields, client.Server.Variants[1].Fields)
	}
	return table
}

// Dialect is another client that would take an entry as it is, which its own does not; or nil. It is the first that
// expands the entry's variables too, if there is one.
func (s *Server) Dialect() (first *schema.Client) {
	for _, client := range schema.Clients {
		if len(s.Problems) == 0 || client.Personal || client.Unverified {
			continue
		}
		file := *s.File
		if file.Client = client; client == &schema.ClaudeCode {
			file.Client = nil
		}
		other := Server{Name: "server", File: &file, Node: s.Node, Scope: s.Scope}
		if other.judge(); other.Skipped != nil || len(other.Problems) > 0 {
			continue
		}
		isText := func(use variable.Reference) bool { return !use.IsExpandedBy(client.Variables) }
		if !slices.ContainsFunc(variable.Scan(strings.Join(doc.Texts(other.Texts()), " ")), isText) {
			return client
		}
		first = cmp.Or(first, client)
	}
	return first
}

// ServerFiles are the files in which another client than Claude Code finds servers, strongest first.
func (p *Project) ServerFiles(client *schema.Client) (files []*File) {
	for _, folder := range p.ServerFolders() {
		for _, name := range client.Files {
			if file := folder.serverFile(filepath.Join(folder.Dir, name), client); file != nil {
				files = append(files, file)
			}
		}
	}
	for file := range p.User.All(discover.ClientServers) {
		if file.Client == client {
			files = append(files, file)
		}
	}
	return files
}

func (f *Folder) serverFile(path string, client *schema.Client) *File {
	for file := range f.All(discover.MCP | discover.ClientServers) {
		switch {
		case file.Path != path || file.Stray != 0:
		case file.Client == client:
			return file
		case file.Source != nil:
			return ReadAs(file, client)
		}
	}
	return nil
}

// ServersOf is Servers for any client.
func (p *Project) ServersOf(client *schema.Client) (servers []SessionServer) {
	if client == &schema.ClaudeCode {
		return p.Servers()
	}
	all := serversIn(slices.Values(p.ServerFiles(client)))
	// Where entries merge, the strongest that has a switch decides for all of its name.
	switches, byName := map[string]*Server{}, map[string]*Server{}
	for _, server := range all {
		hasSwitch := cmp.Or(server.Field("enabled"), server.Field("disabled")) != nil
		if hasSwitch && client.Entries&schema.MergesEntries != 0 && switches[server.Name] == nil {
			switches[server.Name] = server
		}
	}
	for _, server := range all {
		s, decider := SessionServer{Server: server, Winner: byName[server.Name]}, cmp.Or(switches[server.Name], server)
		switch lost := cmp.Or(server.Skipped, server.File.Dropped); {
		case s.Winner != nil:
			s.State, s.Why = ServerShadowed, "a stronger "+s.Winner.Scope.String()+" entry has the same name"
		case decider.IsOff() && server.File.Dropped == nil:
			s.State, byName[server.Name] = ServerDisabled, server
			s.Why = "its " + decider.Scope.String() + " entry switches it off"
		case lost != nil:
			s.State, s.Why = ServerSkipped, lost.String()
		case server.Partial:
			s.State, s.Why = ServerSkipped, onlyAdjusts
		default:
			byName[server.Name] = server
		}
		servers = append(servers, s)
	}
	return servers
}
