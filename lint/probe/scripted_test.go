package probe_test

import (
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"mcplint/lint/probe"
	"mcplint/lint/probe/probetest"
)

const (
	discover   = "server/discover"
	initialize = "initialize"
	listTools  = "tools/list"
)

type step = probetest.Step

func scripted(revision, method string, s step) probetest.Script {
	return probetest.Script{Revision: revision, Steps: map[string]step{method: s}}
}

func paged(revision, key string, value any) probetest.Script {
	return scripted(revision, listTools, step{Result: object{key: value}})
}

func withSecond(revision, key string, value any) probetest.Script {
	return probetest.Script{Revision: revision, Second: object{key: value}}
}

func withParameters(revision string, properties object) probetest.Script {
	return withSecond(revision, "inputSchema", object{"type": "object", "properties": properties})
}

func header(kind, name any) object { return object{"type": kind, "x-mcp-header": name} }

func scriptedEntry(t *testing.T, transport string, script probetest.Script) object {
	if transport == "stdio" {
		return fakeEntry(t, encode(script))
	}
	server := httptest.NewServer(probetest.Handler(script))
	t.Cleanup(server.Close)
	return object{"type": transport, "url": server.URL + remotePaths[transport]}
}

// Each row has the tools that Claude Code 2.1.358 gets from the same server; with "failed" it does not connect.
func TestAgreesWithClaudeCode(t *testing.T) {
	t.Parallel()
	const (
		old, newest, both = probetest.Old, probetest.New, probetest.Both
		all, lost, bad    = "first second", "error server-list-fails", "error tool-schema-invalid"
	)
	for _, test := range []struct {
		name, transports      string
		script                probetest.Script
		tools, findings, says string
	}{
		{"late discover", "stdio http",
			scripted(newest, discover+"#1", step{Delay: 5500 * time.Millisecond}), all, "", ""},
		{"discover refused once", "stdio http",
			scripted(newest, discover+"#1", step{Error: probetest.Unsupported("2026-07-28")}), all, "", ""},
		{"discover fails once", "stdio http", scripted(newest, discover+"#1", step{Error: probetest.Failure(-32603)}),
			"failed", "error server-reply-invalid", "-32022"},
		{"later revision", "stdio http", scripted(old, discover, step{Error: probetest.Unsupported("2027-01-01")}),
			"failed", "error server-protocol-version", "2027"},
		{"older revision", "stdio",
			scripted(old, discover, step{Error: probetest.Unsupported("2025-11-25")}), all, "", ""},
		{"bad discover", "stdio http", scripted(newest, discover, step{Result: object{"instructions": nil}}),
			"failed", "error server-reply-invalid", "instructions must be a string"},
		{"bad discover, good initialize", "http",
			scripted(both, discover, step{Result: object{"instructions": nil}}), all, "", ""},
		{"bad experimental", "http", scripted(old, initialize, step{Result: object{"capabilities": object{"experimental": object{"a": true}}}}), "failed", "error server-reply-invalid", "experimental.a"},

		{"one 503", "http", scripted(old, initialize+"#1", step{Status: 503}), all, "", ""},
		{"one 503 on the stream", "http sse", scripted(old, "GET#1", step{Status: 503}), all, "", ""},
		{"one 429", "http", scripted(old, initialize+"#1", step{Status: 429}),
			"failed", "error server-unreachable", "429"},
		{"one hang-up", "http", scripted(old, initialize+"#1", step{HangUp: true}), all, "", ""},
		{"one 502 on the list", "http", scripted(old, listTools+"#1", step{Status: 502}), all, "", ""},
		{"one error on the list", "stdio http sse",
			scripted(old, listTools+"#1", step{Error: probetest.Failure(-32603)}), all, "", ""},
		{"one refusal of the list", "stdio",
			scripted(old, listTools+"#1", step{Error: probetest.Failure(-32602)}), "", lost, ""},
		{"list forbidden", "http", scripted(old, listTools, step{Status: 403}), "", lost, "403"},
		{"session lost", "http", scripted(old, listTools+"#1", step{Status: 404}), all, "", ""},
		{"resumed list", "http", scripted(old, listTools, step{Resumed: true}), all, "", ""},
		{"resumed discover", "http", scripted(newest, discover, step{Resumed: true}), all, "", ""},
		{"roots through the GET", "http sse", scripted(old, listTools, step{AsksRoots: true}), all, "", ""},
		{"reply through the GET", "http", scripted(old, listTools, step{ThroughGET: true}), all, "", ""},
		{"CR", "http sse", probetest.Script{LineEnd: "\r"}, all, "", ""},

		{"number as cursor", "stdio", paged(old, "nextCursor", 2), "", lost, "nextCursor must be a string"},
		{"empty cursor, old", "stdio", paged(old, "nextCursor", ""), all, "", ""},
		{"empty cursor, new", "stdio", paged(newest, "nextCursor", ""), all + " later", "", ""},
		{"cacheScope, old", "http", paged(old, "cacheScope", "global"), all, "", ""},
		{"cacheScope, new", "http", paged(newest, "cacheScope", "global"), "", lost, `"public" or "private"`},
		{"ttlMs", "http", paged(newest, "ttlMs", 1.5), "", lost, "a whole number"},
		{"null _meta", "http", paged(old, "_meta", nil), "", lost, "_meta"},

		{"icon as string", "http", withSecond(old, "icons", []any{"a.png"}), "first", "error tool-field-invalid",
			"icons[0] must be an object"},
		{"icon sizes", "http", withSecond(newest, "icons", []any{object{"src": "a", "sizes": "48x48"}}),
			"first", "error tool-field-invalid", "icons[0].sizes"},
		{"icon with null", "http", withSecond(old, "icons", []any{object{"src": "a", "theme": nil}}), all,
			"warning tool-field-invalid", "before 2.1.349"},
		{"execution, old", "http", withSecond(old, "execution", object{"taskSupport": "x"}),
			"first", "error tool-field-invalid", "taskSupport"},
		{"execution, new", "http", withSecond(newest, "execution", object{"taskSupport": "x"}), all, "", ""},

		{"header", "http", withParameters(newest,
			object{"a": object{"properties": object{"b": header("integer", "B")}}}), all, "", ""},
		{"header name", "http", withParameters(newest, object{"a": header("string", "A b")}), "first", bad,
			"name of an HTTP header"},
		{"header type", "http", withParameters(newest, object{"a": header("number", "A")}), "first", bad, `"integer"`},
		{"header twice", "http", withParameters(newest, object{"a": header("string", "A"), "b": header("string", "a")}),
			"first", bad, "the same header"},
		{"header in items", "http", withParameters(newest, object{"a": object{"items": header("string", "A")}}),
			"first", bad, "properties alone"},
		{"header without HTTP", "stdio", withParameters(newest, object{"a": header("string", "")}), all, "", ""},
		{"header, old", "http", withParameters(old, object{"a": header("string", "")}), all, "", ""},
	} {
		for transport := range strings.FieldsSeq(test.transports) {
			t.Run(transport+" "+test.name, func(t *testing.T) {
				t.Parallel()
				result := setup{entry: scriptedEntry(t, transport, test.script)}.probe(t)
				if test.tools == "failed" {
					result.expect(t, probe.Failed, test.findings, test.says)
					return
				}
				result.expect(t, probe.Connected, test.findings, test.says)
				var names []string
				for _, tool := range result.Offered {
					names = append(names, tool.Get("name").Str())
				}
				if got := strings.Join(names, " "); got != test.tools {
					t.Errorf("got the tools %q, want %q", got, test.tools)
				}
			})
		}
	}
}
