package probe

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// valueLimit bounds the number of JSON values in one message, since a parsed value takes far more memory than its text.
const valueLimit = 500_000

// message is a frame that holds JSON.
type message struct {
	text string
	root *doc.Node
}

// parseMessage leaves root nil unless the text is strict JSON. It checks the first character, so that a flood of plain
// text stays cheap.
func parseMessage(text string) message {
	m := message{text: text}
	if strings.Count(text, ",") > valueLimit {
		return m
	}
	if start := strings.TrimSpace(text); anyof.Prefix(start, "{", "[") || start == "null" {
		if parsed := doc.ParseJSON(text); len(parsed.Faults) == 0 {
			m.root = parsed.Root
		}
	}
	return m
}

// id is the same for a number and for that number echoed as a string. It is "" if absent or null.
func (m message) id() string {
	if id := m.root.Get("id"); id.Is(schema.String | schema.Number) {
		return id.Text
	}
	return ""
}

func (m message) isJSONRPC() bool { return m.root.Get("jsonrpc").Str() == "2.0" }

// method is set in the server's own requests and notifications.
func (m message) method() string { return m.root.Get("method").Str() }

func (m message) isReply() bool { return cmp.Or(m.root.Get("result"), m.root.Get("error")) != nil }

// isEmptyReply recognises what servers wrongly send in answer to a notification: null, {} or an envelope without an id.
func (m message) isEmptyReply() bool {
	isEmptyObject := m.root.Is(schema.Object) && len(m.root.Children) == 0
	isBareEnvelope := m.id() == "" && m.method() == "" && m.root.Get("jsonrpc") != nil
	return m.root.Is(schema.Null) || isEmptyObject || isBareEnvelope
}

// whyInvalid says why Claude Code would discard a reply, or returns "".
func (m message) whyInvalid() string {
	if !m.isJSONRPC() {
		return `its reply lacks "jsonrpc": "2.0"`
	}
	for member := range m.root.Members() {
		if !slices.Contains([]string{"jsonrpc", "id", "result", "error"}, member.Key) {
			return "its reply has the unknown key " + doc.Quote(member.Key)
		}
	}
	return ""
}

// rpcError is an error reply.
type rpcError struct {
	code    int
	message string
	data    *doc.Node
}

// JSON-RPC error codes.
const (
	invalidRequest     = -32600
	methodNotFound     = -32601
	invalidParams      = -32602
	requestTimedOut    = -32001
	unsupportedVersion = -32022
)

// newRPCError reads the "error" of a reply, and returns nil if that is malformed.
func newRPCError(failure *doc.Node) *rpcError {
	code, coded := failure.Get("code").Number()
	if !coded {
		return nil
	}
	return &rpcError{int(code), failure.Get("message").Str(), failure.Get("data")}
}

func (e *rpcError) Error() string { return "the error " + strconv.Itoa(e.code) }

// rpcErrorIn returns the JSON-RPC error within err, also one in the body of an HTTP error, or nil.
func rpcErrorIn(err error) *rpcError {
	if status, ok := errors.AsType[*statusError](err); ok {
		return status.rpcErr
	}
	refusal, _ := errors.AsType[*rpcError](err)
	return refusal
}

// supportedVersions returns the versions that an "unsupported version" error lists. It accepts nil.
func (e *rpcError) supportedVersions() []string {
	if e == nil || e.code != unsupportedVersion {
		return nil
	}
	return doc.Texts(e.data.Get("supported").Strings())
}

// result unpacks a reply.
func (m message) result() (*doc.Node, error) {
	result, failure := m.root.Get("result"), m.root.Get("error")
	switch refusal := newRPCError(failure); {
	case result != nil && failure != nil:
		return nil, replyError(`it has both "result" and "error"`)
	case refusal != nil:
		return nil, refusal
	case failure != nil:
		return nil, replyError(`its "error" is not an object with a numeric code`)
	case !result.Is(schema.Object):
		return nil, replyError(`its "result" is not an object`)
	}
	return result, nil
}

// replyError is an answer that arrived, but is not what the protocol asks for.
type replyError string

func (e replyError) Error() string { return string(e) }
