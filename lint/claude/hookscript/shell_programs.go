package hookscript

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/syntax/shell"
)

// runProgram follows a program that is no part of the shell, and gives its status.
func (m *machine) runProgram(words []*value, at place, assigns bool) *value {
	name, isKnown := words[0].known()
	if status := m.utility(filepath.Base(name), words[1:], at); status != nil {
		return status
	}
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = m.spell(word)
	}
	line := shell.Exec(texts...).Commands[0]
	if inner := line.Unwrap(); inner != nil && line.Program() != "xargs" {
		return m.runWrapped(words, inner, at, assigns)
	}
	if status := m.runInline(line.Program(), words, at); status != nil {
		return status
	}
	scripts := line.Scripts()
	if len(scripts) > 0 && line.Program() != "xargs" {
		script := scripts[len(scripts)-1]
		index := max(slices.Index(texts, script.Text()), 0)
		if path := m.locate(words[index]); script.Dir == nil && path != "" {
			run := func() *value { return m.runScript(path, script.Interpreter, words[index+1:]) }
			if status := m.withEnvironment(run); status != nil {
				return status
			}
		}
	}
	isHelper := m.shell.hasUnseen && strings.Contains(name, "_")
	if len(scripts) > 0 || !isKnown || isHelper || line.IsLauncher() && m.stdin != nil {
		m.pass(words...)
		m.pass(cmp.Or(m.stdin, unknown))
		m.loseSight()
		m.write(stdout, foreign, at)
		return unknown
	}
	return m.otherProgram(words, at, assigns)
}

func (m *machine) runWrapped(words []*value, inner *shell.Command, at place, assigns bool) *value {
	outer, rest := m.scope, words[len(words)-len(inner.Words):]
	m.scope = m.newScope(outer)
	for _, assignment := range inner.Assignments {
		m.scope.declare(assignment.Name).value = unknown
	}
	status := m.runWords(rest, at, assigns || len(words)-len(rest) > 1 && words[0].text == "env")
	m.scope = outer
	return status
}

// withEnvironment hands the shell's variables to the program that run starts.
func (m *machine) withEnvironment(run func() *value) *value {
	outer := m.environment
	m.environment = cmp.Or(m.scope, outer)
	defer func() { m.environment = outer }()
	return run()
}

// otherProgram allows for a program of which nothing is known.
func (m *machine) otherProgram(words []*value, at place, assigns bool) *value {
	inputs := words
	if m.stdin != nil {
		inputs = append(slices.Clip(words), m.stdin)
		m.pass(m.stdin)
	}
	mayHaveOptions := at.unit != nil && strings.Contains(at.text(), "[@]") // the items of an array are not known
	m.spawn(words, at, assigns || m.exports() || mayHaveOptions)
	m.facts.Prints = m.facts.Prints || m.streams[stdout].hooks == stdout
	switch out, errors := m.streams[stdout], m.streams[stderr]; {
	case out.captured != nil:
		m.write(stdout, derived(inputs...), at)
	case out.hooks == stderr:
		m.stderr = m.tick()
	case out.hooks == stdout && (errors.hooks == stdout || reportsOnStdout(words)):
		m.lastText = &Print{Text: answer.Unknown, at: at, clock: m.tick()}
	case errors.hooks == stderr: // it may give the reason
		m.lastText = nil
	}
	return anyStatus.missing(derived(inputs...).miss)
}

// reportsOnStdout reports whether the words run a checker that prints what it finds on stdout alone.
func reportsOnStdout(words []*value) bool {
	for _, word := range words {
		switch filepath.Base(word.text) {
		case "eslint", "tsc", "ruff", "flake8", "pylint", "mypy", "pyright", "pytest", "shellcheck":
			return true
		case "npx", "bunx", "pnpm", "exec", "uvx", "uv", "poetry", "run", "python", "python3", "-m", "--no-install":
		default:
			return false
		}
	}
	return false
}

// exports reports whether the script may pass a variable on, by which a hook can tell that it runs within itself.
func (m *machine) exports() bool { return strings.Contains(m.unit.text, "export ") }

// runInline follows code that an interpreter is given as an argument or on stdin. It returns nil if there is none.
func (m *machine) runInline(program string, words []*value, at place) *value {
	language, option := otherLanguage, "-c"
	switch {
	case shell.IsShell(program):
		language = bash
	case program == "python", strings.HasPrefix(program, "python3"):
		language = python
	case program == "node", program == "bun":
		language, option = javascript, "-e"
	default:
		return nil
	}
	code, arguments, stdin := m.stdin, words[1:], usedUp
	switch index := slices.IndexFunc(words, func(word *value) bool { return word.text == option }); {
	case index > 0 && index < len(words)-1 && index <= 2:
		code = words[index+1]
		arguments = append([]*value{unknown}, words[index+2:]...)
		stdin = m.stdin
		if language == bash && len(arguments) > 1 {
			arguments = arguments[1:]
		}
	case len(words) == 1:
		arguments = []*value{unknown}
	case words[1].text != "-":
		return nil
	}
	if code == nil || code.kind != textKind {
		return nil
	}
	outer := m.stdin
	m.stdin = stdin
	defer func() { m.stdin = outer }()
	u := &unit{text: code.text, within: code.at.or(at)}
	return m.withEnvironment(func() *value { return m.runCode(u, language, program, arguments) })
}
