package hookscript

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
)

// callLibrary follows a call of something that Python, Node.js, Bun or Deno brings.
func (m *machine) callLibrary(name string, c *call) *value {
	for _, group := range [...]func(*machine, string, *call) *value{
		(*machine).callOutput, (*machine).callInput, (*machine).callValues, (*machine).callSystem,
	} {
		if result := group(m, name, c); result != nil {
			return result
		}
	}
	if slices.ContainsFunc(c.arguments, func(v *value) bool { return v.is("stdin") }) {
		m.peekStdin()
		return eventData
	}
	m.callBack(c)
	return derived(c.arguments...)
}

// descriptor is the number of the standard stream that a value stands for, or 0 for any other.
func (m *machine) descriptor(v *value, at place) int {
	switch {
	case v.is("stdout"), v.kind == numberKind && v.text == "1":
		return stdout
	case v.is("stderr"), v.kind == numberKind && v.text == "2":
		return stderr
	}
	return max(m.standardStream(v, at), 0)
}

// printTo prints on what may be a standard stream, a file, or not known.
func (m *machine) printTo(target *value, c *call, values ...*value) {
	for _, target := range target.alternatives() {
		if target.kind <= foreignKind {
			m.stderr, m.mayAnswer, m.facts.Prints = m.tick(), true, true
		}
	}
	m.eachPath(target, func(target *value) *value {
		if descriptor := m.descriptor(target, c.at); descriptor != 0 {
			for _, v := range values {
				m.write(descriptor, v, c.at)
			}
		}
		return unknown
	})
}

func (m *machine) callOutput(name string, c *call) *value {
	switch name {
	case "print", "console.log", "console.info", "console.debug", "console.error", "console.warn":
		target := c.argument(-1, "file")
		if name == "console.error" || name == "console.warn" {
			target = library("stderr")
		} else if target.kind == absentKind {
			target = library("stdout")
		}
		if c.spread {
			c.arguments = append(c.arguments, unknown)
		}
		m.printTo(target, c, append(c.arguments, newline)...)
	case "stdout.write", "stderr.write", "stdout.writeSync", "stderr.writeSync", "stdout.end", "stderr.end":
		stream, _, _ := strings.Cut(name, ".")
		if c.first() != absent {
			m.printTo(library(stream), c, c.first())
		}
		if done := c.argument(1, ""); done.kind == functionKind {
			m.invoke(done, &call{at: c.at})
		}
	case "json.dump":
		m.printTo(c.argument(1, "fp"), c, encoded(c.first()))
	case "fs.writeSync", "fs.writeFileSync", "fs.writeFile", "os.write", "Bun.write":
		if m.descriptor(c.first(), c.at) == 0 {
			m.facts.KeepsState = true
		} else {
			m.printTo(c.first(), c, c.argument(1, ""))
		}
	case "logging.getLogger":
		return library("logging")
	case "logging.basicConfig", "logging.StreamHandler":
		m.logsToStdout = m.logsToStdout || c.argument(0, "stream").is("stdout") && c.argument(-1, "level").is("logging.INFO")
	case "logging.info", "logging.warning", "logging.error", "logging.critical", "logging.exception":
		if m.logsToStdout {
			m.write(stdout, m.concatTexts([]*value{c.first(), unknown}), c.at)
		} else {
			m.stderr = m.tick()
		}
	case "sys.exit", "exit", "quit", "os._exit", "SystemExit", "process.exit", "Deno.exit":
		m.exitWith(c)
	default:
		return nil
	}
	return unknown
}

func (m *machine) exitWith(c *call) {
	m.exit(m.each(c.first(), func(status *value) *value {
		switch {
		case status.kind == absentKind, status.kind == nullKind:
			return m.status.value
		case status.kind == textKind && m.unit.language == python: // a message
			m.write(stderr, status, c.at)
			return failure
		}
		return status
	}), c.at)
}

