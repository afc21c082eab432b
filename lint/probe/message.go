package probe

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

const (
	// valueLimit bounds the values of one message, each of which costs far more memory than its text.
	valueLimit = 500_000
)

// message is a frame that holds JSON.
type message struct {
	text string
	root *doc.Node
}

// parseMessage leaves root nil for a text that is not strict JSON. A first look keeps a flood of plain text cheap.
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

// isEmptyReply reports whether the message is what a server writes when it has to answer nothing.
func (m message) isEmptyReply() bool {
	isEmptyObject := m.root.Is(schema.Object) && len(m.root.Children) == 0
	isBareEnvelope := m.id() == "" && m.method() == "" && m.root.Get("jsonrpc") != nil
	return m.root.Is(schema.Null) || isEmptyObject || isBareEnvelope
}

// unreadable says why Claude takes a reply for no message at all, or is "".
func (m message) unreadable() string {
	if !m.isJSONRPC() {
		return `its reply lacks "jsonrpc": "2.0"`
	}
	for member := range m.root.Members() {
		if member.Key != "jsonrpc" && member.Key != "id" && member.Key != "result" && member.Key != "error" {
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

// The codes of errors.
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

// refusalIn finds the error reply behind a failure, also where it came with an HTTP error status; or nil.
func refusalIn(err error) *rpcError {
	if status, ok := errors.AsType[*statusError](err); ok {
		return status.refusal
	}
	refusal, _ := errors.AsType[*rpcError](err)
	return refusal
}

// supportedVersions are those that a server names as it refuses another. It accepts nil.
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
