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
		m.note(RunsJq, at, "")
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
		return m.filter(len(operands) <= 1 && !strings.ContainsAny(letters, "rRf"), !strings.Contains(letters, "q"),
			operands, at)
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
