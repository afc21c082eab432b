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

// readVariable reads a variable of Python or JavaScript.
func (in *interpreter) readVariable(node *code.Node) *value {
	if c := in.scope.lookup(node.Text); c != nil {
		if c.value == nil {
			return unknown
		}
		return c.value
	}
	top := in.scope
	for top.parent != nil {
		top = top.parent
	}
	if top.open.value != nil && node.Text != "print" { // after a star import
		return opaque
	}
	in.checkDefined(node)
	switch path := in.unit.path(); node.Text {
	case "__name__":
		if in.unit.isImported {
			return in.newText("module", place{})
		}
		return in.newText("__main__", place{})
	case "__file__", "__filename":
		return in.pathText(path)
	case "__dirname":
		return in.pathText(directoryOf(path))
	case "module", "exports":
		return in.commonJSModule(top, node.Text)
	case "this", "super":
		return opaque
	}
	return in.newLibrary(node.Text)
}

// checkDefined notes an undeclared name that is certainly not built in.
func (in *interpreter) checkDefined(node *code.Node) {
	name, at := node.Text, in.placeOfCode(node)
	var undefined []string
	switch {
	case in.unit.isModule && slices.Contains([]string{"require", "__dirname", "__filename", "module"}, name):
		// Code that supports both module systems tests with typeof.
		if !strings.Contains(in.unit.text, "typeof "+name) {
			in.note(in.crashKind(), at, fmt.Sprintf("uses %q, which an ES module does not have", name))
		}
		return
	case in.unit.language == python:
		undefined = []string{"true", "false", "null", "json", "sys", "os", "re", "subprocess", "Path"}
	case in.unit.path() != "": // node -e preloads these modules
		undefined = []string{"True", "False", "None", "fs", "path", "execSync", "readFileSync"}
	}
	if (slices.Contains(undefined, name) || in.isMisspelt(name)) && !strings.Contains(in.unit.text, "global "+name) {
		in.note(in.crashKind(), at, "uses "+strconv.Quote(name)+", which is not defined")
	}
}

// crashKind returns Crash if every run reaches the current code and fails there, and else LateCrash.
func (in *interpreter) crashKind() NoteKind {
	if in.branchedAt > in.exits.createdAt || len(in.tries) > 0 {
		return LateCrash
	}
	return Crash
}

// isMisspelt reports whether a name of several words is never set, and differs from a variable only in case or "_".
func (in *interpreter) isMisspelt(name string) bool {
	isCamel := ascii.IsLower(name[0]) && strings.ToLower(name) != name
	if !isCamel && !strings.Contains(strings.Trim(name, "_"), "_") {
		return false
	}
	isSimilar := func(other member) bool { return other.key[0] != '_' && near.Same(other.key, name) }
	for s := in.scope; s != nil; s = s.parent {
		in.steps += len(s.members) / 4
		if slices.ContainsFunc(s.members, isSimilar) {
			return !anyof.Substring(in.unit.text, name+" =", name+"=", "as "+name, "function "+name)
		}
	}
	return false
}

// checkRedeclared notes a second "const" or "let" of one name in a block, which is a syntax error for the whole file.
func (in *interpreter) checkRedeclared(declaration *code.Node, earlier []*code.Node) {
	name := declaration.Children[0]
	// The members of a class and the names of an export are declarations too, but have no keyword.
	declares := func(node *code.Node) bool {
		return node.Kind == code.Declare && node.Children[0].Kind == code.Name && node.Children[0].Text == name.Text &&
			anyof.Suffix(in.unit.text[:node.Span().Start], "const ", "let ")
	}
	in.steps += len(earlier) / 4
	if declares(declaration) && slices.ContainsFunc(earlier, declares) {
		kind := Crash
		if in.unit.isImported {
			kind = LateCrash
		}
		in.note(kind, in.placeOfCode(name), "has a syntax error: "+strconv.Quote(name.Text)+" is declared twice")
	}
}
