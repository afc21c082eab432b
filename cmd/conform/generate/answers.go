package generate

import (
	"maps"
	"math/rand/v2"
	"time"

	"mcplint/cmd/conform/input"
	"mcplint/lint/probe/probetest"
	"mcplint/schema"
)

// serverAnswers are running servers with one or two oddities each, which probe must judge as Claude Code does.
func serverAnswers(r *rand.Rand) []input.Input {
	return repeat(400, func() input.Input {
		transport := pick(r, schema.Stdio, schema.HTTP, schema.HTTP, schema.HTTP, schema.SSE)
		script := probetest.Script{
			Revision: pick(r, probetest.Old, probetest.New, probetest.Both), Steps: map[string]probetest.Step{},
		}
		oddities := []func(*rand.Rand, *probetest.Script){oddPage, oddTool, oddHeader, oddHandshake, passingError}
		switch transport {
		case schema.HTTP:
			oddities = append(oddities, outage, oddStream)
		case schema.SSE:
			script.Revision, script.LineEnd = probetest.Old, pick(r, "\n", "\r\n", "\r")
		}
		for range usually(r, 1, 2) {
			pick(r, oddities...)(r, &script)
		}
		return scriptedServer(transport, script)
	})
}

func scriptedServer(transport schema.Transport, script probetest.Script) input.Input {
	in := input.New("%s server %s", transport, input.JSON(script))
	entry := object{"command": input.Player, "args": list{input.PlayCommand, input.JSON(script)}}
	if transport != schema.Stdio {
		entry = object{"type": transport,
			"url": "http://" + input.StandIn + "/scripted/" + id + "/" + string(transport)}
		in = in.File("project/"+id+probetest.ScriptSuffix, script)
	}
	return in.File(serversPath, object{schema.ServersKey: object{id: entry}}).With(input.Share, input.SharesServers).
		With(input.Needs, input.ServerConnects.Fact(id), input.ServerOffers.Fact(id, "first"),
			input.ServerOffers.Fact(id, "second")).
		With(input.Asks, input.ServerOffers.Fact(id, "later"))
}

// member picks a key, and one of its values.
func member(r *rand.Rand, choices ...list) object {
	choice := pick(r, choices...)
	return object{choice[0].(string): pick(r, choice[1:]...)}
}

func oddPage(r *rand.Rand, script *probetest.Script) {
	script.Steps["tools/list"] = probetest.Step{Result: member(r,
		list{"nextCursor", 2, "", "next", nil, false},
		list{"cacheScope", "global", "public", nil},
		list{"ttlMs", -1, 1.5, "5", 60000},
		list{"resultType", "complete", "done", nil},
		list{"_meta", object{}, nil, list{}},
		list{"total", 2},
	)}
}

func icons() list {
	return list{
		"icons", list{}, list{"a.png"}, "a.png", list{object{}}, list{object{"src": "a.png"}},
		list{object{"src": "a.png", "sizes": "48x48"}},
		list{object{"src": "a.png", "sizes": list{"48x48"}, "theme": "dark"}},
		list{object{"src": "a.png", "theme": "blue"}}, list{object{"src": "a.png", "mimeType": nil}},
	}
}

func oddTool(r *rand.Rand, script *probetest.Script) {
	script.Second = member(r, icons(), icons(),
		list{"title", "Second", nil, 1},
		list{"execution", object{"taskSupport": "optional"}, object{"taskSupport": true}, "tasks"},
		list{"annotations", object{"readOnlyHint": true}, object{"readOnlyHint": "true"}, object{"title": nil}},
		list{"outputSchema", object{"type": "array"}, object{"$schema": 1}, true, nil},
		list{"inputSchema", object{}, nil, object{"type": "object", "properties": object{"a": object{"type": "str"}}}},
	)
}

func oddHeader(r *rand.Rand, script *probetest.Script) {
	parameter := func() object {
		marked := object{
			"type":         usually[any](r, "string", "integer", "boolean", "number", "object", list{"string", "null"}),
			"x-mcp-header": usually[any](r, pick(r, "Region", "Zone", "Team"), "region", "", "A b", "Région", 1),
		}
		return usually(r, marked, object{"type": "object", "properties": object{"inner": marked}},
			object{"type": "array", "items": marked}, object{"anyOf": list{marked}})
	}
	properties := object{"a": parameter()}
	maps.Copy(properties, usually(r, nil, object{"b": parameter()}))
	script.Second = object{"inputSchema": object{"type": "object", "properties": properties}}
}

func oddHandshake(r *rand.Rand, script *probetest.Script) {
	capabilities, info := object{"tools": object{}}, object{"name": "scripted", "version": "1"}
	maps.Copy(capabilities, member(r,
		list{"tools", object{"listChanged": true}, object{"listChanged": nil}, true},
		list{"experimental", object{"a": object{}}, object{"a": true}, nil},
		list{"extensions", object{}, object{"a": 1}}, list{"tasks", object{}, true}, list{"own", 1},
	))
	maps.Copy(info, member(r, icons(), list{"title", "Scripted", nil}, list{"websiteUrl", 1}, list{"version", 1}))
	result := member(r, list{"capabilities", capabilities}, list{"serverInfo", info},
		list{"instructions", "Be brief.", nil})
	script.Steps[pick(r, "server/discover", "initialize")] = probetest.Step{Result: result}
}

func passingError(r *rand.Rand, script *probetest.Script) {
	failure := probetest.Step{Error: probetest.Failure(pick(r, -32603, -32602, -32601, -32000, 1))}
	switch method := pick(r, "server/discover#1", "initialize#1", "tools/list#1"); {
	case method != "server/discover#1":
		script.Steps[method] = failure
	default:
		refusal := probetest.Unsupported(pick(r, schema.InitializeProtocol, schema.DiscoverProtocol, "2030-01-01"))
		script.Steps[method] = pick(r, failure, probetest.Step{Error: refusal}, probetest.Step{Delay: 7 * time.Second})
	}
}

func outage(r *rand.Rand, script *probetest.Script) {
	method := pick(r, "server/discover", "initialize", "notifications/initialized", "tools/list", "GET")
	step := usually(r, probetest.Step{Status: pick(r, 400, 404, 429, 500, 501, 502, 503, 504)},
		probetest.Step{HangUp: true})
	script.Steps[method+"#1"] = step
}

func oddStream(r *rand.Rand, script *probetest.Script) {
	script.LineEnd = pick(r, "\n", "\r\n", "\r")
	step := probetest.Step{Resumed: true}
	// Only the older revisions have a GET that stays open.
	if script.Revision == probetest.Old {
		step = pick(r, step, probetest.Step{AsksRoots: true}, probetest.Step{ThroughGET: true})
	}
	script.Steps["tools/list"] = step
}
