package hookscript

import (
	"cmp"
	"slices"
	"strconv"

	"mcplint/lint/syntax/code"
	"mcplint/schema"
)

func (m *machine) newObject(at place) *value {
	return &value{kind: objectKind, object: &object{open: cell{made: m.tick()}}, at: at}
}

func (m *machine) dictionary(node *code.Node) *value {
	v := m.newObject(m.at(node))
	for _, kid := range node.Kids {
		switch kid.Kind {
		case code.Pair:
			m.put(v.object, m.eval(kid.Kids[0]), m.eval(kid.Kids[1]))
		case code.Spread:
			m.putAll(v.object, m.spread(kid.Kids[0]))
		}
	}
	return v
}

// spread is what is spread into an object. Of "condition && object" that is the object, or nothing.
func (m *machine) spread(node *code.Node) *value {
	if node.Kind != code.And {
		return m.eval(node)
	}
	return m.choose(node.Kids[0], m.eval(node.Kids[0]),
		func() *value { return m.eval(node.Kids[1]) }, func() *value { return absent })
}

// put sets a member of an object.
func (m *machine) put(o *object, key, v *value) {
	name, isKnown := key.known()
	if !isKnown {
		// Any member may be the one.
		for _, member := range o.members {
			m.set(member.cell, unknown)
		}
		m.set(&o.open, yes)
		return
	}
	c := o.find(name)
	if c == nil {
		c = &cell{value: absent, made: o.open.made}
		o.members = append(o.members, member{name, key.at, c})
	}
	m.assign(c, v)
}

// putAll copies the members of one object to another.
func (m *machine) putAll(o *object, from *value) {
	sources := from.alternatives()
	for _, source := range sources {
		if source.kind != objectKind {
			if !source.isScalar() {
				m.put(o, unknown, unknown)
			}
			continue
		}
		for _, member := range source.object.members {
			v := member.value
			if old := o.find(member.key); len(sources) > 1 && old != nil {
				v = m.join(old.value, v)
			}
			if v != nil && v.kind != absentKind {
				m.put(o, text(member.key, member.at), v)
			}
		}
		if source.object.open.value != nil {
			m.set(&o.open, yes)
		}
	}
}

// memberOf reads the member that a node names.
func (m *machine) memberOf(owner *value, node *code.Node) *value {
	key := node.Kids[1]
	if key.Kind == code.String {
		m.mention(key.Text)
		if owner.isEvent() && schema.FindInput(m.input, key.Text) != nil {
			m.checkAccess(owner, node)
		}
		// In Python the fields of the event are no attributes, and in JavaScript its methods are no fields.
		if owner.kind == eventKind && node.Text == "." && (m.unit.language == python || key.Text == "length") {
			return eventData
		}
		return m.member(owner, key.Text, m.at(key))
	}
	return m.index(owner, m.eval(key))
}

// checkAccess finds a field that is taken from the whole event in a way that cannot work.
func (m *machine) checkAccess(owner *value, node *code.Node) {
	at, takes := m.at(node.Kids[1]), "takes "+strconv.Quote(node.Kids[1].Text)
	switch {
	case owner == rawEvent:
		m.note(LateCrash, at, takes+" from the event's text, which it has not parsed")
	case owner == wholeEvent && node.Text == "." && m.unit.language == python:
		m.note(m.crashHere(), at, takes+" as an attribute, but the event is a dictionary")
	}
}

// index is member for a key that is computed.
func (m *machine) index(owner, key *value) *value {
	tried := absent
	return m.each(key, func(key *value) *value {
		if name, isKnown := key.known(); isKnown || key.kind == numberKind && !owner.isEvent() {
			found := m.member(owner, name, key.at)
			fallBack(tried, found) // the keys are tried in turn
			tried = found
			return found
		}
		if owner.kind == objectKind && slices.ContainsFunc(owner.object.members, isFunction) { // a table of handlers
			handlers := cmp.Or(owner.object.open.value, absent)
			for _, member := range owner.object.members {
				m.noteComparison(key, text(member.key, member.at))
				handlers = m.join(handlers, member.value)
			}
			return handlers
		}
		return derived(key, owner)
	})
}

func isFunction(member member) bool { return member.value != nil && member.value.kind == functionKind }

func (m *machine) member(owner *value, key string, at place) *value {
	switch owner.kind {
	case choiceKind:
		return m.each(owner, func(owner *value) *value { return m.member(owner, key, at) })
	case eventKind:
		return m.field(owner, key, at)
	case libraryKind:
		return m.libraryMember(owner, key, at)
	case fileKind:
		if key == "parent" {
			return &value{kind: fileKind, text: directoryOf(owner.text)}
		}
	case listKind:
		if index, err := strconv.Atoi(key); err == nil && index >= 0 && index < len(owner.items) && !owner.open {
			return owner.items[index]
		}
	case objectKind:
		return m.objectMember(owner, key)
	case absentKind, nullKind:
		return memberOfMissing(owner, key)
	case textKind, numberKind:
		if key == "value" && m.unit.language == python { // of an enumeration
			return owner
		}
	}
	return derived(owner)
}

func (m *machine) objectMember(owner *value, key string) *value {
	switch c, open := owner.object.find(key), owner.object.open.value; {
	case c != nil && c.value != nil && (c.value.kind != absentKind || open == nil):
		return c.value
	case key == "default" && m.unit.language == javascript:
		return owner
	case open == foreign:
		return foreign
	case open != nil:
		return unknown
	}
	return memberOfMissing(owner, key)
}
