// Package live holds the records of the faults that only a running server shows.
// Package probe reports them from the server itself, and package machine from Claude Desktop's logs.
package live

import "mcplint/lint"

// Subject has no checks, because a plain lint starts nothing.
var Subject = lint.Subject{
	Title: "Running servers (probe and doctor)",
	Rules: []*lint.Rule{
		StartFailed, Unreachable, NeedsSignIn, HeadersHelperFails, Exits, NoAnswer, ReplyInvalid, ProtocolVersion,
		StdoutNoise, AnswersNotification, IgnoresUnknownMethod, NoToolsCapability, NoTools, ListFails,
	},
}

// DesktopFailure is the effect of every fault that keeps a server of Claude Desktop's from connecting.
const DesktopFailure = "Claude Desktop shows the server as disconnected"

// StartFailed is a program that cannot be started.
var StartFailed = &lint.Rule{
	Name:     "server-start-failed",
	Severity: lint.Error,
	Summary:  "a server's program cannot be started",
	Effect:   "the server fails, and none of its tools is available",
	Detail: "The program is missing, is not executable, or names an interpreter that is missing. No shell reads " +
		"`command`. `probe` also reports an entry that Claude skips under this rule; a plain lint says what is " +
		"wrong with it.",
	Evidence: lint.Observed + "; reported for Claude Desktop",
}

// Unreachable is a remote server that cannot be reached.
var Unreachable = &lint.Rule{
	Name:     "server-unreachable",
	Severity: lint.Error,
	Summary:  "a remote server refuses the connection or the request",
	Effect:   "the server fails, and none of its tools is available",
	Detail: "It covers faults of the network and of TLS, an HTTP error status, and a refused `Authorization` header. " +
		"A status of 404 or 405 usually means a wrong path, or a wrong choice between `http` and `sse`.",
	Evidence: lint.Observed,
}

// NeedsSignIn is a remote server that asks who is calling.
var NeedsSignIn = &lint.Rule{
	Name:     "server-needs-sign-in",
	Severity: lint.Info,
	Summary:  "a remote server needs a sign-in",
	Effect:   "Claude Code has its tools once you sign in with /mcp; mcplint does not use that sign-in",
	Detail: "The server answers 401 or 403, and the entry sends no `Authorization` header. Its tools cannot be " +
		"checked. It is a warning if the entry sends a key in another header, or has a variable that is not set.",
	Evidence: lint.Observed,
}

// HeadersHelperFails is a headersHelper that gives no headers.
var HeadersHelperFails = &lint.Rule{
	Name:     "server-headers-helper-fails",
	Severity: lint.Warning,
	Summary:  "a server's headersHelper fails or prints no headers",
	Effect:   "Claude Code connects without those headers",
	Detail:   "The command has 10 seconds to print a JSON object of strings and to exit with status 0.",
	Evidence: lint.Observed + "; the time limit is documented",
}

// Exits is a server that ends by itself.
var Exits = &lint.Rule{
	Name:     "server-exits",
	Severity: lint.Error,
	Summary:  "a server exits or hangs up by itself",
	Effect:   `Claude Code tries twice, then reports "Connection closed"`,
	Detail: "The cause is on the server's stderr. The message quotes it, and gives the remedy for a known one such " +
		"as a missing module. For an exit with 0 it names the usual cause for that kind of program.",
	Evidence: lint.Observed + "; reported for Claude Desktop",
}

// NoAnswer is a server whose reply to initialize never arrives.
var NoAnswer = &lint.Rule{
	Name:     "server-no-answer",
	Severity: lint.Error,
	Summary:  "no reply to initialize arrives in a form that Claude reads",
	Effect:   "Claude Code waits for MCP_TIMEOUT, 30 s by default, then fails the server",
	Detail: "A message is one line of JSON with `\"jsonrpc\": \"2.0\"`, ended by a newline and flushed. " +
		"Pretty-printed JSON, `Content-Length` framing, a list of messages and a reply with further keys all count " +
		"as silence. `probe` then closes the server's input, and so tells a reply that was never flushed.",
	Evidence: lint.Observed + "; reported for Claude Desktop",
}

