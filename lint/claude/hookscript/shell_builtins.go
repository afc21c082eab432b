package hookscript

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// simple follows a simple command, whose words have been expanded.
func (m *machine) simple(command *syntax.CallExpr, words []*value) {
	if len(words) == 0 {
		before := m.status.value
		for _, assignment := range command.Assigns {
			m.assignVariable(assignment, false)
			m.checkNoMatch(assignment)
		}
		if m.status.value == before { // no substitution has given one
			m.set(m.status, anyStatus)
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
	m.scope = outer
	if !m.ended {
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
	status := m.endCall(returns, m.status.value)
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
		isCloser := func(word *value) bool { return word.text == "]" && name == "[" }
		return m.testWords(slices.DeleteFunc(arguments, isCloser))
	case "echo":
		m.echo(arguments, at)
		return m.printStatus()
	case "printf":
		m.printf(arguments, at)
		return m.printStatus()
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
		m.set(m.dir, pathText(m.locate(last(arguments))))
	case "pwd":
		m.write(stdout, m.dir.value, at)
	default:
		return m.setting(name, arguments)
	}
	return anyStatus
}

// printStatus allows for a file that cannot be written.
func (m *machine) printStatus() *value {
	if m.streams[stdout].isHooks() {
		return success
	}
	return anyStatus
}

// setting follows the builtins that change the shell itself.
func (m *machine) setting(name string, arguments []*value) *value {
	switch name {
	case "set":
		for _, option := range arguments {
			letters := strings.TrimLeft(option.text, "-+")
			switch turnsOn := strings.HasPrefix(arguments[0].text, "-"); {
			case option.text == "--":
				m.arguments = nil
			case option.text == "pipefail":
				m.shell.failsPipes = turnsOn
			case option.text == "errexit", letters != option.text && strings.Contains(letters, "e"):
				m.shell.exitsOnError = turnsOn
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
		if len(arguments) > 1 {
			m.trap(arguments[0].text, arguments[1:])
		}
	case "wait", "shopt", "umask", "type", "hash", "disown":
	default:
		return nil
	}
	return anyStatus
}

// trap loses sight of how the script ends, unless the action only cleans up, or is for errors and cannot block.
func (m *machine) trap(action string, signals []*value) {
	isForErrors := last(signals).text == "ERR"
	mayBlock := strings.Contains(action, "exit 2") || m.shell.functions[action] != nil
	if isForErrors && mayBlock || !strings.HasPrefix(action, "rm ") && slices.ContainsFunc(signals, isExitSignal) {
		m.loseSight()
	}
	m.shell.trapsErrors = m.shell.trapsErrors || isForErrors
}

func isExitSignal(signal *value) bool { return signal.text == "EXIT" || signal.text == "0" }

func last(values []*value) *value {
	if len(values) == 0 {
		return unknown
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
			letters += word[1:]
			if strings.Contains(valued, word[len(word)-1:]) {
				i++
			}
		}
	}
	return letters, operands
}

func (m *machine) echo(arguments []*value, at place) {
	escapes := m.shell.isPOSIX && m.Site.File.Root.Config.Target.OS != schema.Windows
	for len(arguments) > 0 && len(arguments[0].text) > 1 &&
		arguments[0].text[0] == '-' && ascii.Only(arguments[0].text[1:], "neE") {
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
	m.release(returns)
	m.frame = outer
}
