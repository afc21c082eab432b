package explain

import (
	"maps"
	"slices"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// clientView lists what another client loads.
type clientView struct {
	ID      string  `json:"id"`
	Name    string  `json:"name"`
	Servers []*item `json:"servers"`
	Skills  []*item `json:"skills"`
}

// difference is a server that differs between clients, or that some of them lack.
type difference struct {
	Server string `json:"server"`
	// Groups lists the clients that have it. Those of one group start the same command, or contact the same URL.
	Groups  [][]string `json:"groups"`
	Without []string   `json:"without"`
}

// clients are those of the project and of the user.
func (s lister) clients() []*schema.Client {
	return sliceutil.Filter(schema.OtherClients(), func(client *schema.Client) bool {
		return s.project.Own.Uses(client) || s.project.User != nil && s.project.User.Uses(client)
	})
}

func (s lister) clientViews() (views []clientView) {
	for _, client := range s.clients() {
		view := clientView{ID: client.ID, Name: client.Name, Servers: s.serversOf(client)}
		for _, skill := range s.project.SkillsOf(client) {
			entry := s.item(skill.File, source.Span{}, skill.File.Name, stateLoaded, "")
			if skill.Lost != nil {
				entry = s.item(skill.File, skill.Lost.Span, skill.File.Name, stateDropped, skill.Lost.String())
			}
			view.Skills = append(view.Skills, entry)
		}
		views = append(views, view)
	}
	return views
}

func (s lister) serversOf(client *schema.Client) []*item {
	return s.servers(s.project.ServersOf(client), s.project.ServerFiles(client))
}

func (s lister) differences() (differences []difference) {
	clients := slices.Insert(s.clients(), 0, &schema.ClaudeCode)
	endpoints := map[string][]string{} // by name, one for each client
	for i, client := range clients {
		for _, server := range s.project.ServersOf(client) {
			if !server.State.Starts() || server.Plugin != "" {
				continue
			}
			if endpoints[server.Name] == nil {
				endpoints[server.Name] = make([]string, len(clients))
			}
			endpoints[server.Name][i] = comparableEndpoint(server.Server)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(endpoints)) {
		found, kinds := difference{Server: secret.Mask(name)}, []string{}
		for i, endpoint := range endpoints[name] {
			switch at := slices.Index(kinds, endpoint); {
			case endpoint == "":
				found.Without = append(found.Without, clients[i].Name)
			case at < 0:
				kinds = append(kinds, endpoint)
				found.Groups = append(found.Groups, []string{clients[i].Name})
			default:
				found.Groups[at] = append(found.Groups[at], clients[i].Name)
			}
		}
		if len(found.Groups) > 1 || found.Without != nil {
			differences = append(differences, found)
		}
	}
	return differences
}

// comparableEndpoint returns a server's command or URL with variables normalised, so that clients can be compared.
func comparableEndpoint(server *claude.Server) string {
	launch := server.Launch(func(name string) (string, bool) {
		if name == schema.WorkspaceVariable || name == schema.ProjectDirVariable {
			return ".", true
		}
		return "<" + strings.Replace(name, schema.HomeVariable, "HOME", 1) + ">", true
	})
	words := append([]string{launch.URL, launch.Command}, launch.Args...)
	return strings.ReplaceAll(strings.Join(words, "\n"), "\n./", "\n")
}
