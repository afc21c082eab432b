package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
)

// method follows a call of a member of the receiver.
func (m *machine) method(name string, c *call) *value {
	receiver := c.receiver
	switch {
	case receiver.is("env") && name == "get":
		return m.callLibrary("env.get", c)
	case receiver.is("argv") && name == "includes":
		return m.contains(receiver, c.first())
	case receiver.is("argv") && name == "slice" && c.first().text == "2" && len(m.arguments) > 1:
		return &value{kind: listKind, items: slices.Clone(m.arguments[1:])}
	case receiver.kind == libraryKind && !receiver.is("argv") && name != "then":
		return m.invoke(m.libraryMember(receiver, name, c.at), c)
	case receiver.kind == objectKind && receiver.object.find(name) != nil:
		return m.eachPath(m.objectMember(receiver, name), func(target *value) *value { return m.invoke(target, c) })
	case name == "then" && (c.first().kind == functionKind || c.first().kind == libraryKind):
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
	miss, result := m.callBack(c, m.element(receiver)), derived(append(c.arguments, receiver)...)
	if slices.Contains([]string{"some", "every", "find", "filter"}, name) {
		return result.missing(miss)
	}
	return result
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

func (m *machine) textMethod(name string, c *call) *value {
	receiver := c.receiver
	switch name {
	case "strip", "lstrip", "rstrip", "trim", "trimEnd", "trimStart", "toString", "decode", "encode":
		switch isPlain := receiver.kind == textKind && c.first() == absent; {
		case isPlain && (strings.Contains(name, "strip") || strings.HasPrefix(name, "trim")):
			trimmed := *receiver
			trimmed.text = strings.TrimSpace(receiver.text)
			return &trimmed
		case isPlain, receiver.kind == jsonKind:
			return receiver
		case name == "decode" && c.first().kind == jsonKind: // a TextDecoder's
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
