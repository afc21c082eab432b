package secret

import (
	"strings"

	"mcplint/lint/source"
)

// Context is a part of a configuration in which people keep credentials, under any name and in any shape.
type Context uint8

// The places.
const (
	Elsewhere Context = iota
	Variable          // a value of env
	Header
	Argument
	Address
	// public holds a server's own descriptions, in which "headers" is the name of a tool's parameter.
	public
)

// below is the place of what stands under a key. The keys include other clients' and the usual slips.
func (p Context) below(key string) Context {
	if p != Elsewhere {
		return p
	}
	switch strings.ToLower(strings.ReplaceAll(key, "_", "")) {
	case "env", "envs", "envvars", "environment", "environmentvariables", "pluginconfigs":
		return Variable
	case "headers", "header", "httpheaders":
		return Header
	case "args", "arg", "argv", "arguments":
		return Argument
	case "url", "uri", "serverurl", "httpurl", "endpoint":
		return Address
	case "tools", "prompts":
		return public
	}
	return Elsewhere
}

// programKey may hold a list of a program and its arguments, as some clients want it.
const programKey = "command"

func (p Context) hides() bool { return p != Elsewhere && p != public }

// Value masks a value by its shape and its place. The name is the variable's, the header's or the flag before it.
func Value(place Context, name, text string) string { return hide(text, FindIn(place, name, text)) }

// FindIn returns the parts of a value that Value hides.
func FindIn(place Context, name, text string) []source.Span {
	found := judge(place, name, text)
	return source.Union(found.certain, found.private, (&scanner{text: text}).scanUnder(name))
}
