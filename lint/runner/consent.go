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

// Consent lists all that a run would start or contact, for the user to agree to. Variables stay as they are
// written, so that it shows which of them go where. Nothing is cut short, and no code is masked.
type Consent struct {
	Lines []string
	// code has the words of all that runs, and codeStart is where those of the current item begin.
	code      []string
	codeStart int
}

// Item begins a server or a hook, which is declared at that place.
func (c *Consent) Item(name, place string) {
	c.Lines = append(c.Lines, fmt.Sprintf("%s (%s)", word(name), place))
	c.codeStart = len(c.code)
}

// Program adds a program with its arguments.
func (c *Consent) Program(words []string) {
	shown := secret.CommandLine(words)
	for i := range shown {
		shown[i] = word(shown[i])
	}
	c.code = append(c.code, words...)
	c.detail("runs", strings.Join(shown, " "))
}

// Shell adds a line that a shell runs. The purpose may be "".
func (c *Consent) Shell(line, purpose string) {
	c.code = append(c.code, line)
	c.detail("runs", word(secret.Code(line))+" in a shell"+purpose)
}

// Address adds the URL that an item contacts, if it has one.
func (c *Consent) Address(url *doc.Node) {
	if url != nil {
		c.detail("contacts", word(secret.Scalar(url)))
	}
}

// Uses adds a folder, a file or a variable of the user's that a key of an item names, if it has that key.
func (c *Consent) Uses(key string, name *doc.Node) {
	if name != nil {
		c.detail("uses", word(secret.Mask(name.Text))+" ("+key+")")
	}
}

// Headers adds the headers that an item sends.
func (c *Consent) Headers(headers *doc.Node) {
	for header := range headers.Members() {
		c.detail("sends", word(header.Key)+": "+word(secret.Scalar(header)))
	}
}

// Variables adds an item's own variables. Its code must come first, since a variable that it runs is code too.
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
	c.detail("with", word(name)+"="+word(secret.CodeVariable(name, value, c.code[c.codeStart:])))
}

func (c *Consent) detail(verb, text string) {
	c.Lines = append(c.Lines, fmt.Sprintf("  %-8s %s", verb, text))
}

// word quotes a text whose bounds or content would not be plain otherwise.
func word(text string) string {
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