func (m *machine) callInput(name string, c *call) *value {
	switch first := c.first(); name {
	case "stdin.read", "stdin.readline", "stdin.text", "input":
		if first != absent && name != "input" || m.unit.language == javascript && name == "stdin.read" {
			return m.peekStdin()
		}
		return m.readStdin(c.at)
	case "stdin.json":
		return m.decode(m.readStdin(c.at))
	case "json.load", "stream/consumers.json":
		return m.decode(m.readFile(first, c.at))
	case "fs.readFileSync", "fs.readFile", "stream/consumers.text", "Deno.readTextFile":
		return m.readFile(first, c.at)
	case "stdin.setEncoding", "stdin.resume", "stdin.stream":
		return library("stdin")
	case "stdin.isatty":
		return no
	case "stdin.on", "stdin.once":
		m.listen(c)
		return library("stdin")
	case "readline.createInterface":
		if m.member(first, "input", c.at).is("stdin") {
			return library("stdin")
		}
	case "Response", "io.TextIOWrapper":
		if first.is("stdin") || first.is("stdout") || first.is("stderr") {
			return first
		}
	case "os.getenv", "env.get":
		return m.orDefault(m.index(library("env"), first), c.argument(1, "default"))
	}
	return nil
}

// listen follows a listener on stdin. The event comes in one piece.
func (m *machine) listen(c *call) {
	listener := c.argument(1, "")
	switch event, _ := c.first().known(); event {
	case "data", "line", "readable":
		m.invoke(listener, &call{at: c.at, arguments: []*value{m.peekStdin()}})
	case "end", "close":
		run := func() { m.invoke(listener, &call{at: c.at}) }
		if m.inPromise {
			run()
		} else {
			m.later = append(m.later, run)
		}
	default:
		m.callBack(c)
	}
}

// decode parses a JSON text.
func (m *machine) decode(v *value) *value {
	return m.each(v, func(v *value) *value {
		switch {
		case v.kind == jsonKind:
			return v.items[0]
		case v.kind == textKind && v.isBlank():
			return null.missing(v.miss)
		}
		return derived(v)
	})
}

// orDefault is the result of a look-up that has a default.
func (m *machine) orDefault(found, other *value) *value {
	if other == absent {
		other = m.nothing()
	}
	return m.each(found, func(found *value) *value {
		if found.kind == absentKind {
			return inPlaceOf(found, other)
		}
		fallBack(found, other)
		return found
	})
}

func (m *machine) callValues(name string, c *call) *value {
	switch first := c.first(); name {
	case "json.loads", "JSON.parse":
		return m.decode(first)
	case "json.dumps", "JSON.stringify":
		if replacer := c.argument(1, ""); name == "JSON.stringify" && !replacer.isScalar() {
			return encoded(unknown)
		}
		return encoded(first)
	case "str", "String", "Buffer.concat", "Buffer.from", "Promise.resolve", "Object.freeze", "url.fileURLToPath", "textwrap.dedent":
		if first.kind == listKind && name == "Buffer.concat" {
			return m.joinList(first, empty)
		} else if first.kind == objectKind && name == "str" || !first.isScalar() && first.kind != objectKind || first.kind == textKind ||
			name == "Promise.resolve" || name == "Object.freeze" {
			return first
		}
	case "bool", "Boolean":
		return m.truthy(first).value(first)
	case "set", "frozenset", "tuple", "list", "Set":
		if first.kind == listKind {
			return first
		}
	case "dict", "Object.assign":
		target := first
		if name == "dict" {
			target = m.newObject(c.at)
		}
		return m.update(target, c)
	case "Error", "Exception", "RuntimeError", "ValueError", "PermissionError":
		return m.concatTexts([]*value{first, unknown})
	case "Promise.race": // with a time limit
		if first.kind == listKind && len(first.items) > 0 {
			return first.items[0]
		}
	case "Promise":
		return m.promise(c)
	case "require", "import":
		if module, isKnown := first.known(); isKnown {
			return m.load(module)
		}
		return foreign
	case "module.createRequire":
		return library("require")
	case "eval", "exec", "Function", "__import__", "getattr", "globals":
		return m.callForeign(c)
	}
	return nil
}

// update copies the members of a call's arguments, and its keywords, to an object.
func (m *machine) update(target *value, c *call) *value {
	if target.kind != objectKind {
		return derived(target)
	}
	for _, from := range c.arguments {
		if from != target {
			m.putAll(target.object, from)
		}
	}
	for _, named := range c.keywords {
		m.put(target.object, text(named.key, named.at), named.value)
	}
	if c.spread {
		m.put(target.object, unknown, unknown)
	}
	return target
}

