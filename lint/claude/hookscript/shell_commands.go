package hookscript

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"mcplint/lint/claude/answer"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/shell"
)

// simple follows a simple command, whose words have been expanded.
func (m *machine) simple(command *syntax.CallExpr, words []*value) {
	if len(words) == 0 {
		m.set(m.status, anyStatus)
		for _, assignment := range command.Assigns {
			m.assignVariable(assignment, false)
		}
		m.ends(m.status.value)
		return
	}
	// What is assigned before a command holds for it alone.
	outer := m.scope
	if len(command.Assigns) > 0 {
		m.scope = m.newScope(outer)
		for _, assignment := range command.Assigns {
			m.assignVariable(assignment, true)
		}
	}
	status := m.runWords(words, m.placeOf(command), len(command.Assigns) > 0)
	if m.scope = outer; !m.ended {
		m.ends(status)
	}
}

func (m *machine) runWords(words []*value, at place, assigns bool) *value {
	name, _ := words[0].known()
	if f := m.shell.functions[name]; f != nil {
		return m.callFunction(f, words)
	}
	if status := m.builtin(name, words[1:], at); status != nil {
		return status
	}
	return m.runProgram(words, at, assigns)
}

func (m *machine) callFunction(f *shellFunction, words []*value) *value {
	if f.running || m.calls >= maxCalls {
		return anyStatus
	}
	outer, arguments, called := m.frame, m.arguments, m.called
	m.frame = frame{unit: f.unit, scope: m.newScope(m.scope), returns: m.fork()}
	m.arguments = append([]*value{m.lookUp("0", place{}, true)}, words[1:]...)
	m.called = m.tick()
	returns := m.returns
	f.running, m.calls, m.shell.depth = true, m.calls+1, m.shell.depth+1
	m.statement(f.body)
	f.running, m.calls, m.shell.depth = false, m.calls-1, m.shell.depth-1
	status := m.close(returns, m.status.value)
	m.frame, m.arguments, m.called = outer, arguments, called
	return status
}

// builtin returns nil for a command that is none of the shell's own.
func (m *machine) builtin(name string, arguments []*value, at place) *value {
	switch name {
	case "true", ":":
		return success
	case "false":
		return failure
	case "[", "test":
		return m.testWords(slices.DeleteFunc(arguments, func(word *value) bool { return word.text == "]" && name == "[" }))
	case "echo":
		m.echo(arguments, at)
	case "printf":
		m.printf(arguments, at)
	case "read", "mapfile", "readarray":
		return m.read(name, arguments, at)
	case "exit":
		m.exit(m.statusArgument(arguments), at)
	case "return":
		m.leave(m.returns, m.returnedStatus(m.statusArgument(arguments)))
	case "break":
		m.leave(m.breaks, nil)
	case "continue":
		m.leave(m.continues, nil)
	case "source", ".":
		m.source(name, arguments, at)
	case "exec":
		if len(arguments) > 0 {
			m.exit(m.runProgram(arguments, at, false), at)
		}
	case "cd", "pushd", "popd":
		m.set(m.dir, pathText(m.locate(cmp.Or(last(arguments), unknown))))
	case "pwd":
		m.write(stdout, m.dir.value, at)
	default:
		return m.setting(name, arguments)
	}
	return anyStatus
}

// setting follows the builtins that change the shell itself.
func (m *machine) setting(name string, arguments []*value) *value {
	switch name {
	case "set":
		for _, option := range arguments {
			if option.text == "--" {
				m.arguments = nil
			} else if option.text == "errexit" || len(option.text) > 1 && strings.Contains("-+", option.text[:1]) && strings.Contains(option.text, "e") {
				m.shell.exitsOnError = arguments[0].text[0] == '-'
			}
		}
	case "shift":
		if len(arguments) > 0 || len(m.arguments) < 2 || m.breaks != nil {
			m.arguments = nil
		} else {
			m.arguments = slices.Concat(m.arguments[:1], m.arguments[2:])
		}
	case "unset", "getopts":
		for _, variable := range arguments {
			m.set(m.variableCell(variable.text), unknown)
		}
	case "eval":
		m.shell.hasUnseen = true
		m.loseSight()
	case "trap":
		// One that only cleans up, or that is for errors, leaves what is followed here as it is.
		if len(arguments) > 1 && !strings.HasPrefix(arguments[0].text, "rm ") && slices.ContainsFunc(arguments[1:], isExitSignal) {
			m.loseSight()
		}
	case "wait", "shopt", "umask", "type", "hash", "disown":
	default:
		return nil
	}
	return anyStatus
}

