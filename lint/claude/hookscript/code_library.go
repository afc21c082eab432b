package hookscript

import (
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/syntax/code"
)

// callLibrary follows a call of something that Python, Node.js, Bun or Deno brings.
func (in *interpreter) callLibrary(name string, c *call) *value {
	if c.argument(-1, "object_hook") != absent { // it makes something else of the JSON
		return derived(in.peekStdin())
	}
	for _, group := range [...]func(*interpreter, string, *call) *value{
		(*interpreter).callOutput, (*interpreter).callInput, (*interpreter).callValues, (*interpreter).callSystem,
	} {
		if result := group(in, name, c); result != nil {
			return result
		}
	}
	if slices.ContainsFunc(c.arguments, func(v *value) bool { return v.isLibrary("stdin") }) {
		in.peekStdin()
		return eventData
	}
	if slices.ContainsFunc(c.arguments, func(v *value) bool { return v.isLibrary("process.exit") || v.isLibrary("sys.exit") }) {
		in.assumeOpaqueCode()
	}
	in.runCallbacks(c)
	return derived(c.arguments...)
}

// parseJSON parses a JSON text.
func (in *interpreter) parseJSON(v *value) *value {
	return in.mapUnion(v, func(v *value) *value {
		switch {
		case v.kind == jsonKind:
			return v.items[0]
		case v.kind == textKind && v.isBlank():
			return null.withMissing(v.missing)
		}
		return derived(v)
	})
}

// orDefault is the result of a look-up that has a default.
func (in *interpreter) orDefault(found, other *value) *value {
	if other == absent {
		other = in.noResult()
	}
	return in.mapUnion(found, func(found *value) *value {
		if found.kind == absentKind {
			return fallbackValue(found, other)
		}
		noteFallback(found, other)
		return found
	})
}

func (in *interpreter) callValues(name string, c *call) *value {
	switch first := c.first(); name {
	case "json.loads", "JSON.parse":
		if c.argument(1, "").kind == functionKind { // it makes something else of the JSON
			return derived(first)
		}
		return in.parseJSON(first)
	case "typing.cast":
		return c.argument(1, "val")
	case "console.log.bind", "console.error.bind":
		return newNative(func(later *call) *value {
			arguments := slices.Concat(c.arguments[min(1, len(c.arguments)):], later.arguments)
			return in.callLibrary(strings.TrimSuffix(name, ".bind"), &call{later.at, nil, arguments, nil, later.spread})
		})
	case "json.dumps", "JSON.stringify":
		if replacer := c.argument(1, ""); name == "JSON.stringify" && !replacer.isScalar() {
			return jsonOf(unknown)
		}
		return jsonOf(first)
	case "Promise.resolve", "Object.freeze":
		return first
	case "Buffer.concat":
		return in.joinList(first, emptyText)
	case "str", "String", "Buffer.from", "url.fileURLToPath", "textwrap.dedent":
		// An object stays one, since it is then printed in the language's own notation.
		if !first.isScalar() || first.kind == textKind {
			return first
		}
	case "dataclasses.asdict":
		if len(c.keywords) == 0 && first.kind == objectKind && first.object.fields != nil {
			return in.asDictionary(first, c.at, 0)
		}
	case "isinstance":
		if first.kind == eventKind && in.truthy(first) == always && c.argument(1, "").isLibrary("dict") {
			return trueValue
		}
	case "bool", "Boolean":
		return in.truthy(first).value(first)
	case "set", "frozenset", "tuple", "list", "Set":
		if first.kind == listKind {
			return first
		}
	case "dict", "Object.assign":
		target := first
		if name == "dict" {
			target = in.newObject(c.at)
		}
		return in.updateObject(target, c)
	case "Error", "Exception", "RuntimeError", "ValueError", "PermissionError":
		return in.concatTexts([]*value{first, unknown})
	case "Promise.race": // with a time limit
		if first.kind == listKind && len(first.items) > 0 {
			return first.items[0]
		}
	case "Promise":
		return in.promise(c)
	case "require", "import":
		if module, isKnown := first.knownText(); isKnown {
			return in.importModule(module)
		}
		return opaque
	case "module.createRequire":
		return newLibrary("require")
	case "eval", "exec", "Function", "__import__", "getattr", "globals", "contextlib.redirect_stdout",
		"Reflect.set", "Reflect.deleteProperty", "Object.defineProperty":
		return in.callOpaque(c)
	}
	return nil
}

