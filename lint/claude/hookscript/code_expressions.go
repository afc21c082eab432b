package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/syntax/code"
)

// noResult returns the result of a function that returns nothing: None or undefined.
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
	switch children := node.Children; node.Kind {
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
		return in.memberOf(in.eval(children[0]), node)
	case code.Call:
		return in.evalCall(node)
	case code.Function:
		return in.closure(node)
	case code.Class:
		return in.class(node)
	case code.Import:
		return in.importModule(node.Text)
	case code.Not:
		operand := in.eval(children[0])
		return in.truthy(operand).not().value(operand)
	case code.And, code.Or:
		return in.logical(node)
	case code.Binary:
		return in.binary(node.Text, in.eval(children[0]), in.eval(children[1]))
	case code.Conditional:
		tested := in.eval(children[0])
		return noteReplacement(tested, in.branchOn(children[0], tested, func() *value { return in.eval(children[1]) },
			func() *value { return in.eval(children[2]) }))
	case code.Assign:
		return in.assignment(node)
	case code.Delete:
		in.store(children[0], absent)
		return unknown
	case code.Unknown:
		operands := in.evalAll(children)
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
		return derived(in.evalAll(children)...)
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
	v := in.concat(in.evalAll(node.Children)...)
	if v.kind == textKind && len(node.Children) > 1 {
		v.at = in.placeOfCode(node)
	}
	return v
}

func (in *interpreter) listLiteral(node *code.Node) *value {
	list := &value{kind: listKind, items: in.evalAll(node.Children), at: in.placeOfCode(node)}
	list.open = slices.ContainsFunc(node.Children, func(child *code.Node) bool {
		return child.Kind == code.Spread || child.Kind == code.Unknown
	})
	return list
}

// logical evaluates "and", "or" and "??", which return one of their operands.
func (in *interpreter) logical(node *code.Node) *value {
	left := in.eval(node.Children[0])
	stops := func(v *value) truth { return in.shortCircuits(node, v) }
	outcome := forAll(left, stops)
	if outcome == always {
		return left
	}
	// "a or not b" is the negation of "not a and b", so here too b is no fallback for a.
	needsBoth := node.Kind == code.And || isNegation(node.Children[1])
	kept, right := in.filterUnion(left, func(v *value) bool { return stops(v) != never }), unknown
	result := in.branch(outcome, func() *value { return kept }, func() *value {
		if node.Kind == code.And {
			in.narrow(node.Children[0], always)
		}
		right = in.eval(node.Children[1])
		if in.ended && node.Kind == code.And { // "a and exit()" works like an "if"
			in.noteBranchOn(left)
		}
		if needsBoth && right.missing != nil { // keeps the merge from taking left as its fallback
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

// shortCircuits says whether a logical operator skips its right operand.
func (in *interpreter) shortCircuits(operator *code.Node, left *value) truth {
	switch {
	case operator.Kind == code.And:
		return in.truthy(left).not()
	case operator.Text != "??":
		return in.truthy(left)
	case left.isNullish():
		return never
	case left.isScalar(), in.truthy(left) == always:
		return always
	}
	return maybe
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

// contains evaluates "item in collection".
func (in *interpreter) contains(collection, item *value) *value {
	if collection.isLibrary("argv") && in.arguments != nil {
		collection = &value{kind: listKind, items: in.arguments}
	}
	outcome := maybe
	switch collection.kind {
	case eventKind:
		if collection.text != "" && collection.text != toolInput {
			break // it may be a string
		}
		if found := in.index(collection, item); found.missing != nil {
			return falseValue.withMissing(found.missing)
		}
	case listKind:
		outcome = never
		for _, listed := range collection.items {
			outcome = outcome.or(in.equal(item, listed))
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
