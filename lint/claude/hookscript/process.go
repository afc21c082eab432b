package hookscript

import (
	"path/filepath"
	"strings"

	"mcplint/lint/syntax/shell"
)

// process is what belongs to one running program.
type process struct {
	// stdin is nil for the hook's own.
	stdin   *value
	streams [10]stream
	// exits is where the program's end leads, and status what it would exit with.
	exits  *junction
	status *cell
	// dir holds the working folder, and environment the variables.
	dir         *cell
	environment *scope
	// arguments start with the script's path.
	arguments []*value
	// called is when the program or the shell function was given them.
	called int32

	tries []*attempt
	// later are the callbacks that run once the main code has ended. inPromise means that they run at once.
	later     []func()
	inPromise bool
	modules   map[string]*value
	// logsToStdout means that Python's logging has been sent there.
	logsToStdout bool

	shell shellProcess
}

// inProcess follows code in a process of its own, and gives its status.
func (m *machine) inProcess(run func()) *value {
	outer, outerFrame := m.process, m.frame
	m.exits = m.fork()
	m.status, m.dir = &cell{value: success, made: m.clock}, &cell{value: outer.dir.value, made: m.clock}
	m.tries, m.later, m.inPromise, m.returns, m.breaks, m.continues = nil, nil, false, nil, nil, nil
	run()
	for i := 0; i < len(m.later); i++ {
		m.later[i]()
	}
	if !m.ended {
		m.exit(m.status.value, place{unit: m.unit})
	}
	status := m.close(m.exits, nil)
	m.process, m.frame = outer, outerFrame
	return status
}

// spawn allows for another program, which gets these words.
func (m *machine) spawn(words []*value, at place, changesSetting bool) {
	m.pass(words...)
	m.facts.CallsOut = true
	if len(words) > 0 && !changesSetting && startsSession(words) && same(m.dir.value, m.startDir()) {
		m.note(StartsClaude, words[0].at.or(at), "")
	}
}

// startsSession reports whether the words start a Claude Code that loads the same hooks.
func startsSession(words []*value) (starts bool) {
	if program, _ := words[0].known(); filepath.Base(program) != "claude" {
		return false
	}
	for _, word := range words[1:] {
		switch option, _, _ := strings.Cut(word.text, "="); option {
		case "-p", "--print":
			starts = true
		case "--bare", "--safe-mode", "--settings", "--setting-sources":
			return false
		}
	}
	return starts
}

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
	addOnce(&m.facts.Scripts, path)
	m.facts.HasArguments = m.facts.HasArguments || len(arguments) > 0 && language != bash
	return m.runCode(&unit{text: file.Text, file: file}, language, program,
		append([]*value{text(path, place{})}, arguments...))
}

// runCode follows a text as a program.
func (m *machine) runCode(u *unit, language language, program string, arguments []*value) *value {
	if m.calls >= maxCalls {
		return nil
	}
	m.calls++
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