// updateObject copies the members of a call's arguments, and its keywords, to an object.
func (in *interpreter) updateObject(target *value, c *call) *value {
	if target.kind == eventKind {
		in.extendEvent(target, c)
	}
	if target.kind != objectKind {
		return derived(target)
	}
	for _, from := range c.arguments {
		if from != target {
			in.copyMembers(target.object, from)
		}
	}
	for _, named := range c.keywords {
		in.setMember(target.object, newText(named.key, named.at), named.value)
	}
	if c.spread {
		in.setMember(target.object, unknown, unknown)
	}
	return target
}

// extendEvent is update for the event, which then has further keys.
func (in *interpreter) extendEvent(event *value, c *call) {
	sources := *c
	sources.arguments = slices.DeleteFunc(slices.Clone(c.arguments), func(v *value) bool { return v == event })
	further := in.updateObject(in.newObject(c.at), &sources).object
	for _, member := range further.members {
		in.addedKeys = append(in.addedKeys, member.key)
	}
	if further.open.value != nil {
		in.addedKeys = append(in.addedKeys, anyKey)
	}
}

// promise stands for the values that it is resolved with.
func (in *interpreter) promise(c *call) *value {
	var result *value
	resolve := newNative(func(c *call) *value { result = in.join(result, c.first()); return unknown })
	reject := newNative(func(*call) *value { return unknown })
	outer := in.inPromise
	in.inPromise = true
	in.invoke(c.first(), &call{at: c.at, arguments: []*value{resolve, reject}})
	in.inPromise = outer
	if result == nil || result.isBlank() {
		return unknown
	}
	return result
}

// libraryMember gives one name to what the runtimes have under several.
func (in *interpreter) libraryMember(owner *value, key string, at place) *value {
	isRuntime := slices.Contains([]string{"sys", "os", "process", "Bun", "Deno"}, owner.text)
	isStream := slices.Contains([]string{"stdin", "stdout", "stderr"}, owner.text)
	switch {
	case key == "default", owner.text == "fs" && key == "promises",
		isStream && slices.Contains([]string{"buffer", "fd", "readable"}, key):
		return owner
	case isRuntime && slices.Contains([]string{"stdin", "stdout", "stderr", "env", "argv"}, key):
		return newLibrary(key)
	case isRuntime && key == "environ":
		return newLibrary("env")
	case owner.text == "stdin" && key == "isTTY":
		return falseValue
	case owner.text == "env" && (key != "get" || in.unit.language == javascript):
		return in.environmentVariable(key, at)
	case owner.text == "argv":
		return in.argv(key, at)
	case owner.text == "require" && key == "main" && !in.unit.isImported:
		return in.readVariable(&code.Node{Kind: code.Name, Text: "module"})
	case owner.text == "import.meta" && key == "main":
		return truthOf(!in.unit.isImported).value()
	case owner.text == "import.meta" && key == "url":
		return pathText(in.unit.path())
	case owner.text == "import.meta" && strings.HasPrefix(key, "dir"):
		return pathText(directoryOf(in.unit.path()))
	}
	return newLibrary(owner.text + "." + key)
}

func (in *interpreter) environmentVariable(name string, at place) *value {
	// Whether the shell has exported a variable of its own is not followed.
	if c := in.environment.lookup(name); c != nil && c.value != nil {
		return c.value
	}
	return in.inheritedVariable(name, at)
}

func (in *interpreter) argv(key string, at place) *value {
	index, err := strconv.Atoi(key)
	if in.unit.language == javascript && in.unit.path() != "" {
		index-- // the runtime comes first
	}
	if err != nil || index < 1 {
		return unknown
	}
	return in.argument(index, "argv["+key+"]", at)
}
