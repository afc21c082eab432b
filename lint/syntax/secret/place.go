package secret

import (
	"strings"

	"mcplint/lint/source"
)

// Place is a part of a configuration where people keep credentials, under any name and in any shape.
type Place uint8

// The places.
const (
	Elsewhere Place = iota
	Variable        // a value of env
	Header
	Argument
	Address
	// public holds a server's own descriptions, in which "headers" is the name of a tool's parameter.
	public
)

// below returns the place of the values under a key. The keys include those of other clients and common misspellings.
func (p Place) below(key string) Place {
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

const (
	// programKey may hold a list of a program and its arguments, as some clients require.
	programKey = "command"
	// defaultKey holds the value of an input or an option until the user gives one.
	defaultKey = "default"
	// anyKey stands for all that are no Place by their name.
	anyKey = "*"
)

// privateKeyBelow returns the key that holds a private value only below this one, such as a server's command, or "".
func privateKeyBelow(key string) string {
	switch strings.ToLower(strings.ReplaceAll(key, "_", "")) {
	case "mcpservers", "servers", "mcp", "lspservers":
		return programKey
	case "inputs", "userconfig":
		return defaultKey
	}
	return ""
}

func (p Place) hides() bool { return p != Elsewhere && p != public }

// Value masks a value by its shape and its place. The name is the variable's, the header's or the flag before it.
func Value(place Place, name, text string) string { return hide(text, FindIn(place, name, text)) }

// FindIn returns the parts of a value that Value hides.
func FindIn(place Place, name, text string) []source.Span {
	found := checkPlace(place, name, text)
	return source.Union(found.certain, found.private, (&scanner{text: text}).scanValueOf(name))
}
