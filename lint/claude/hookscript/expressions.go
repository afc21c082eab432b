package hookscript

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/syntax/code"
)

// nothing is what a function gives that returns no value.
func (m *machine) nothing() *value {
	if m.unit.language == python {
		return null
	}
	return absent
}

func (m *machine) evalOr(node *code.Node, otherwise *value) *value {
	if node == nil {
		return otherwise
	}
	return m.eval(node)
}

func (m *machine) evalAll(nodes []*code.Node) []*value {
	values := make([]*value, len(nodes))
	for i, node := range nodes {
		values[i] = m.eval(node)
	}
	return values
}

func (m *machine) eval(node *code.Node) *value {
	if !m.step() {
		return unknown
	}
	switch kids := node.Kids; node.Kind {
	case code.Name:
		return m.name(node)
	case code.String:
		m.mention(node.Text)
		return text(node.Text, m.at(node))
	case code.Number:
		return &value{kind: numberKind, text: node.Text, at: m.at(node)}
	case code.Constant:
		return m.constant(node)
	case code.Template:
		return m.template(node)
	case code.List:
		return m.list(node)
	case code.Object:
		return m.dictionary(node)
	case code.Member:
		return m.memberOf(m.eval(kids[0]), node)
	case code.Call:
		return m.call(node)
	case code.Function:
		return m.closure(node)
	case code.Class:
		return m.class(node)
	case code.Import:
		return m.load(node.Text)
	case code.Not:
		operand := m.eval(kids[0])
		return m.truthy(operand).not().value(operand)
	case code.And, code.Or:
		return m.logic(node)
	case code.Binary:
		return m.binary(node.Text, m.eval(kids[0]), m.eval(kids[1]))
	case code.Choose:
		tested := m.eval(kids[0])
		result := m.choose(kids[0], tested, func() *value { return m.eval(kids[1]) }, func() *value { return m.eval(kids[2]) })
		if tested.miss != nil && result.works() {
			tested.miss.HasFallback = true
		}
		return result
	case code.Assign:
		return m.assignment(node)
	case code.Delete:
		m.store(kids[0], absent)
		return unknown
	case code.Other:
		operands := m.evalAll(kids)
		if node.Text == "typeof" && operands[0].kind == absentKind {
			return text("undefined", m.at(node)).missing(operands[0].miss)
		}
		return derived(operands...)
	case code.Loop, code.If: // within a comprehension
		outer := m.scope
		m.scope = m.newScope(outer)
		m.run(node)
		m.scope = outer
		return unknown
	default:
		return derived(m.evalAll(kids)...)
	}
}

func (m *machine) constant(node *code.Node) *value {
	v := &value{kind: booleanKind, text: node.Text, at: m.at(node)}
	switch node.Text {
	case "null":
		v.kind, v.text = nullKind, ""
	case "undefined":
		return absent
	}
	return v
}

func (m *machine) template(node *code.Node) *value {
	v := m.concat(m.evalAll(node.Kids)...)
	if v.kind == textKind && len(node.Kids) > 1 {
		v.at = m.at(node)
	}
	return v
}

func (m *machine) list(node *code.Node) *value {
	list := &value{kind: listKind, items: m.evalAll(node.Kids), at: m.at(node)}
	list.open = slices.ContainsFunc(node.Kids, func(kid *code.Node) bool { return kid.Kind == code.Spread || kid.Kind == code.Other })
	return list
}

func (m *machine) newObject(at place) *value {
	return &value{kind: objectKind, object: &object{open: cell{made: m.tick()}}, at: at}
}

