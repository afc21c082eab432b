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
	exits  *joinPoint
	status *cell
	// dir holds the working folder, and environment the variables.
	dir         *cell
	environment *scope
	// arguments start with the script's path.
	arguments []*value
	// calledAt is when the program or the shell function was given them.
	calledAt int32

	tries []*tryBlock
	// callbacks are the callbacks that run once the main code has ended. inPromise means that they run at once.
	callbacks []func()
	inPromise bool
	modules   map[string]*value
	// logsToStdout means that Python's logging has been sent there.
	logsToStdout bool

	shell shellProcess
}

// inProcess follows code in a process of its own, and gives its status.
func (in *interpreter) inProcess(run func()) *value {
	outer, outerFrame := in.process, in.frame
	in.exits = in.fork()
	in.status, in.dir = &cell{value: success, createdAt: in.clock}, &cell{value: outer.dir.value, createdAt: in.clock}
	in.tries, in.callbacks, in.inPromise, in.returns, in.breaks, in.continues = nil, nil, false, nil, nil, nil
	run()
	for i := 0; i < len(in.callbacks); i++ {
		in.callbacks[i]()
	}
	if !in.ended {
		in.exit(in.status.value, place{unit: in.unit})
	}
	status := in.endCall(in.exits, nil)
	in.process, in.frame = outer, outerFrame
	return status
}

// spawn allows for another program, which gets these words.
func (in *interpreter) spawn(words []*value, at place, changesSetting bool) {
	in.noteEscape(words...)
	in.facts.CallsOut = true
	if len(words) > 0 && !changesSetting && startsSession(words) && sameValue(in.dir.value, in.startDir()) {
		in.note(StartsClaude, words[0].at.or(at), "")
	}
}

// startsSession reports whether the words start a Claude Code that loads the same hooks.
func startsSession(words []*value) (starts bool) {
	if program, _ := words[0].knownText(); filepath.Base(program) != "claude" {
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
func (in *interpreter) runScript(path, program string, arguments []*value) *value {
	file := in.file(path)
	if file == nil {
		return nil
	}
	language, runtime := languageOf(program, file)
	if language == otherLanguage || !shell.IsShell(runtime) && language == bash {
		return nil
	}
	addOnce(&in.facts.Scripts, path)
	in.facts.HasArguments = in.facts.HasArguments || len(arguments) > 0 && language != bash
	return in.runCode(&unit{text: file.Text, file: file}, language, runtime,
		append([]*value{newText(path, place{})}, arguments...))
}

// runCode follows a text as a program.
func (in *interpreter) runCode(u *unit, language language, program string, arguments []*value) *value {
	if in.calls >= maxCalls {
		return nil
	}
	in.calls++
	defer func() { in.calls-- }()
	return in.inProcess(func() {
		in.arguments, in.calledAt, in.modules, in.shell = arguments, in.tick(), nil, shellProcess{}
		in.environment = in.newScope(in.environment)
		in.runUnit(u, language, program)
	})
}

// runUnit follows a text in the current process.
func (in *interpreter) runUnit(u *unit, language language, program string) {
	u.language = min(language, javascript)
	in.unit = u
	switch tree := in.parse(u, language); {
	case tree == nil:
		in.set(in.status, unknown)
	case language == bash:
		in.scope, in.shell.isPOSIX = in.environment, program == "sh" || program == "dash"
		in.statements(tree.shell.Stmts)
	default:
		in.checkModuleSystem(u, tree.program, program)
		in.runModule(tree.program, in.newScope(nil))
	}
}
