package hookscript

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/shell"
)

// process is the state of one running program.
type process struct {
	// stdin is nil while it is the hook's own.
	stdin   *value
	streams [10]stream
	// exits is where the paths that exit meet, and status is what the program would exit with now.
	exits  *joinPoint
	status *cell
	// dir holds the working folder, and environment the variables.
	dir         *cell
	environment *scope
	// arguments start with the script's path.
	arguments []*value
	// calledAt is the time at which the program or the shell function got its arguments.
	calledAt int32

	tries []*tryBlock
	// callbacks run once the main code has ended. Within a Promise's executor they run at once.
	callbacks []func()
	inPromise bool
	modules   map[string]*value
	// logsToStdout means that Python's logging is configured to write to stdout.
	logsToStdout bool

	shell shellProcess
}

// inProcess interprets code in a process of its own, and returns its exit status.
func (in *interpreter) inProcess(run func()) *value {
	outer, outerFrame := in.process, in.frame
	in.exits = in.fork()
	in.status, in.dir = &cell{value: success, createdAt: in.clock}, &cell{value: outer.dir.value, createdAt: in.clock}
	in.tries, in.callbacks, in.inPromise = nil, nil, false
	in.returns, in.breaks, in.continues = nil, nil, nil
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

// spawn records the start of another program. hasOwnSetup means that it may get its own variables, folder or options.
func (in *interpreter) spawn(words []*value, at place, hasOwnSetup bool) {
	in.noteEscape(words...)
	in.facts.CallsOut = true
	if len(words) > 0 && !hasOwnSetup && startsSession(words) && sameValue(in.dir.value, in.startDir()) {
		in.note(StartsClaude, words[0].at.or(at), "")
	}
	name := checkerOf(words)
	if name == "" && in.streams[stdout].captured != nil {
		name = checkingTask(words)
	}
	if name != "" && !in.isSilenced() && !slices.ContainsFunc(words, isNoCheck) {
		in.note(RunsChecker, words[0].at.or(at), name)
	}
}

// checkerOf returns the name of the checker that the words run, or "". These print what they find on stdout alone.
func checkerOf(words []*value) string {
	for _, word := range words {
		switch name := filepath.Base(word.text); name {
		case "eslint", "tsc", "ruff", "flake8", "pylint", "mypy", "pyright", "pytest", "shellcheck", "typecheck",
			"type-check", "vue-tsc", "yamllint", "stylelint":
			return name
		case "exec", "run", "-m", "--no-install":
		default:
			if language := shell.LanguageOf(name); language != shell.Python && language != shell.JavaScript {
				return ""
			}
		}
	}
	return ""
}

// checkingTask returns the task that the words run, such as lint, or "". A task may also mend files, so it
// counts as a checker only where its output is taken.
func checkingTask(words []*value) string {
	words = slices.DeleteFunc(slices.Clone(words), func(word *value) bool {
		return word.text == "run" || strings.HasPrefix(word.text, "-")
	})
	runners := []string{"npm", "pnpm", "yarn", "bun", "make", "just", "cargo", "go", "dotnet", "deno", "flutter", "dart"}
	tasks := []string{"lint", "test", "check", "clippy", "vet", "analyze"}
	if len(words) < 2 || !slices.Contains(runners, words[0].text) || !slices.Contains(tasks, words[1].text) {
		return ""
	}
	return "the task " + words[1].text
}

// isNoCheck reports whether an argument gives a checker another job than to report.
func isNoCheck(word *value) bool {
	return anyof.Prefix(word.text, "--fix", "--version", "--build") || word.text == "format"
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

// runScript interprets a script as a program, and returns its exit status, or nil if it cannot be analyzed.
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
		append([]*value{in.newText(path, place{})}, arguments...))
}

// runCode interprets a unit as a program, and returns its exit status, or nil if calls are nested too deeply.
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

// runUnit interprets a unit in the current process.
func (in *interpreter) runUnit(u *unit, language language, program string) {
	u.language = min(language, javascript)
	in.unit = u
	switch tree := in.parse(u, language); {
	case tree == nil:
		in.set(in.status, unknown)
	case language == bash:
		in.scope, in.shell.isPOSIX = in.environment, program == "sh" || program == "dash"
		in.statements(tree.shell.Stmts)
		if in.calls <= 1 { // the command, or a script that it runs itself
			in.checkEndingTest(tree.shell.Stmts)
		}
	default:
		in.checkModuleSystem(u, tree.program, program)
		in.runModule(tree.program, in.newScope(nil))
	}
}
