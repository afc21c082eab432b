package generate

import (
	"math/rand/v2"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

const serversPath = "project/" + schema.ServersFileName

// needServer has the server listed, and never started.
func needServer(in input.Input, name string) input.Input {
	return in.With(input.Dormant, name).With(input.Needs, input.ServerLoads.Fact(name))
}

func servers(r *rand.Rand) (inputs []input.Input) {
	homes := []func(input.Input, any) input.Input{
		serverInProject, serverInProject, serverOfUser, serverInPlugin, serverInManifest,
	}
	for _, m := range mutations(r, &schema.Server, nothingClosed) {
		inputs = append(inputs, pick(r, homes...)(m.start("server"), m.document))
	}
	address := "http://" + input.StandIn + "/"
	kinds := []string{"http", "sse", "ws", "streamable-http", "HTTP", "streamableHttp", "https", "remote", "websocket",
		"sse-ide", "stdio"}
	for _, kind := range kinds {
		inputs = append(inputs, pick(r, homes...)(input.New("server of type %s with a url", kind),
			object{"type": kind, "url": address}))
	}
	for _, entry := range (list{object{"url": address},
		object{"serverUrl": address}, object{}, "true", list{"true"}, nil,
		object{"command": "true", "cwd": "."}}) {
		inputs = append(inputs, pick(r, homes...)(input.New("server %s", input.JSON(entry)), entry))
	}
	names := []string{"workspace", "Workspace", "claude-in-chrome", "computer-use", "Claude Preview", "Claude_Browser",
		"remote-devices", "hearthbot", "a.b c"}
	for _, name := range names {
		inputs = append(inputs, serverNamed(name))
	}
	return inputs
}

func serverNamed(name string) input.Input {
	in := input.New("server named %q", name).
		File(serversPath, object{schema.ServersKey: object{name: object{"command": "true"}}})
	return needServer(in, name).With(input.Share, input.SharesStart)
}

// withNeighbour puts the entry, named first, beside a valid server named second.
func withNeighbour(entry any, first, second string) object {
	return object{schema.ServersKey: object{first: entry, second: object{"command": "true"}}}
}

func serverInProject(in input.Input, entry any) input.Input {
	return needServer(needServer(in, id), id+"b").File(serversPath, withNeighbour(entry, id, id+"b")).
		With(input.Share, input.SharesStart)
}

func serverOfUser(in input.Input, entry any) input.Input {
	in = in.With(input.About, "of the user")
	return needServer(needServer(in, id), id+"b").File("home/.claude.json", withNeighbour(entry, id, id+"b")).
		With(input.Share, input.SharesStart)
}

func needPluginServers(in input.Input) input.Input {
	return needServer(needServer(in, "plugin:"+id+":a"), "plugin:"+id+":b")
}

func serverInPlugin(in input.Input, entry any) input.Input {
	in = needPluginServers(in.With(input.About, "in a plugin"))
	return inPlugin(in, object{"name": id}).File(pluginDir+schema.ServersFileName, withNeighbour(entry, "a", "b"))
}

func serverInManifest(in input.Input, entry any) input.Input {
	return inPlugin(needPluginServers(in.With(input.About, "in a manifest")),
		input.Merge(withNeighbour(entry, "a", "b"), object{"name": id}))
}

func tool(name string) object { return object{"name": name, "inputSchema": object{"type": "object"}} }

// withLiveServer adds a server that the stand-in plays, with that answer.
func withLiveServer(in input.Input, name string, answer object) input.Input {
	entry := object{"type": "http", "url": "http://" + input.StandIn + "/mcp/" + name, "alwaysLoad": true}
	return in.File(serversPath, object{schema.ServersKey: object{name: entry}}).
		File("project/"+name+".mcp-tools.json", answer)
}