// promise stands for the values that it is resolved with.
func (m *machine) promise(c *call) *value {
	var result *value
	resolve := &function{native: func(c *call) *value { result = m.join(result, c.first()); return unknown }}
	reject := &function{native: func(*call) *value { return unknown }}
	outer := m.inPromise
	m.inPromise = true
	m.invoke(c.first(), &call{at: c.at, arguments: []*value{{kind: functionKind, function: resolve}, {kind: functionKind, function: reject}}})
	if m.inPromise = outer; result == nil || result.isBlank() {
		return unknown
	}
	return result
}

func (m *machine) callSystem(name string, c *call) *value {
	switch first := c.first(); name {
	case "pathlib.Path":
		if len(c.arguments) > 0 && first.miss == nil {
			return &value{kind: fileKind, text: m.joinPath(c.arguments).text}
		}
	case "os.path.join", "path.join", "path.resolve", "os.path.abspath", "os.path.realpath":
		if len(c.arguments) > 0 && first.miss == nil {
			return m.joinPath(c.arguments)
		}
	case "os.path.dirname", "path.dirname":
		if path, isKnown := first.known(); isKnown {
			return pathText(directoryOf(path))
		}
	case "process.cwd", "os.getcwd":
		return m.dir.value
	case "process.chdir", "os.chdir":
		m.set(m.dir, unknown)
	case "open":
		return m.open(first, c.argument(1, "mode"), c.at)
	case "os.remove", "os.unlink", "os.mkdir", "os.replace", "os.open", "fs.unlinkSync", "fs.rmSync", "fs.openSync", "sqlite3.connect":
		m.facts.KeepsState = true
	case "subprocess.run", "subprocess.call", "subprocess.check_call", "subprocess.check_output", "subprocess.Popen", "os.system",
		"Bun.spawn", "Bun.spawnSync":
		m.start(c)
	default:
		if strings.HasPrefix(name, "child_process.") {
			m.start(c)
		} else if strings.HasPrefix(name, "os.exec") {
			m.loseSight()
		}
	}
	return nil
}

func (m *machine) joinPath(parts []*value) *value {
	joined := ""
	for _, part := range parts {
		if next := m.spell(part); joined == "" || filepath.IsAbs(next) {
			joined = next
		} else {
			joined += "/" + next
		}
	}
	return &value{kind: textKind, text: joined, fromEvent: derived(parts...).fromEvent}
}

func (m *machine) open(path, mode *value, at place) *value {
	if path.kind == numberKind && path.text == "0" || m.standardStream(path, at) == 0 {
		return library("stdin")
	}
	if m.pass(path); strings.ContainsAny(mode.text, "wx+") {
		m.facts.KeepsState = true
	}
	return &value{kind: fileKind, text: m.spell(path)}
}

// start allows for a program that the script starts.
func (m *machine) start(c *call) {
	var words []*value
	changesSetting := c.argument(-1, "env") != absent || c.argument(-1, "cwd") != absent || len(m.environment.members) > 0
	for _, v := range c.arguments {
		switch v.kind {
		case listKind:
			words = append(words, v.items...)
		case objectKind:
			changesSetting = changesSetting || v.object.find("env") != nil || v.object.find("cwd") != nil
		case textKind:
			m.pass(v)
			for word := range strings.FieldsSeq(v.text) {
				words = append(words, text(word, v.at))
			}
		default:
			words = append(words, v)
		}
	}
	m.spawn(words, c.at, changesSetting)
	m.lastText = nil // the program may give the reason
}

