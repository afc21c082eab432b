package claude

import (
	"slices"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

// The keys of settings that approve and reject the servers of .mcp.json.
const (
	ApprovedServersKey = "enabledMcpjsonServers"
	RejectedServersKey = "disabledMcpjsonServers"
	approveAllKey      = "enableAllProjectMcpServers"
)

// serverPolicy is all that settings and ~/.claude.json say about which servers may start.
type serverPolicy struct {
	approved, rejected, disabled map[string]bool
	approveAll                   *doc.Node
	allowed, denied              []*doc.Node
	hasAllowList                 bool
	managedOnly, pluginsOnly     bool
}

func (p *Project) serverPolicy() *serverPolicy {
	policy := &serverPolicy{approved: map[string]bool{}, rejected: map[string]bool{}, disabled: map[string]bool{}}
	for file := range p.Managed.All(discover.MCP) {
		policy.managedOnly = policy.managedOnly || file.Stray == 0
	}
	state := p.stateEntry()
	addNames(policy.disabled, state.Get("disabledMcpServers"))
	managedListOnly := false
	for _, file := range p.SettingsFiles() {
		settings := file.Tree
		if file.Scope == schema.Managed {
			managedListOnly = managedListOnly || settings.Get("allowManagedMcpServersOnly").IsTrue()
			strict := settings.Get("strictPluginOnlyCustomization")
			policy.pluginsOnly = policy.pluginsOnly || strict.IsTrue() ||
				slices.ContainsFunc(strict.Items(), func(item *doc.Node) bool { return item.Str() == "mcp" })
		}
		if allowed := settings.Get("allowedMcpServers"); allowed.Is(schema.Array) || allowed != nil && file.Scope == schema.Managed {
			if file.Scope == schema.Managed || !managedListOnly {
				policy.hasAllowList, policy.allowed = true, append(policy.allowed, allowed.Items()...)
			}
		}
		policy.denied = append(policy.denied, settings.Get("deniedMcpServers").Items()...)
		if !p.distrusts(file, state) {
			policy.addApprovals(settings)
		}
		addNames(policy.rejected, settings.Get(RejectedServersKey))
	}
	policy.addApprovals(state)
	addNames(policy.rejected, state.Get(RejectedServersKey))
	return policy
}

// distrusts reports whether a file's approvals wait for the user to trust the folder. Only ~/.claude.json can tell.
func (p *Project) distrusts(file *File, state *doc.Node) bool {
	return file.Scope == schema.Project && p.Target().Has(schema.ServerApprovalNeedsTrust) && state.Get("hasTrustDialogAccepted").IsFalse()
}

func (policy *serverPolicy) addApprovals(settings *doc.Node) {
	addNames(policy.approved, settings.Get(ApprovedServersKey))
	if policy.approveAll == nil {
		policy.approveAll = settings.Get(approveAllKey)
	}
}

func addNames(set map[string]bool, list *doc.Node) {
	for _, name := range list.Strings() {
		set[name.Text] = true
	}
}

// judge gives the state of a server that no other shadows.
func (policy *serverPolicy) judge(s *Server) (ServerState, string) {
	switch {
	case s.Skipped != 0:
		return ServerSkipped, s.Skipped.String()
	case s.File.Dropped != "":
		return ServerSkipped, "its file is dropped: " + s.File.Dropped
	case s.Scope == schema.Project && policy.rejected[s.Name]:
		return ServerRejected, RejectedServersKey + " names it"
	case policy.managedOnly && s.Scope != schema.Managed:
		return ServerBlocked, "managed-mcp.json shuts out every other source"
	case policy.pluginsOnly && s.Scope&(schema.Managed|schema.Plugin) == 0:
		return ServerBlocked, "strictPluginOnlyCustomization admits only the servers of plugins"
	case slices.ContainsFunc(policy.denied, s.matches):
		return ServerBlocked, "deniedMcpServers matches it"
	case policy.hasAllowList && !policy.allows(s):
		return ServerBlocked, "allowedMcpServers does not admit it"
	case policy.disabled[s.FullName()]:
		return ServerDisabled, "disabledMcpServers in ~/.claude.json names it"
	case s.Scope != schema.Project:
		return ServerActive, ""
	case policy.approved[s.Name]:
		return ServerActive, ApprovedServersKey + " names it"
	case policy.approveAll.IsTrue():
		return ServerActive, approveAllKey + " is on"
	}
	return ServerPending, "no setting approves it; /mcp does"
}

// allows applies the allow list. Once that has an entry with a command, or with a URL, a name no longer admits a server of that sort.
func (policy *serverPolicy) allows(s *Server) bool {
	key := "serverUrl"
	if s.Transport == schema.Stdio {
		key = "serverCommand"
	}
	exact := slices.ContainsFunc(policy.allowed, func(entry *doc.Node) bool { return entry.Get(key) != nil })
	return slices.ContainsFunc(policy.allowed, func(entry *doc.Node) bool { return (!exact || entry.Get(key) != nil) && s.matches(entry) })
}

// matches reports whether an entry of allowedMcpServers or deniedMcpServers means this server.
func (s *Server) matches(entry *doc.Node) bool {
	if command := entry.Get("serverCommand"); command != nil {
		return s.Transport == schema.Stdio && slices.EqualFunc(command.Items(), s.Words(), func(a, b *doc.Node) bool {
			return variable.Defaults(a.Text) == variable.Defaults(b.Text)
		})
	}
	if pattern := entry.Get("serverUrl"); pattern != nil {
		return s.Transport != schema.Stdio && matchesURL(variable.Defaults(pattern.Str()), variable.Defaults(s.Endpoint()))
	}
	return entry.Get("serverName").Str() == s.FullName()
}

// matchesURL compares the origin in any case, and the path only if the pattern has one. A "*" stays within its part.
func matchesURL(pattern, url string) bool {
	wantOrigin, wantPath, hasPath := cutOrigin(pattern)
	origin, path, _ := cutOrigin(url)
	return matchesStars(wantOrigin, origin) && (!hasPath || matchesStars(wantPath, path))
}

func cutOrigin(url string) (origin, path string, hasPath bool) {
	scheme, rest, found := strings.Cut(url, "://")
	if !found {
		return url, "", false
	}
	host, path, hasPath := strings.Cut(rest, "/")
	return strings.ToLower(scheme + "://" + strings.TrimSuffix(host, ".")), path, hasPath
}

func matchesStars(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	text, found := strings.CutPrefix(text, parts[0])
	if !found || len(parts) == 1 {
		return found && text == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, text, found = strings.Cut(text, part); !found {
			return false
		}
	}
	return strings.HasSuffix(text, parts[len(parts)-1])
}
