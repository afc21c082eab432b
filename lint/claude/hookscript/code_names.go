package hookscript

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/code"
	"mcplint/lint/syntax/near"
)

// name reads a variable of Python or JavaScript.
func (m *machine) name(node *code.Node) *value {
	if c := m.scope.lookup(node.Text); c != nil {
		if c.value == nil {
			return unknown
		}
		return c.value
	}
	top := m.scope
	for top.parent != nil {
		top = top.parent
	}
	if top.open.value != nil && node.Text != "print" { // after a star import
		return foreign
	}
	m.checkDefined(node)
	switch path := m.unit.path(); node.Text {
	case "__name__":
		if m.unit.isImported {
			return text("module", place{})
		}
		return text("__main__", place{})
	case "__file__", "__filename":
		return pathText(path)
	case "__dirname":
		return pathText(directoryOf(path))
	case "module", "exports":
		return m.commonModule(top, node.Text)
	case "this", "super":
		return foreign
	}
	return library(node.Text)
}

// checkDefined finds the names that no variable has, and that are none of the runtime's for certain.
func (m *machine) checkDefined(node *code.Node) {
	name, at := node.Text, m.at(node)
	var undefined []string
	switch {
	case m.unit.isModule && slices.Contains([]string{"require", "__dirname", "__filename", "module"}, name):
		// A test with typeof is how code allows for both.
		if !strings.Contains(m.unit.text, "typeof "+name) {
			m.note(m.crashHere(), at, fmt.Sprintf("uses %q, which an ES module does not have", name))
		}
		return
	case m.unit.language == python:
		undefined = []string{"true", "false", "null", "json", "sys", "os", "re", "subprocess", "Path"}
	case m.unit.path() != "": // code after -e has the modules at hand
		undefined = []string{"True", "False", "None", "fs", "path", "execSync", "readFileSync"}
	}
	if (slices.Contains(undefined, name) || m.isMisspelt(name)) && !strings.Contains(m.unit.text, "global "+name) {
		m.note(m.crashHere(), at, "uses "+strconv.Quote(name)+", which is not defined")
	}
}

// crashHere tells a failure on every run from one on some path.
func (m *machine) crashHere() NoteKind {
	if m.branched > m.exits.made || len(m.tries) > 0 {
		return LateCrash
	}
	return Crash
}

// isMisspelt reports whether a name of several words is a variable's in another case, and is itself never set.
func (m *machine) isMisspelt(name string) bool {
	isCamel := ascii.IsLower(name[0]) && strings.ToLower(name) != name
	if !isCamel && !strings.Contains(strings.Trim(name, "_"), "_") {
		return false
	}
	isTwin := func(other member) bool { return other.key[0] != '_' && near.Same(other.key, name) }
	for s := m.scope; s != nil; s = s.parent {
		m.steps += len(s.members) / 4
		if slices.ContainsFunc(s.members, isTwin) {
			return !anyof.Substring(m.unit.text, name+" =", name+"=", "as "+name, "function "+name)
		}
	}
	return false
}

// checkRedeclared finds a second "const" or "let" of one name in a block, for which the whole file is refused.
func (m *machine) checkRedeclared(declaration *code.Node, earlier []*code.Node) {
	name := declaration.Kids[0]
	// The members of a class and the names of an export are declarations too, but have no keyword.
	declares := func(node *code.Node) bool {
		return node.Kind == code.Declare && node.Kids[0].Kind == code.Name && node.Kids[0].Text == name.Text &&
			anyof.Suffix(m.unit.text[:node.Span().Start], "const ", "let ")
	}
	m.steps += len(earlier) / 4
	if declares(declaration) && slices.ContainsFunc(earlier, declares) {
		kind := Crash
		if m.unit.isImported {
			kind = LateCrash
		}
		m.note(kind, m.at(name), "has a syntax error: "+strconv.Quote(name.Text)+" is declared twice")
	}
}
