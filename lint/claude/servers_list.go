package claude

import (
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/variable"
	"mcplint/lint/syntax/wildcard"
	"mcplint/schema"
)

// serverList is allowedMcpServers or deniedMcpServers, joined across the settings files.
type serverList struct {
	names, commands map[string]bool
	urls            []string
}

func (l *serverList) add(entries []*doc.Node) {
	for _, entry := range entries {
		if l.names == nil {
			l.names, l.commands = map[string]bool{}, map[string]bool{}
		}
		switch command, url := entry.Get("serverCommand"), entry.Get("serverUrl"); {
		case command != nil:
			l.commands[commandKey(command.Items())] = true
		case url != nil:
			l.urls = append(l.urls, variable.Defaults(url.Str()))
		default:
			l.names[entry.Get("serverName").Str()] = true
		}
	}
}

func commandKey(words []*doc.Node) string {
	var key strings.Builder
	for _, word := range words {
		key.WriteString(variable.Defaults(word.Text) + "\x00")
	}
	return key.String()
}

// admits applies an allow list. Once that has a command, or a URL, a name no longer admits a server of that sort.
func (l *serverList) admits(s *Server) bool {
	if s.Transport == schema.Stdio && len(l.commands) > 0 || s.Transport != schema.Stdio && len(l.urls) > 0 {
		return l.hasEndpoint(s)
	}
	return l.names[s.FullName()]
}

func (l *serverList) hasEndpoint(s *Server) bool {
	if s.Transport == schema.Stdio {
		return len(l.commands) > 0 && l.commands[commandKey(s.Words())]
	}
	url := variable.Defaults(s.Endpoint())
	return slices.ContainsFunc(l.urls, func(pattern string) bool { return matchesURL(pattern, url) })
}

// matchesURL compares the origin in any case, and the path only if the pattern has one. A "*" stays within its part.
func matchesURL(pattern, url string) bool {
	wantOrigin, wantPath, hasPath := cutOrigin(pattern)
	origin, path, _ := cutOrigin(url)
	return wildcard.Match(wantOrigin, "*", origin) && (!hasPath || wildcard.Match(wantPath, "*", path))
}

func cutOrigin(url string) (origin, path string, hasPath bool) {
	scheme, rest, found := strings.Cut(url, "://")
	if !found {
		return url, "", false
	}
	host, path, hasPath := strings.Cut(rest, "/")
	return strings.ToLower(scheme + "://" + strings.TrimSuffix(host, ".")), path, hasPath
}