// method follows a call of a member of the receiver.
func (m *machine) method(name string, c *call) *value {
	receiver := c.receiver
	switch {
	case receiver.is("env") && name == "get":
		return m.callLibrary("env.get", c)
	case receiver.kind == libraryKind && !receiver.is("argv") && name != "then":
		return m.invoke(m.libraryMember(receiver, name, c.at), c)
	case receiver.kind == objectKind && receiver.object.find(name) != nil:
		return m.eachPath(m.objectMember(receiver, name), func(target *value) *value { return m.invoke(target, c) })
	case name == "then" && c.first().kind == functionKind:
		return m.invoke(c.first(), &call{at: c.at, arguments: []*value{receiver}})
	case name == "catch", name == "finally":
		m.callBack(c)
		return receiver
	case receiver.kind == foreignKind, receiver.kind == objectKind && receiver.object.open.value == foreign:
		return m.callForeign(c)
	}
	for _, group := range [...]func(*machine, string, *call) *value{
		(*machine).dictionaryMethod, (*machine).listMethod, (*machine).textMethod, (*machine).fileMethod,
	} {
		if result := group(m, name, c); result != nil {
			return result
		}
	}
	m.callBack(c, m.element(receiver))
	return derived(append(c.arguments, receiver)...)
}

func (m *machine) dictionaryMethod(name string, c *call) *value {
	receiver, key := c.receiver, c.first()
	if receiver.kind != objectKind && receiver.kind != eventKind && receiver.miss == nil {
		return nil
	}
	switch name {
	case "get":
		return m.orDefault(m.index(receiver, key), c.argument(1, "default"))
	case "hasOwnProperty":
		return m.contains(receiver, key)
	case "copy":
		if receiver.kind == objectKind {
			return m.update(m.newObject(c.at), &call{arguments: []*value{receiver}})
		}
		return receiver
	case "update":
		return m.update(receiver, c)
	case "setdefault":
		if receiver.kind == eventKind {
			m.storeMember(receiver, key, unknown)
		}
		v := m.orDefault(m.index(receiver, key), c.argument(1, "default"))
		m.storeMember(receiver, key, v)
		return v
	case "pop":
		v := m.orDefault(m.index(receiver, key), c.argument(1, "default"))
		m.storeMember(receiver, key, absent)
		return v
	}
	return nil
}

func (m *machine) listMethod(name string, c *call) *value {
	list := c.receiver
	if list.kind != listKind {
		return nil
	}
	switch name {
	case "includes", "has":
		return m.contains(list, c.first())
	case "join":
		return m.joinList(list, c.first())
	case "push", "append":
		// Only the pieces of stdin are kept, since the list is not undone with the path.
		if c.first() == rawEvent && len(list.items) == 0 && !list.open {
			list.items = c.arguments
			return unknown
		}
		list.open = true
	case "extend", "insert", "unshift", "add", "pop", "remove", "splice", "clear":
		list.open = true
	}
	return nil
}

func (m *machine) joinList(list, separator *value) *value {
	if list.kind != listKind || list.open || len(list.items) == 0 {
		return derived(list)
	}
	parts := []*value{list.items[0]}
	for _, item := range list.items[1:] {
		parts = append(parts, separator, item)
	}
	return m.concat(parts...)
}

func (m *machine) textMethod(name string, c *call) *value {
	receiver := c.receiver
	switch name {
	case "strip", "lstrip", "rstrip", "trim", "trimEnd", "trimStart", "toString", "decode", "encode":
		if receiver.kind == textKind && !strings.HasSuffix(name, "code") && name != "toString" && c.first() == absent {
			trimmed := *receiver
			trimmed.text = strings.TrimSpace(receiver.text)
			return &trimmed
		} else if receiver.kind == jsonKind || receiver.kind == textKind && c.first() == absent {
			return receiver
		} else if name == "decode" && c.first().kind == jsonKind { // a TextDecoder's
			return c.first()
		}
	case "join":
		if receiver.kind == textKind {
			return m.joinList(c.first(), receiver)
		}
	case "format":
		if receiver.kind == textKind && !strings.Contains(receiver.text, "{{") {
			before, _, _ := strings.Cut(receiver.text, "{")
			return text(before+answer.Unknown, receiver.at)
		}
	}
	return nil
}

func (m *machine) fileMethod(name string, c *call) *value {
	switch name {
	case "write_text", "write_bytes", "touch", "unlink":
		m.facts.KeepsState = true
	case "open":
		return m.open(c.receiver, c.argument(0, "mode"), c.at)
	}
	if c.receiver.kind != fileKind {
		return nil
	}
	switch name {
	case "resolve", "absolute":
		return c.receiver
	case "read", "read_text":
		return m.readFile(c.receiver, c.at)
	}
	return nil
}
