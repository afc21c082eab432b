package hookscript

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// simpleCommand follows a simple command, whose words have been expanded.
func (in *interpreter) simpleCommand(command *syntax.CallExpr, words []*value) {
	if len(words) == 0 {
		before := in.status.value
		for _, assignment := range command.Assigns {
			in.assignVariable(assignment, false)
			in.checkNoMatch(assignment)
		}
		if in.status.value == before { // no substitution has given one
			in.set(in.status, unknownStatus)
		}
		in.endCommand(in.status.value)
		return
	}
	// What is assigned before a command holds for it alone.
	outer := in.scope
	if len(command.Assigns) > 0 {
		in.scope = in.newScope(outer)
		for _, assignment := range command.Assigns {
			in.assignVariable(assignment, true)
		}
	}
	status := in.runWords(words, in.placeOf(command), len(command.Assigns) > 0)
	in.scope = outer
	if !in.ended {
		in.endCommand(status)
	}
}

func (in *interpreter) runWords(words []*value, at place, assigns bool) *value {
	name, _ := words[0].knownText()
	if f := in.shell.functions[name]; f != nil {
		return in.callShellFunction(f, words)
	}
	if status := in.builtin(name, words[1:], at); status != nil {
		return status
	}
	return in.runProgram(words, at, assigns)
}

func (in *interpreter) callShellFunction(f *shellFunction, words []*value) *value {
	if f.running || in.calls >= maxCalls {
		return unknownStatus
	}
	outer, arguments, called := in.frame, in.arguments, in.calledAt
	in.frame = frame{unit: f.unit, scope: in.newScope(in.scope), returns: in.fork()}
	in.arguments = append([]*value{in.shellVariable("0", place{}, true)}, words[1:]...)
	in.calledAt = in.tick()
	returns := in.returns
	f.running, in.calls, in.shell.callDepth = true, in.calls+1, in.shell.callDepth+1
	in.statement(f.body)
	f.running, in.calls, in.shell.callDepth = false, in.calls-1, in.shell.callDepth-1
	status := in.endFunction(returns, in.status.value)
	in.frame, in.arguments, in.calledAt = outer, arguments, called
	return status
}

// builtin returns nil for a command that is none of the shell's own.
func (in *interpreter) builtin(name string, arguments []*value, at place) *value {
	switch name {
	case "true", ":":
		return success
	case "false":
		return failure
	case "[", "test":
		isCloser := func(word *value) bool { return word.text == "]" && name == "[" }
		return in.testWords(slices.DeleteFunc(arguments, isCloser))
	case "echo":
		in.echo(arguments, at)
		return in.printStatus()
	case "printf":
		in.printf(arguments, at)
		return in.printStatus()
	case "read", "mapfile", "readarray":
		return in.readBuiltin(name, arguments, at)
	case "exit":
		in.exit(in.statusArgument(arguments), at)
	case "return":
		in.leave(in.returns, in.returnedStatus(in.statusArgument(arguments)))
	case "break":
		in.leave(in.breaks, nil)
	case "continue":
		in.leave(in.continues, nil)
	case "source", ".":
		in.sourceFile(name, arguments, at)
	case "exec":
		if len(arguments) > 0 {
			in.exit(in.runProgram(arguments, at, false), at)
		}
	case "cd", "pushd", "popd":
		in.set(in.dir, pathText(in.absolutePath(last(arguments))))
	case "pwd":
		in.write(stdout, in.dir.value, at)
	default:
		return in.stateBuiltin(name, arguments)
	}
	return unknownStatus
}

// printStatus allows for a file that cannot be written.
func (in *interpreter) printStatus() *value {
	if in.streams[stdout].isHookOutput() {
		return success
	}
	return unknownStatus
}

// stateBuiltin follows the builtins that change the shell itself.
func (in *interpreter) stateBuiltin(name string, arguments []*value) *value {
	switch name {
	case "set":
		for _, option := range arguments {
			letters := strings.TrimLeft(option.text, "-+")
			switch turnsOn := strings.HasPrefix(arguments[0].text, "-"); {
			case option.text == "--":
				in.arguments = nil
			case option.text == "pipefail":
				in.shell.pipefail = turnsOn
			case option.text == "errexit", letters != option.text && strings.Contains(letters, "e"):
				in.shell.errexit = turnsOn
			}
		}
	case "shift":
		if len(arguments) > 0 || len(in.arguments) < 2 || in.breaks != nil {
			in.arguments = nil
		} else {
			in.arguments = slices.Concat(in.arguments[:1], in.arguments[2:])
		}
	case "unset", "getopts":
		for _, variable := range arguments {
			in.set(in.variableCell(variable.text), unknown)
		}
	case "eval":
		in.shell.hasOpaqueDefinitions = true
		in.assumeOpaqueCode()
	case "trap":
		if len(arguments) > 1 {
			in.trap(arguments[0].text, arguments[1:])
		}
	case "wait", "shopt", "umask", "type", "hash", "disown":
	default:
		return nil
	}
	return unknownStatus
}

