package hookscript

import (
	"path/filepath"
	"strings"

	"mcplint/lint/claude/answer"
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
	module := &value{kind: objectKind, object: &top.object}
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
