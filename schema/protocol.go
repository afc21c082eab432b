package schema

import (
	"slices"
	"time"
)

// The revisions of the protocol that Claude Code offers.
const (
	// DiscoverProtocol is offered in server/discover. It has no initialize request.
	DiscoverProtocol = "2026-07-28"
	// InitializeProtocol is offered in initialize.
	InitializeProtocol = "2025-11-25"
)

// AcceptedProtocols are the revisions that a reply to initialize may name.
var AcceptedProtocols = []string{InitializeProtocol, "2025-06-18", "2025-03-26", "2024-11-05", "2024-10-07"}

// How long Claude waits for a server.
const (
	// DiscoverTimeout is the wait for a local server's answer to server/discover.
	DiscoverTimeout = 3 * time.Second
	// RemoteDiscoverTimeout is that wait over HTTP.
	RemoteDiscoverTimeout = 5 * time.Second
	// ListTimeout is the wait for a list.
	ListTimeout = 30 * time.Second
	// HeadersHelperTimeout is the wait for a server's headersHelper.
	HeadersHelperTimeout = 10 * time.Second
	// ResumeDelay is the wait before a broken stream is resumed, unless the stream names another.
	ResumeDelay = time.Second
)

// The pauses after which Claude Code tries again, when a failure may pass.
var (
	ConnectRetries = []time.Duration{500 * time.Millisecond, 1500 * time.Millisecond}
	ListRetries    = []time.Duration{250 * time.Millisecond, 500 * time.Millisecond, time.Second}
)

// ProxyVariables name the proxy for every remote server, whatever its scheme. The first that is set wins.
var ProxyVariables = []string{"https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"}

// ToolFields are the members of a tool in a server's list in a revision, short of the input's schema.
// An optional one may also be null.
func ToolFields(protocol string) []Field {
	if protocol == DiscoverProtocol {
		return append(slices.Clip(toolFields), Field{Name: "inputSchema", Fields: dialectField})
	}
	return append(slices.Clip(toolFields), Field{Name: "execution", Type: Object, Fields: []Field{
		{Name: "taskSupport", Type: String, Values: []string{"required", "optional", "forbidden"}},
	}})
}

var dialectField = []Field{{Name: "$schema", Type: String}}

var toolFields = []Field{
	{Name: "name", Type: String, Required: true},
	{Name: "title", Type: String},
	{Name: "description", Type: String},
	{Name: "outputSchema", Type: Object, Fields: dialectField},
	{Name: "icons", Type: Array, Item: &icon},
	{Name: "_meta", Type: Object},
	{Name: "annotations", Type: Object, Fields: []Field{
		{Name: "title", Type: String},
		{Name: "readOnlyHint", Type: Boolean},
		{Name: "destructiveHint", Type: Boolean},
		{Name: "idempotentHint", Type: Boolean},
		{Name: "openWorldHint", Type: Boolean},
	}},
}

var icon = Field{Type: Object, Fields: []Field{
	{Name: "src", Type: String, Required: true},
	{Name: "mimeType", Type: String},
	{Name: "sizes", Type: Array, Item: &Field{Type: String}},
	{Name: "theme", Type: String, Values: []string{"light", "dark"}},
}}

// PageFields are the members of one page of a list, beside its items, in a revision.
func PageFields(protocol string) []Field {
	fields := []Field{{Name: "nextCursor", Type: String | Null}, {Name: "_meta", Type: Object}}
	if protocol != DiscoverProtocol {
		return fields
	}
	return append(fields,
		Field{Name: "resultType", Type: String, Values: []string{"complete"}},
		Field{Name: "cacheScope", Type: String, Values: []string{"public", "private"}},
		Field{Name: "ttlMs", Type: Number, Range: &Range{Integer: true}},
	)
}

// DiscoverFields are the members of a reply to server/discover. None may be null.
var DiscoverFields = []Field{
	{Name: "supportedVersions", Type: Array, Required: true, Item: &Field{Type: String}},
	{Name: "capabilities", Type: Object, Required: true, Fields: capabilities[1:]},
	{Name: "instructions", Type: String},
	{Name: "_meta", Type: Object},
}

// InitializeFields are the members of a reply to initialize. None may be null.
var InitializeFields = []Field{
	{Name: "protocolVersion", Type: String, Required: true},
	{Name: "instructions", Type: String},
	{Name: "serverInfo", Type: Object, Required: true, Fields: []Field{
		{Name: "name", Type: String, Required: true},
		{Name: "version", Type: String, Required: true},
		{Name: "title", Type: String},
		{Name: "description", Type: String},
		{Name: "websiteUrl", Type: String},
		{Name: "icons", Type: Array, Item: &icon},
	}},
	{Name: "capabilities", Type: Object, Required: true, Fields: capabilities[:]},
	{Name: "_meta", Type: Object},
}

// capabilities are those of the older revisions. The newest has all but the first.
var capabilities = [...]Field{
	{Name: "tasks", Type: Object, Fields: []Field{
		{Name: "list", Type: Object},
		{Name: "cancel", Type: Object},
		{Name: "requests", Type: Object},
	}},
	{Name: "tools", Type: Object, Fields: listCapability},
	{Name: "prompts", Type: Object, Fields: listCapability},
	{Name: "resources", Type: Object, Fields: []Field{
		{Name: "listChanged", Type: Boolean},
		{Name: "subscribe", Type: Boolean},
	}},
	{Name: "logging", Type: Object},
	{Name: "completions", Type: Object},
	{Name: "experimental", Type: Object, Item: &Field{Type: Object}},
	{Name: "extensions", Type: Object, Item: &Field{Type: Object}},
}

var listCapability = []Field{{Name: "listChanged", Type: Boolean}}