// trap loses sight of how the script ends, unless the action only cleans up, or is for errors and cannot block.
func (in *interpreter) trap(action string, signals []*value) {
	isForErrors := last(signals).text == "ERR"
	mayBlock := strings.Contains(action, "exit 2") || in.shell.functions[action] != nil
	if isForErrors && mayBlock || !strings.HasPrefix(action, "rm ") && slices.ContainsFunc(signals, isExitSignal) {
		in.assumeOpaqueCode()
	}
	in.shell.trapsErrors = in.shell.trapsErrors || isForErrors
}

func isExitSignal(signal *value) bool { return signal.text == "EXIT" || signal.text == "0" }

func last(values []*value) *value {
	if len(values) == 0 {
		return unknown
	}
	return values[len(values)-1]
}

func (in *interpreter) statusArgument(arguments []*value) *value {
	if len(arguments) == 0 {
		return in.status.value
	}
	return in.mapUnion(arguments[0], func(v *value) *value {
		if number, isKnown := v.knownText(); isKnown && ascii.Only(number, ascii.Digits) {
			return &value{kind: numberKind, text: number, at: v.at}
		}
		return v
	})
}

// splitOptions splits the words that start with a dash from the rest. Those that are valued take the next word too.
func splitOptions(words []*value, valued string) (letters string, operands []*value) {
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

func (in *interpreter) echo(arguments []*value, at place) {
	escapes := in.shell.isPOSIX && in.Site.File.Root.Config.Target.OS != schema.Windows
	for len(arguments) > 0 && len(arguments[0].text) > 1 &&
		arguments[0].text[0] == '-' && ascii.Only(arguments[0].text[1:], "neE") {
		escapes, arguments = escapes || strings.Contains(arguments[0].text, "e"), arguments[1:]
	}
	var parts []*value
	for i, argument := range arguments {
		if argument = in.asText(argument); escapes && strings.Contains(argument.text, `\`) {
			decoded := *argument
			decoded.text = decodeEscapes(argument.text)
			argument = &decoded
		}
		if i > 0 {
			parts = append(parts, newText(" ", place{}))
		}
		parts = append(parts, argument)
	}
	in.write(stdout, in.concat(append(parts, newline)...), at)
}

func (in *interpreter) printf(arguments []*value, at place) {
	var variable *cell
	if len(arguments) > 2 && arguments[0].text == "-v" {
		variable, arguments = in.variableCell(arguments[1].text), arguments[2:]
	} else if len(arguments) > 1 && arguments[0].text == "--" {
		arguments = arguments[1:]
	}
	if len(arguments) == 0 {
		return
	}
	for i, argument := range arguments {
		arguments[i] = in.asText(argument)
	}
	printed := arguments[0]
	// With arguments to spare, the format is used again.
	if printed.kind == textKind && strings.Count(printed.text, "%") >= len(arguments)-1 {
		printed = in.format(newText(decodeEscapes(strings.ReplaceAll(printed.text, `\"`, `"`)), printed.at), arguments[1:])
	} else if len(arguments) > 1 {
		printed = derived(arguments...)
	}
	if variable != nil {
		in.assign(variable, printed)
	} else {
		in.write(stdout, printed, at)
	}
}

func (in *interpreter) readBuiltin(name string, arguments []*value, at place) *value {
	letters, variables := splitOptions(arguments, "dnNptu")
	line := unknown
	switch {
	case strings.Contains(letters, "u"):
	case strings.ContainsAny(letters, "nNt"):
		line = derived(in.peekStdin())
	default:
		line = in.readStdin(at)
	}
	if !line.isEvent() || len(variables) > 1 || name != "read" || strings.Contains(letters, "a") {
		line = derived(line)
	}
	for _, variable := range variables {
		in.assign(in.variableCell(variable.text), line)
	}
	return unknownStatus.withMissing(line.missing)
}

func (in *interpreter) sourceFile(name string, arguments []*value, at place) {
	if name == "source" && in.shell.isPOSIX && in.unit.path() != "" {
		in.note(Bashism, at.findWord(name), name)
	}
	var tree *parsed
	u := &unit{language: bash, isImported: true}
	if len(arguments) > 0 && in.calls < maxCalls {
		if u.file = in.file(in.absolutePath(arguments[0])); u.file != nil {
			u.text = u.file.Text
			tree = in.parse(u, bash)
		}
	}
	if tree == nil {
		in.shell.hasOpaqueDefinitions = true
		return
	}
	outer, returns := in.frame, in.fork()
	in.unit, in.returns = u, returns
	in.calls++
	in.statements(tree.shell.Stmts)
	in.calls--
	in.merge(returns, nil)
	in.release(returns)
	in.frame = outer
}