// ReplyInvalid is a reply to initialize that Claude refuses.
var ReplyInvalid = &lint.Rule{
	Name:     "server-reply-invalid",
	Severity: lint.Error,
	Summary:  "the reply to initialize is an error or is malformed",
	Effect:   "Claude Code fails the server at once",
	Detail: "The result needs `protocolVersion`, `capabilities` whose values are objects, and `serverInfo` with " +
		"`name` and `version`. No field may be `null`, and `error` may not stand beside `result`.",
	Evidence: lint.Observed,
}

// ProtocolVersion is a revision of the protocol that Claude does not speak.
var ProtocolVersion = &lint.Rule{
	Name:     "server-protocol-version",
	Severity: lint.Error,
	Summary:  "the reply to initialize names an unknown protocol version",
	Effect:   "Claude Code fails the server at once",
	Detail: "An older revision is fine. `2026-07-28` is agreed through `server/discover`, and is refused in a " +
		"reply to `initialize`.",
	Evidence: lint.Observed,
}

// StdoutNoise is text where only messages belong.
var StdoutNoise = &lint.Rule{
	Name:     "server-stdout-noise",
	Severity: lint.Warning,
	Summary:  "a server prints other text than JSON-RPC on stdout",
	Effect:   "Claude Code skips such lines, but Claude Desktop shows an error for each; log to stderr",
	Detail: "It is an error where text without a newline spoils a reply that Claude needs, and for 2.1.105 to " +
		"2.1.109, which disconnect. Any amount of stderr is fine.",
	Evidence: lint.Observed + "; in the changelog; reported for Claude Desktop",
}

// AnswersNotification is a reply to a message that takes none.
var AnswersNotification = &lint.Rule{
	Name:     "server-answers-notification",
	Severity: lint.Warning,
	Summary:  "a server replies to a notification",
	Effect: "Claude Code carries on, but Claude Desktop logs a validation error and may close; send nothing for a " +
		"message without an id",
	Detail:   "The usual forms are a bare `null` and an error with `\"id\": null`.",
	Evidence: lint.Observed + "; reported for Claude Desktop",
}

// IgnoresUnknownMethod is silence where an error is due.
var IgnoresUnknownMethod = &lint.Rule{
	Name:     "server-ignores-unknown-method",
	Severity: lint.Warning,
	Summary:  "a server does not answer server/discover",
	Effect:   "each start is about 2.5 s slower; answer an unknown method with the error -32601",
	Detail: "Since 2.1.274 Claude Code sends `server/discover` before `initialize`. A late answer from a server " +
		"that is slow to start is fine. It is `info` for a server that exits instead, which Claude Code starts a " +
		"second time.",
	Evidence: "observed on 2.1.300 and 2.1.358",
}

// NoToolsCapability is a server whose tools Claude never asks for.
var NoToolsCapability = &lint.Rule{
	Name:     "server-no-tools-capability",
	Severity: lint.Error,
	Summary:  "a server has tools but does not declare them",
	Effect:   "Claude Code shows the server as connected, and never asks for its tools",
	Detail:   "The reply to `initialize` needs `\"capabilities\": {\"tools\": {}}`.",
	Evidence: lint.Observed,
}

// NoTools is a server with nothing to offer.
var NoTools = &lint.Rule{
	Name:     "server-no-tools",
	Severity: lint.Warning,
	Summary:  "a server offers no tools, prompts or resources",
	Effect:   "Claude Code shows the server as connected, with nothing to use",
	Detail:   "A server that declares prompts or resources needs no tools.",
	Evidence: lint.Observed,
}

// ListFails is a declared list that cannot be had.
var ListFails = &lint.Rule{
	Name:     "server-list-fails",
	Severity: lint.Warning,
	Summary:  "a server declares a capability, but its list request fails",
	Effect:   `Claude Code logs "Failed to fetch" and goes on without that list`,
	Detail: "It is an error for `tools/list`, and for silence, which keeps the server pending. Claude Code reads " +
		"at most 20 pages of a list. It does not send `resources/templates/list` at start-up, so there silence is " +
		"a warning and \"method not found\" is `info`.",
	Evidence: lint.Observed,
}
