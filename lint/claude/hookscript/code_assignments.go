package hookscript

import (
	"slices"
	"strconv"

	"mcplint/lint/syntax/code"
)

func (m *machine) assignment(node *code.Node) *value {
	target, v := node.Kids[0], m.eval(node.Kids[1])
	if node.Text == "+=" {
		old := m.eval(target)
		if old.kind == listKind {
			old.open = true
			return old
		}
		v = m.binary("+", old, v)
	}
	m.store(target, v)
	return v
}

// bind is store for a parameter or a declaration, which makes variables of its own.
func (m *machine) bind(target *code.Node, v *value) {
	home := m.scope
	if target.Kind == code.Declare {
		for target.Text == "var" && home.isBlock {
			home = home.parent
		}
		target = target.Kids[0]
	}
	m.destructure(target, v, func(name *code.Node, v *value) {
		if name.Kind == code.Name {
			m.assign(home.declare(name.Text), v)
		} else {
			m.store(name, v)
		}
	})
}

func (m *machine) store(target *code.Node, v *value) {
	m.destructure(target, v, func(target *code.Node, v *value) {
		switch target.Kind {
		case code.Name:
			m.storeName(target.Text, v)
		case code.Member:
			m.storeMember(m.eval(target.Kids[0]), m.eval(target.Kids[1]), v)
		}
	})
}

func (m *machine) storeName(name string, v *value) {
	c := m.scope.lookup(name)
	switch {
	case name == "*" && v.kind == objectKind:
		m.putAll(&m.scope.object, v)
	case name == "*":
		m.set(&m.scope.open, foreign)
	case c == nil, m.unit.language == python && !slices.Contains(m.scope.shared, name):
		home := m.scope
		for slices.Contains(m.scope.shared, name) && home.parent != nil {
			home = home.parent
		}
		m.assign(home.declare(name), v)
	default:
		m.assign(c, v)
	}
}

func (m *machine) storeMember(owner, key, v *value) {
	for _, owner := range owner.alternatives() {
		switch {
		case owner.kind == objectKind:
			m.put(owner.object, key, v)
		case owner.kind == listKind:
			owner.open = true
		case owner.kind == eventKind:
			m.added = append(m.added, key.text)
		case owner.is("process") && key.text == "exitCode":
			m.set(m.status, m.chosen(v))
		case owner.is("sys") && key.text == "stdin" && !v.is("stdin"):
			m.stdin = eventData
		case owner.is("env"):
			m.set(m.environment.declare(key.text), v)
		case owner.is("console"), owner.is("stdout"), owner.is("sys") && key.text == "stdout" && !v.is("stdout"):
			m.loseSight()
			m.streams[stdout] = stream{}
		}
	}
}

// destructure takes a value apart by a pattern, and gives each plain target its part.
func (m *machine) destructure(pattern *code.Node, v *value, give func(target *code.Node, v *value)) {
	switch pattern.Kind {
	case code.Default, code.Assign:
		given := m.each(v, func(v *value) *value {
			if v.kind != absentKind {
				return v
			}
			return inPlaceOf(v, m.eval(pattern.Kids[1]))
		})
		m.destructure(pattern.Kids[0], given, give)
	case code.Spread:
		m.destructure(pattern.Kids[0], derived(v), give)
	case code.List:
		for i, kid := range pattern.Kids {
			if kid.Kind == code.Spread {
				v = derived(v)
			}
			m.destructure(kid, m.member(v, strconv.Itoa(i), m.at(kid)), give)
		}
	case code.Object:
		for _, kid := range pattern.Kids {
			if kid.Kind == code.Pair {
				m.destructure(kid.Kids[1], m.index(v, m.eval(kid.Kids[0])), give)
			} else {
				m.destructure(kid, v, give)
			}
		}
	default:
		give(pattern, v)
	}
}
