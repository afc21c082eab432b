package hookscript

import (
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/syntax/code"
)

// callLibrary follows a call of something that Python, Node.js, Bun or Deno brings.
func (m *machine) callLibrary(name string, c *call) *value {
	if c.argument(-1, "object_hook") != absent { // it makes something else of the JSON
		return derived(m.peekStdin())
	}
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
	if slices.ContainsFunc(c.arguments, func(v *value) bool { return v.is("process.exit") || v.is("sys.exit") }) {
		m.loseSight()
	}
	m.callBack(c)
	return derived(c.arguments...)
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
		other = m.noResult()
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
		if c.argument(1, "").kind == functionKind { // it makes something else of the JSON
			return derived(first)
		}
		return m.decode(first)
	case "typing.cast":
		return c.argument(1, "val")
	case "console.log.bind", "console.error.bind":
		return native(func(later *call) *value {
			arguments := slices.Concat(c.arguments[min(1, len(c.arguments)):], later.arguments)
			return m.callLibrary(strings.TrimSuffix(name, ".bind"), &call{later.at, nil, arguments, nil, later.spread})
		})
	case "json.dumps", "JSON.stringify":
		if replacer := c.argument(1, ""); name == "JSON.stringify" && !replacer.isScalar() {
			return encoded(unknown)
		}
		return encoded(first)
	case "Promise.resolve", "Object.freeze":
		return first
	case "Buffer.concat":
		return m.joinList(first, empty)
	case "str", "String", "Buffer.from", "url.fileURLToPath", "textwrap.dedent":
		// An object stays one, since it is then printed in the language's own notation.
		if !first.isScalar() || first.kind == textKind {
			return first
		}
	case "dataclasses.asdict":
		if len(c.keywords) == 0 && first.kind == objectKind && first.object.fields != nil {
			return m.asDictionary(first, c.at, 0)
		}
	case "isinstance":
		if first.kind == eventKind && m.truthy(first) == always && c.argument(1, "").is("dict") {
			return yes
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
	case "eval", "exec", "Function", "__import__", "getattr", "globals", "contextlib.redirect_stdout",
		"Reflect.set", "Reflect.deleteProperty", "Object.defineProperty":
		return m.callForeign(c)
	}
	return nil
}

// update copies the members of a call's arguments, and its keywords, to an object.
func (m *machine) update(target *value, c *call) *value {
	if target.kind == eventKind {
		m.extendEvent(target, c)
	}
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

// extendEvent is update for the event, which then has further keys.
func (m *machine) extendEvent(event *value, c *call) {
	sources := *c
	sources.arguments = slices.DeleteFunc(slices.Clone(c.arguments), func(v *value) bool { return v == event })
	further := m.update(m.newObject(c.at), &sources).object
	for _, member := range further.members {
		m.added = append(m.added, member.key)
	}
	if further.open.value != nil {
		m.added = append(m.added, anyKey)
	}
}

// promise stands for the values that it is resolved with.
func (m *machine) promise(c *call) *value {
	var result *value
	resolve := native(func(c *call) *value { result = m.join(result, c.first()); return unknown })
	reject := native(func(*call) *value { return unknown })
	outer := m.inPromise
	m.inPromise = true
	m.invoke(c.first(), &call{at: c.at, arguments: []*value{resolve, reject}})
	m.inPromise = outer
	if result == nil || result.isBlank() {
		return unknown
	}
	return result
}

// libraryMember gives one name to what the runtimes have under several.
func (m *machine) libraryMember(owner *value, key string, at place) *value {
	isRuntime := slices.Contains([]string{"sys", "os", "process", "Bun", "Deno"}, owner.text)
	isStream := slices.Contains([]string{"stdin", "stdout", "stderr"}, owner.text)
	switch {
	case key == "default", owner.text == "fs" && key == "promises",
		isStream && slices.Contains([]string{"buffer", "fd", "readable"}, key):
		return owner
	case isRuntime && slices.Contains([]string{"stdin", "stdout", "stderr", "env", "argv"}, key):
		return library(key)
	case isRuntime && key == "environ":
		return library("env")
	case owner.text == "stdin" && key == "isTTY":
		return no
	case owner.text == "env" && (key != "get" || m.unit.language == javascript):
		return m.environmentVariable(key, at)
	case owner.text == "argv":
		return m.argv(key, at)
	case owner.text == "require" && key == "main" && !m.unit.isImported:
		return m.name(&code.Node{Kind: code.Name, Text: "module"})
	case owner.text == "import.meta" && key == "main":
		return truthOf(!m.unit.isImported).value()
	case owner.text == "import.meta" && key == "url":
		return pathText(m.unit.path())
	case owner.text == "import.meta" && strings.HasPrefix(key, "dir"):
		return pathText(directoryOf(m.unit.path()))
	}
	return library(owner.text + "." + key)
}

func (m *machine) environmentVariable(name string, at place) *value {
	// Whether the shell has exported a variable of its own is not followed.
	if c := m.environment.lookup(name); c != nil && c.value != nil {
		return c.value
	}
	return m.variable(name, at)
}

func (m *machine) argv(key string, at place) *value {
	index, err := strconv.Atoi(key)
	if m.unit.language == javascript && m.unit.path() != "" {
		index-- // the runtime comes first
	}
	if err != nil || index < 1 {
		return unknown
	}
	return m.argument(index, "argv["+key+"]", at)
}