func (m *machine) dictionary(node *code.Node) *value {
	v := m.newObject(m.at(node))
	for _, kid := range node.Kids {
		if kid.Kind == code.Pair {
			m.put(v.object, m.eval(kid.Kids[0]), m.eval(kid.Kids[1]))
		} else if kid.Kind == code.Spread {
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
		// In Python the fields of the event are no attributes, and in JavaScript its methods are no fields.
		if owner.kind == eventKind && node.Text == "." && (m.unit.language == python || key.Text == "length") {
			return eventData
		}
		return m.member(owner, key.Text, m.at(key))
	}
	return m.index(owner, m.eval(key))
}

// index is member for a key that is computed.
func (m *machine) index(owner, key *value) *value {
	return m.each(key, func(key *value) *value {
		if name, isKnown := key.known(); isKnown || key.kind == numberKind && !owner.isEvent() {
			return m.member(owner, name, key.at)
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
		return absent.missing(owner.miss)
	case textKind, numberKind:
		if key == "value" && m.unit.language == python { // of an enumeration
			return owner
		}
	default:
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
	return absent.missing(owner.miss)
}

// logic follows "and" and "or", which give one of their operands.
func (m *machine) logic(node *code.Node) *value {
	left := m.eval(node.Kids[0])
	stops := func(v *value) truth {
		switch {
		case node.Kind == code.And:
			return m.truthy(v).not()
		case node.Text != "??":
			return m.truthy(v)
		case v.kind == absentKind, v.kind == nullKind:
			return never
		case v.isScalar(), m.truthy(v) == always:
			return always
		}
		return maybe
	}
	outcome := forAll(left, stops)
	if outcome == always {
		return left
	}
	var kept *value
	for _, item := range left.alternatives() {
		if stops(item) != never {
			kept = m.join(kept, item)
		}
	}
	right := unknown
	result := m.branch(outcome, func() *value { return kept }, func() *value {
		if node.Kind == code.And {
			m.narrow(node.Kids[0], always)
		}
		right = m.eval(node.Kids[1])
		return right
	})
	if node.Kind == code.And {
		return result.missing(left.miss)
	}
	fallBack(left, right)
	return inPlaceOf(left, result)
}

func (m *machine) binary(operator string, left, right *value) *value {
	switch operator {
	case "==":
		return m.equal(left, right).value(left, right)
	case "!=":
		return m.equal(left, right).not().value(left, right)
	case "in":
		return m.contains(right, left)
	case "+":
		isText := func(v *value) bool { return v.kind == textKind || v.kind == jsonKind }
		if isText(left) || isText(right) {
			return m.concat(left, right)
		}
	case "/":
		if left.kind == fileKind {
			return &value{kind: fileKind, text: left.text + "/" + m.spell(right)}
		}
	case "%":
		if format, isKnown := left.known(); isKnown {
			arguments := []*value{right}
			if right.kind == listKind {
				arguments = right.items
			}
			return m.format(text(format, left.at), arguments)
		}
	}
	return derived(left, right)
}

// format fills in the % directives of Python and of printf.
func (m *machine) format(format *value, arguments []*value) *value {
	var parts []*value
	for rest := format.text; ; {
		before, after, found := strings.Cut(rest, "%")
		if parts = append(parts, text(before, format.at)); !found {
			return m.concat(parts...)
		}
		verb := strings.IndexFunc(after, func(c rune) bool { return !strings.ContainsRune("0123456789.-+ #*", c) })
		switch {
		case verb < 0:
			return unknown
		case after[verb] == '%':
			parts = append(parts, text("%", place{}))
		case len(arguments) == 0:
			parts = append(parts, empty)
		case verb == 0 && after[0] == 's':
			parts, arguments = append(parts, arguments[0]), arguments[1:]
		default:
			parts, arguments = append(parts, derived(arguments[0])), arguments[1:]
		}
		rest = after[verb+1:]
	}
}

// contains is "item in collection".
func (m *machine) contains(collection, item *value) *value {
	outcome := maybe
	switch collection.kind {
	case eventKind:
		if collection.text != "" && collection.text != toolInput {
			break // it may be a text
		}
		if found := m.index(collection, item); found.miss != nil {
			return no.missing(found.miss)
		}
	case listKind:
		outcome = never
		for _, listed := range collection.items {
			if equal := m.equal(item, listed); equal != never && outcome != always {
				outcome = equal
			}
		}
		if outcome == never && (collection.open || len(collection.items) == 0) {
			outcome = maybe
		}
	case textKind:
		if part, isKnown := item.known(); isKnown && !strings.Contains(collection.text, answer.Unknown) {
			outcome = truthOf(strings.Contains(collection.text, part))
		}
	default:
	}
	return outcome.value(item, collection)
}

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
		default:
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