func isExitSignal(signal *value) bool { return signal.text == "EXIT" || signal.text == "0" }

func last(values []*value) *value {
	if len(values) == 0 {
		return nil
	}
	return values[len(values)-1]
}

func (m *machine) statusArgument(arguments []*value) *value {
	if len(arguments) == 0 {
		return m.status.value
	}
	return m.each(arguments[0], func(v *value) *value {
		if number, isKnown := v.known(); isKnown && ascii.Only(number, ascii.Digits) {
			return &value{kind: numberKind, text: number, at: v.at}
		}
		return v
	})
}

// options splits the words that start with a dash from the rest. Those that are valued take the next word too.
func options(words []*value, valued string) (letters string, operands []*value) {
	for i := 0; i < len(words); i++ {
		switch word := words[i].text; {
		case word == "--":
			return letters, append(operands, words[i+1:]...)
		case words[i].kind != textKind || len(word) < 2 || word[0] != '-':
			operands = append(operands, words[i])
		case word[1] != '-':
			if letters += word[1:]; strings.Contains(valued, word[len(word)-1:]) {
				i++
			}
		}
	}
	return letters, operands
}

func (m *machine) echo(arguments []*value, at place) {
	escapes := m.shell.isPOSIX
	for len(arguments) > 0 && len(arguments[0].text) > 1 && arguments[0].text[0] == '-' && ascii.Only(arguments[0].text[1:], "neE") {
		escapes, arguments = escapes || strings.Contains(arguments[0].text, "e"), arguments[1:]
	}
	var parts []*value
	for i, argument := range arguments {
		if argument = m.asText(argument); escapes && strings.Contains(argument.text, `\`) {
			decoded := *argument
			decoded.text = withEscapes(argument.text)
			argument = &decoded
		}
		if i > 0 {
			parts = append(parts, text(" ", place{}))
		}
		parts = append(parts, argument)
	}
	m.write(stdout, m.concat(append(parts, newline)...), at)
}

func (m *machine) printf(arguments []*value, at place) {
	var variable *cell
	if len(arguments) > 2 && arguments[0].text == "-v" {
		variable, arguments = m.variableCell(arguments[1].text), arguments[2:]
	} else if len(arguments) > 1 && arguments[0].text == "--" {
		arguments = arguments[1:]
	}
	if len(arguments) == 0 {
		return
	}
	for i, argument := range arguments {
		arguments[i] = m.asText(argument)
	}
	printed := arguments[0]
	// With arguments to spare, the format is used again.
	if printed.kind == textKind && strings.Count(printed.text, "%") >= len(arguments)-1 {
		printed = m.format(text(withEscapes(strings.ReplaceAll(printed.text, `\"`, `"`)), printed.at), arguments[1:])
	} else if len(arguments) > 1 {
		printed = derived(arguments...)
	}
	if variable != nil {
		m.assign(variable, printed)
	} else {
		m.write(stdout, printed, at)
	}
}

func (m *machine) read(name string, arguments []*value, at place) *value {
	letters, variables := options(arguments, "dnNptu")
	line := unknown
	switch {
	case strings.Contains(letters, "u"):
	case strings.ContainsAny(letters, "nNt"):
		line = derived(m.peekStdin())
	default:
		line = m.readStdin(at)
	}
	if !line.isEvent() || len(variables) > 1 || name != "read" || strings.Contains(letters, "a") {
		line = derived(line)
	}
	for _, variable := range variables {
		m.assign(m.variableCell(variable.text), line)
	}
	return anyStatus.missing(line.miss)
}

func (m *machine) source(name string, arguments []*value, at place) {
	if name == "source" && m.shell.isPOSIX && m.unit.path() != "" {
		m.note(Bashism, at.find(name), name)
	}
	var tree *parsed
	u := &unit{language: bash, isImported: true}
	if len(arguments) > 0 && m.calls < maxCalls {
		if u.file = m.file(m.locate(arguments[0])); u.file != nil {
			u.text = u.file.Text
			tree = m.parse(u, bash)
		}
	}
	if tree == nil {
		m.shell.hasUnseen = true
		return
	}
	outer, returns := m.frame, m.fork()
	m.unit, m.returns = u, returns
	m.calls++
	m.statements(tree.shell.Stmts)
	m.calls--
	m.merge(returns, nil)
	m.frame = outer
}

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
			if status := m.withEnvironment(func() *value { return m.runScript(path, script.Interpreter, words[index+1:]) }); status != nil {
				return status
			}
		}
	}
	isHelper := m.shell.hasUnseen && strings.Contains(name, "_")
	if len(scripts) > 0 || !isKnown || isHelper || line.IsLauncher() && m.stdin != nil {
		m.pass(words...)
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
	m.spawn(words, at, assigns || m.exports())
	switch out, errors := m.streams[stdout], m.streams[stderr]; {
	case out.captured != nil:
		m.write(stdout, derived(inputs...), at)
	case out.hooks == stderr:
		m.stderr = m.tick()
	case errors.hooks == stderr: // it may give the reason
		m.lastText = nil
	case out.hooks == stdout && errors.hooks == stdout:
		m.lastText = &Print{Text: answer.Unknown, at: at, clock: m.tick()}
	}
	return anyStatus.missing(derived(inputs...).miss)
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
		code, arguments, stdin = words[index+1], append([]*value{unknown}, words[index+2:]...), m.stdin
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
	u := &unit{text: code.text, within: cmpPlace(code.at, at)}
	return m.withEnvironment(func() *value { return m.runCode(u, language, program, arguments) })
}

// utility follows the common programs that say nothing on stderr. It returns nil for any other.
func (m *machine) utility(name string, arguments []*value, at place) *value {
	switch name {
	case "jq":
		return m.jq(arguments, at)
	case "cat":
		return m.cat(arguments, at)
	case "tee":
		m.facts.KeepsState = m.facts.KeepsState || len(arguments) > 0 && arguments[0].text != "-a"
		input := m.readStdin(at)
		for _, file := range arguments {
			if number := m.standardStream(file, at); number > 0 {
				m.write(number, input, at)
			}
		}
		m.write(stdout, input, at)
	case "grep", "egrep":
		letters, operands := options(arguments, "ABCm")
		return m.filter(len(operands) <= 1 && !strings.ContainsAny(letters, "rRf"), !strings.Contains(letters, "q"), operands, at)
	case "sed", "awk":
		_, operands := options(arguments, "Fv")
		return m.filter(len(operands) <= 1 && name == "sed" || m.stdin != nil, true, operands, at)
	case "head", "tail", "cut", "wc", "sort", "uniq", "base64":
		valued := ""
		if name == "head" || name == "tail" || name == "cut" {
			valued = "ncdf"
		}
		_, operands := options(arguments, valued)
		return m.filter(len(operands) == 0, true, operands, at)
	case "tr":
		return m.filter(true, true, nil, at)
	case "dirname", "realpath", "readlink":
		path := m.locate(cmp.Or(last(arguments), unknown))
		if name == "dirname" && path != "" {
			path = directoryOf(path)
		}
		if path == "" {
			return m.filter(false, true, arguments, at)
		}
		m.write(stdout, pathText(path), at)
	case "touch", "rm", "mv", "mktemp":
		m.facts.KeepsState = true
		return m.filter(false, name == "mktemp", arguments, at)
	case "basename", "date":
		return m.filter(false, true, arguments, at)
	case "mkdir", "sleep", "chmod", "which":
		return m.filter(false, false, arguments, at)
	case "command":
		if len(arguments) == 0 || arguments[0].text != "-v" {
			return nil
		}
		return m.filter(false, m.streams[stdout].captured != nil, nil, at)
	default:
		return nil
	}
	return anyStatus
}

// filter follows a program whose output is made from its operands, and from stdin if it reads that.
func (m *machine) filter(reads, prints bool, operands []*value, at place) *value {
	if reads {
		operands = append(operands, m.readStdin(at))
	}
	result := derived(operands...)
	// What is filtered may be JSON still.
	if reads && (mayBeJSON(last(operands)) && !last(operands).isEvent()) {
		result = foreign
	}
	if prints {
		m.write(stdout, result, at)
	}
	return anyStatus.missing(result.miss)
}

func (m *machine) cat(arguments []*value, at place) *value {
	_, files := options(arguments, "")
	if len(files) == 0 || files[0].text == "-" {
		if to := m.streams[stdout]; to == (stream{}) && m.stdin == nil && m.stdinRead == always {
			return success // it only drains stdin
		}
		m.write(stdout, m.readStdin(at), at)
		return success
	}
	for _, file := range files {
		content := m.readFile(file, at)
		if content == unknown && m.streams[stdout].hooks == stdout {
			m.mayAnswer = true
		}
		m.write(stdout, content, at)
	}
	return anyStatus
}
