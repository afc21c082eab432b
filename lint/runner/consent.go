package runner

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/secret"
)

// Consent lists everything that a run would start or contact, for the user to confirm. Variables are not expanded, so
// the user sees which go where. Nothing is shortened, and code is never masked.
type Consent struct {
	Lines []string
	// code holds the words of every command so far. Those of the current item begin at codeStart.
	code      []string
	codeStart int
}

// Item starts the entry of a server or a hook. place says where it is declared.
func (c *Consent) Item(name, place string) {
	c.Lines = append(c.Lines, fmt.Sprintf("%s (%s)", quoteIfNeeded(name), place))
	c.codeStart = len(c.code)
}

// Program adds a program with its arguments.
func (c *Consent) Program(words []string) {
	shown := secret.CommandLine(words)
	for i := range shown {
		shown[i] = quoteIfNeeded(shown[i])
	}
	c.code = append(c.code, words...)
	c.detail("runs", strings.Join(shown, " "))
}

// Shell adds a line that a shell runs. The purpose may be "".
func (c *Consent) Shell(line, purpose string) {
	c.code = append(c.code, line)
	c.detail("runs", quoteIfNeeded(secret.Code(line))+" in a shell"+purpose)
}

// Address adds the URL that an item contacts, if it has one.
func (c *Consent) Address(url *doc.Node) {
	if url != nil {
		c.detail("contacts", quoteIfNeeded(secret.Scalar(url)))
	}
}

// Uses adds the folder, file or variable that an item names under key. It does nothing for nil.
func (c *Consent) Uses(key string, name *doc.Node) {
	if name != nil {
		c.detail("uses", quoteIfNeeded(secret.Mask(name.Text))+" ("+key+")")
	}
}

// Headers adds the headers that an item sends.
func (c *Consent) Headers(headers *doc.Node) {
	for header := range headers.Members() {
		c.detail("sends", quoteIfNeeded(header.Key)+": "+quoteIfNeeded(secret.Scalar(header)))
	}
}

// Variables adds an item's own variables. Add its command first: a variable that the command runs is shown as code.
func (c *Consent) Variables(env *doc.Node) {
	for variable := range env.Members() {
		c.variable(variable.Key, variable.Text)
	}
}

// SharedVariables ends the list with what the project's settings give to all items.
func (c *Consent) SharedVariables(env map[string]string) {
	if len(env) == 0 || len(c.Lines) == 0 {
		return
	}
	c.Lines = append(c.Lines, "all of them (the project's settings)")
	c.codeStart = 0
	for _, name := range slices.Sorted(maps.Keys(env)) {
		c.variable(name, env[name])
	}
}

func (c *Consent) variable(name, value string) {
	c.detail("with", quoteIfNeeded(name)+"="+quoteIfNeeded(secret.CodeVariable(name, value, c.code[c.codeStart:])))
}

func (c *Consent) detail(verb, text string) {
	c.Lines = append(c.Lines, fmt.Sprintf("  %-8s %s", verb, text))
}

// quoteIfNeeded quotes a text if it is empty or has spaces, quotes or unprintable characters.
func quoteIfNeeded(text string) string {
	isSpeltOut := func(r rune) bool { return r == '`' || !strconv.IsPrint(r) }
	needsQuotes := func(r rune) bool { return r == ' ' || r == '"' || isSpeltOut(r) }
	switch {
	case text != "" && !strings.ContainsFunc(text, needsQuotes):
		return text
	case strings.Contains(text, `"`) && !strings.ContainsFunc(text, isSpeltOut):
		return "`" + text + "`" // a shell's line reads better without a backslash before each quote
	}
	return strconv.Quote(text)
}
