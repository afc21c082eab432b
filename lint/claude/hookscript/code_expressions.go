package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/syntax/code"
)

// noResult is what a function gives that returns no value.
func (in *interpreter) noResult() *value {
	if in.unit.language == python {
		return null
	}
	return absent
}

func (in *interpreter) evalOr(node *code.Node, otherwise *value) *value {
	if node == nil {
		return otherwise
	}
	return in.eval(node)
}

func (in *interpreter) evalAll(nodes []*code.Node) []*value {
	values := make([]*value, len(nodes))
	for i, node := range nodes {
		values[i] = in.eval(node)
	}
	return values
}

func (in *interpreter) eval(node *code.Node) *value {
	if !in.step() {
		return unknown
	}
	switch kids := node.Kids; node.Kind {
	case code.Name:
		return in.readVariable(node)
	case code.String:
		in.noteStopHookActive(node.Text)
		return newText(node.Text, in.placeOfCode(node))
	case code.Number:
		return &value{kind: numberKind, text: node.Text, at: in.placeOfCode(node)}
	case code.Constant:
		return in.constant(node)
	case code.Template:
		return in.template(node)
	case code.List:
		return in.listLiteral(node)
	case code.Object:
		return in.objectLiteral(node)
	case code.Member:
		return in.memberOf(in.eval(kids[0]), node)
	case code.Call:
		return in.evalCall(node)
	case code.Function:
		return in.closure(node)
	case code.Class:
		return in.class(node)
	case code.Import:
		return in.importModule(node.Text)
	case code.Not:
		operand := in.eval(kids[0])
		return in.truthy(operand).not().value(operand)
	case code.And, code.Or:
		return in.logical(node)
	case code.Binary:
		return in.binary(node.Text, in.eval(kids[0]), in.eval(kids[1]))
	case code.Choose:
		tested := in.eval(kids[0])
		return noteReplacement(tested, in.branchOn(kids[0], tested, func() *value { return in.eval(kids[1]) },
			func() *value { return in.eval(kids[2]) }))
	case code.Assign:
		return in.assignment(node)
	case code.Delete:
		in.store(kids[0], absent)
		return unknown
	case code.Other:
		operands := in.evalAll(kids)
		if node.Text == "typeof" && operands[0].kind == absentKind {
			return newText("undefined", in.placeOfCode(node)).withMissing(operands[0].missing)
		}
		return derived(operands...)
	case code.Loop, code.If: // within a comprehension
		outer := in.scope
		in.scope, in.evaluated = in.newScope(outer), unknown
		in.runStatement(node)
		in.scope = outer
		return unknown.withMissing(in.evaluated.missing)
	default:
		return derived(in.evalAll(kids)...)
	}
}

func (in *interpreter) constant(node *code.Node) *value {
	v := &value{kind: booleanKind, text: node.Text, at: in.placeOfCode(node)}
	switch node.Text {
	case "null":
		v.kind, v.text = nullKind, ""
	case "undefined":
		return absent
	}
	return v
}

func (in *interpreter) template(node *code.Node) *value {
	v := in.concat(in.evalAll(node.Kids)...)
	if v.kind == textKind && len(node.Kids) > 1 {
		v.at = in.placeOfCode(node)
	}
	return v
}

func (in *interpreter) listLiteral(node *code.Node) *value {
	list := &value{kind: listKind, items: in.evalAll(node.Kids), at: in.placeOfCode(node)}
	list.open = slices.ContainsFunc(node.Kids, func(kid *code.Node) bool {
		return kid.Kind == code.Spread || kid.Kind == code.Other
	})
	return list
}

// logical follows "and" and "or", which give one of their operands.
func (in *interpreter) logical(node *code.Node) *value {
	left := in.eval(node.Kids[0])
	stops := func(v *value) truth {
		switch {
		case node.Kind == code.And:
			return in.truthy(v).not()
		case node.Text != "??":
			return in.truthy(v)
		case v.isNullish():
			return never
		case v.isScalar(), in.truthy(v) == always:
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
	kept, right := in.filterUnion(left, func(v *value) bool { return stops(v) != never }), unknown
	result := in.branch(outcome, func() *value { return kept }, func() *value {
		if node.Kind == code.And {
			in.narrow(node.Kids[0], always)
		}
		right = in.eval(node.Kids[1])
		if in.ended && node.Kind == code.And { // it stands for an "if" around an exit
			in.noteBranchOn(left)
		}
		if needsBoth && right.missing != nil { // the left side is no fallback for it
			unmarked := *right
			unmarked.missing = nil
			return &unmarked
		}
		return right
	})
	if needsBoth {
		return result.withMissing(left.missing).withMissing(right.missing)
	}
	noteFallback(left, right)
	return fallbackValue(left, result)
}

func isNegation(node *code.Node) bool {
	return node.Kind == code.Not || node.Kind == code.Binary && node.Text == "!="
}

func (in *interpreter) binary(operator string, left, right *value) *value {
	switch operator {
	case "==":
		return in.equal(left, right).value(left, right)
	case "!=":
		return in.equal(left, right).not().value(left, right)
	case "in":
		return in.contains(right, left)
	case "+":
		isText := func(v *value) bool { return v.kind == textKind || v.kind == jsonKind }
		if isText(left) || isText(right) {
			return in.concat(left, right)
		}
	case "/":
		if left.kind == fileKind {
			return &value{kind: fileKind, text: left.text + "/" + in.textOf(right)}
		}
	case "%":
		if format, isKnown := left.knownText(); isKnown {
			arguments := []*value{right}
			if right.kind == listKind {
				arguments = right.items
			}
			return in.format(newText(format, left.at), arguments)
		}
	}
	return derived(left, right)
}

// contains is "item in collection".
func (in *interpreter) contains(collection, item *value) *value {
	if collection.isLibrary("argv") && in.arguments != nil {
		collection = &value{kind: listKind, items: in.arguments}
	}
	outcome := maybe
	switch collection.kind {
	case eventKind:
		if collection.text != "" && collection.text != toolInput {
			break // it may be a text
		}
		if found := in.index(collection, item); found.missing != nil {
			return falseValue.withMissing(found.missing)
		}
	case listKind:
		outcome = never
		for _, listed := range collection.items {
			if equal := in.equal(item, listed); equal != never && outcome != always {
				outcome = equal
			}
		}
		if outcome == never && (collection.open || len(collection.items) == 0) {
			outcome = maybe
		}
	case textKind:
		if part, isKnown := item.knownText(); isKnown && !strings.Contains(collection.text, answer.Unknown) {
			outcome = truthOf(strings.Contains(collection.text, part))
		}
	}
	return outcome.value(item, collection)
}
