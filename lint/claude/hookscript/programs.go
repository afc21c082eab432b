package hookscript

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/code"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

// runScript follows a script as a program, and gives its status. It is nil if the script is out of sight.
func (m *machine) runScript(path, interpreter string, arguments []*value) *value {
	file := m.file(path)
	if file == nil {
		return nil
	}
	language, program := languageOf(interpreter, file)
	if language == otherLanguage || !shell.IsShell(program) && language == bash {
		return nil
	}
	return m.runCode(&unit{text: file.Text, file: file}, language, program,
		append([]*value{text(path, place{})}, arguments...))
}

// runCode follows a text as a program.
func (m *machine) runCode(u *unit, language language, program string, arguments []*value) *value {
	if m.calls++; m.calls > maxCalls {
		m.calls--
		return nil
	}
	defer func() { m.calls-- }()
	return m.inProcess(func() {
		m.arguments, m.called, m.modules, m.shell = arguments, m.tick(), nil, shellProcess{}
		m.environment = m.newScope(m.environment)
		m.runUnit(u, language, program)
	})
}

// runUnit follows a text in the current process.
func (m *machine) runUnit(u *unit, language language, program string) {
	u.language = min(language, javascript)
	m.unit = u
	switch tree := m.parse(u, language); {
	case tree == nil:
		m.set(m.status, unknown)
	case language == bash:
		m.scope, m.shell.isPOSIX = m.environment, program == "sh" || program == "dash"
		m.statements(tree.shell.Stmts)
	default:
		m.checkModuleSystem(u, tree.program, program)
		m.runModule(tree.program, m.newScope(nil))
	}
}

// parse returns nil, and says why, for a text that cannot be followed.
func (m *machine) parse(u *unit, language language) *parsed {
	whole := u.place(source.Span{})
	if len(u.text) > MaxSize {
		m.note(Unread, whole, fmt.Sprintf("is larger than %d KiB", MaxSize>>10))
		m.loseSight()
		return nil
	}
	tree := parse(u.text, language)
	if tree.err == nil {
		return tree
	}
	crash := Crash
	if language == bash && !u.isImported {
		crash = ShellCrash
	} else if language == bash || u.isImported && m.crashHere() == LateCrash {
		crash = LateCrash
	}
	failure, isRefused := errors.AsType[*code.SyntaxError](tree.err)
	switch marker, conflicts := mergeMarker(u.text); {
	case conflicts:
		m.note(crash, u.place(marker), "holds the markers of a merge conflict")
	case u.path() == "" && (language == bash || strings.Contains(u.text, answer.Unknown)):
		// A command's own syntax has its rules, and code with unknown parts is not what will run.
	case isRefused:
		m.note(crash, u.place(failure.Span), "has a syntax error: "+failure.Message)
	default:
		m.note(Unread, whole, "is too deeply nested, or uses syntax that mcplint does not know")
	}
	m.loseSight()
	return nil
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
	for ; m.Site.Sees(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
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
