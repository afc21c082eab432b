package hookscript

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/code"
	"mcplint/schema"
)

// load gives a module: one of the runtime's, a file beside the script, or one that is out of sight.
func (m *machine) load(name string) *value {
	if root, _, _ := strings.Cut(strings.TrimPrefix(name, "node:"), "."); isPlainModule(root) {
		return library(moduleName(name))
	}
	for _, path := range m.moduleFiles(name) {
		if module, known := m.modules[path]; known {
			return module
		}
		if file := m.file(path); file != nil && m.calls < maxCalls && m.steps < maxLibrarySteps {
			return m.loadFile(&unit{text: file.Text, file: file, language: m.unit.language, isImported: true})
		}
	}
	return foreign
}

// moduleFiles lists where a module may lie. Python's path is taken to hold the script's folder and its lib.
func (m *machine) moduleFiles(name string) []string {
	dir := filepath.Dir(m.unit.path())
	switch {
	case m.unit.path() == "", strings.Contains(name, answer.Unknown):
		return nil
	case m.unit.language == python:
		base := filepath.Join(dir, strings.ReplaceAll(strings.TrimPrefix(name, "."), ".", "/"))
		if strings.HasPrefix(name, "..") {
			return nil
		}
		return []string{base + ".py", filepath.Join(dir, "lib", filepath.Base(base)+".py")}
	case !strings.HasPrefix(name, ".") && !filepath.IsAbs(name), strings.HasSuffix(name, ".json"):
		return nil
	case !filepath.IsAbs(name):
		name = filepath.Join(dir, name)
	}
	if strings.HasSuffix(m.unit.path(), "ts") {
		return []string{strings.TrimSuffix(strings.TrimSuffix(name, ".js"), ".ts") + ".ts", name}
	}
	if extension := filepath.Ext(name); strings.HasSuffix(extension, "js") || extension == ".ts" {
		return []string{name}
	}
	return []string{name + ".js"}
}

func (m *machine) loadFile(u *unit) *value {
	if m.modules == nil {
		m.modules = map[string]*value{}
	}
	m.modules[u.path()] = foreign // until it is loaded, for files that import each other
	language := u.language
	if strings.HasSuffix(u.path(), "ts") {
		language = typescript
	}
	tree := m.parse(u, language)
	if tree == nil {
		return foreign
	}
	outer, top, mark := m.frame, m.newScope(nil), len(m.trail)
	m.frame = frame{unit: u}
	m.calls++
	m.runModule(tree.program, top)
	m.calls--
	m.frame = outer
	module := m.newObject(place{})
	module.object.members = slices.Clip(top.members)
	if c := top.find("module"); c != nil && c.value != nil && c.value.kind == objectKind {
		module = m.member(c.value, "exports", place{})
	}
	if module.kind == objectKind {
		module.object.open.value = foreign
	}
	// A module is loaded once, whichever path comes to it first.
	m.keepNew(mark, top.made)
	m.modules[u.path()] = module
	return module
}

// checkModuleSystem finds out whether Node.js takes a file for an ES module.
func (m *machine) checkModuleSystem(u *unit, program *code.Program, runtime string) {
	extension := filepath.Ext(u.path())
	if runtime != "node" || extension != ".js" && extension != ".mjs" && extension != ".cjs" {
		return
	}
	declared, why := "", "its name"
	if extension == ".js" {
		declared, why = m.packageType(filepath.Dir(u.path())), `"type" in package.json`
	}
	isScript := extension == ".cjs" || declared == "commonjs"
	// Without either, a release of today goes by the syntax.
	u.isModule = !isScript && (extension == ".mjs" || declared == "module" || program.ModuleSyntax != nil)
	if keyword := program.ModuleSyntax; isScript && keyword != nil {
		m.note(Crash, u.place(keyword.Span()), fmt.Sprintf("uses %q, but %s makes it a CommonJS script", keyword.Text,
			why))
	}
}

// packageType is the "type" of the nearest package.json.
func (m *machine) packageType(dir string) string {
	for ; m.Site.CanRead(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if manifest := m.file(filepath.Join(dir, "package.json")); manifest != nil {
			return doc.ParseJSON(manifest.Text).Root.Get("type").Str()
		}
		// An installed plugin is a copy of its own folder alone.
		if root := m.Site.File.Root; root.Scope == schema.Plugin && dir == root.Dir {
			break
		}
	}
	return ""
}

// commonModule gives CommonJS's "module" or "exports".
func (m *machine) commonModule(top *scope, name string) *value {
	module, exports := m.newObject(place{}), m.newObject(place{})
	module.object.members = []member{{key: "exports", cell: &cell{value: exports, made: m.clock}}}
	module.object.open.value = yes
	top.declare("module").value, top.declare("exports").value = module, exports
	return top.find(name).value
}

// isPlainModule reports whether a module of a runtime does nothing with the standard streams or the exit status
// but what callLibrary knows.
func isPlainModule(name string) bool {
	const names = " __future__ argparse base64 collections contextlib copy csv dataclasses datetime enum fcntl " +
		"fnmatch functools glob hashlib io itertools json logging math os pathlib platform random re select shlex shutil " +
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
