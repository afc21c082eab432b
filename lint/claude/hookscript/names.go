package hookscript

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/claude/answer"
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

func pathText(path string) *value {
	if path == "" || path == "." {
		return unknown
	}
	return text(path, place{})
}

func directoryOf(path string) string {
	if strings.Contains(path, answer.Unknown) {
		return answer.Unknown
	}
	return filepath.Dir(path)
}

// commonModule gives CommonJS's "module" or "exports".
func (m *machine) commonModule(top *scope, name string) *value {
	module, exports := m.newObject(place{}), m.newObject(place{})
	module.object.members = []member{{key: "exports", cell: &cell{value: exports, made: m.clock}}}
	module.object.open.value = yes
	top.declare("module").value, top.declare("exports").value = module, exports
	return top.find(name).value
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
		if m.steps += len(s.members) / 4; slices.ContainsFunc(s.members, isTwin) {
			return !anyof.Substring(m.unit.text, name+" =", name+"=", "as "+name, "function "+name)
		}
	}
	return false
}

// isPlainModule reports whether a module of a runtime does nothing with the standard streams or the exit status
// but what callLibrary knows.
func isPlainModule(name string) bool {
	const names = " __future__ argparse base64 collections copy csv dataclasses datetime enum fcntl fnmatch " +
		"functools glob hashlib io itertools json logging math os pathlib platform random re select shlex shutil " +
		"signal socket sqlite3 string subprocess sys tempfile textwrap time typing urllib uuid " +
		"bun child_process crypto fs fs/promises http https module path process readline stream/consumers url util "
	return name != "" && strings.Contains(names, " "+name+" ")
}

func moduleName(name string) string {
	name = strings.TrimSuffix(strings.TrimPrefix(name, "node:"), "/promises")
	if name == "bun" {
		return "Bun"
	}
	return name
}

// libraryMember gives one name to what the runtimes have under several.
func (m *machine) libraryMember(owner *value, key string, at place) *value {
	isRuntime := slices.Contains([]string{"sys", "os", "process", "Bun", "Deno"}, owner.text)
	isStream := slices.Contains([]string{"stdin", "stdout", "stderr"}, owner.text)
	switch {
	case key == "default", owner.text == "fs" && key == "promises",
		isStream && slices.Contains([]string{"buffer", "fd", "readable"}, key):
		return owner
	case isRuntime && slices.Contains([]string{"stdin", "stdout", "stderr", "env", "argv"}, key):
		return library(key)
	case isRuntime && key == "environ":
		return library("env")
	case owner.text == "stdin" && key == "isTTY":
		return no
	case owner.text == "env" && (key != "get" || m.unit.language == javascript):
		return m.environmentVariable(key, at)
	case owner.text == "argv":
		return m.argv(key, at)
	case owner.text == "require" && key == "main" && !m.unit.isImported:
		return m.name(&code.Node{Kind: code.Name, Text: "module"})
	case owner.text == "import.meta" && key == "main":
		return truthOf(!m.unit.isImported).value()
	case owner.text == "import.meta" && key == "url":
		return pathText(m.unit.path())
	case owner.text == "import.meta" && strings.HasPrefix(key, "dir"):
		return pathText(directoryOf(m.unit.path()))
	}
	return library(owner.text + "." + key)
}

func (m *machine) environmentVariable(name string, at place) *value {
	// Whether the shell has exported a variable of its own is not followed.
	if c := m.environment.lookup(name); c != nil && c.value != nil {
		return c.value
	}
	return m.variable(name, at)
}

func (m *machine) argv(key string, at place) *value {
	index, err := strconv.Atoi(key)
	if m.unit.language == javascript && m.unit.path() != "" {
		index-- // the runtime comes first
	}
	if err != nil || index < 1 {
		return unknown
	}
	return m.argument(index, "argv["+key+"]", at)
}
