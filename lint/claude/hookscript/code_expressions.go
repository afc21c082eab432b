package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/syntax/code"
)

// noResult is what a function gives that returns no value.
func (m *machine) noResult() *value {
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
		return replacing(tested, m.choose(kids[0], tested, func() *value { return m.eval(kids[1]) },
			func() *value { return m.eval(kids[2]) }))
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
		m.scope, m.evaluated = m.newScope(outer), unknown
		m.run(node)
		m.scope = outer
		return unknown.missing(m.evaluated.miss)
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
	list.open = slices.ContainsFunc(node.Kids, func(kid *code.Node) bool {
		return kid.Kind == code.Spread || kid.Kind == code.Other
	})
	return list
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
		case v.isNothing():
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
	// "a or not b" gives up unless b holds, just as "not a and b" goes on only then.
	needsBoth := node.Kind == code.And || isNegation(node.Kids[1])
	kept, right := m.keep(left, func(v *value) bool { return stops(v) != never }), unknown
	result := m.branch(outcome, func() *value { return kept }, func() *value {
		if node.Kind == code.And {
			m.narrow(node.Kids[0], always)
		}
		right = m.eval(node.Kids[1])
		if m.ended && node.Kind == code.And { // it stands for an "if" around an exit
			m.decide(left)
		}
		if needsBoth && right.miss != nil { // the left side is no fallback for it
			unmarked := *right
			unmarked.miss = nil
			return &unmarked
		}
		return right
	})
	if needsBoth {
		return result.missing(left.miss).missing(right.miss)
	}
	fallBack(left, right)
	return inPlaceOf(left, result)
}

func isNegation(node *code.Node) bool {
	return node.Kind == code.Not || node.Kind == code.Binary && node.Text == "!="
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

// contains is "item in collection".
func (m *machine) contains(collection, item *value) *value {
	if collection.is("argv") && m.arguments != nil {
		collection = &value{kind: listKind, items: m.arguments}
	}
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
	}
	return outcome.value(item, collection)
}
