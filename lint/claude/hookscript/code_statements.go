package hookscript

import (
	"slices"

	"mcplint/lint/syntax/code"
)

func (in *interpreter) placeOfCode(node *code.Node) place { return in.unit.place(node.Span()) }

// runModule follows the top level of a file of Python or JavaScript.
func (in *interpreter) runModule(program *code.Program, top *scope) {
	in.scope, in.returns = top, in.fork()
	returns := in.returns
	in.runStatements(program.Body.Kids)
	in.merge(returns, nil)
	in.release(returns)
	in.returns = nil
}

// runStatements follows the statements of a scope. JavaScript knows the names that it declares from its start.
func (in *interpreter) runStatements(statements []*code.Node) {
	for i, node := range statements {
		if node.Kind == code.Declare && node.Kids[0].Kind == code.Name && node.Text != "var" {
			if in.scope.lookupMember(node.Kids[0].Text) != nil {
				in.checkRedeclared(node, statements[:i])
			}
			in.scope.declare(node.Kids[0].Text)
		}
	}
	for _, early := range [...]bool{true, false} {
		for _, node := range statements {
			isHoisted := node.Kind == code.Declare && node.Text == "hoisted" && node.Kids[1].Kind != code.Class
			if isHoisted == early {
				in.runStatement(node)
			}
		}
	}
}

func (in *interpreter) runStatement(node *code.Node) {
	if node == nil || !in.step() {
		return
	}
	switch kids := node.Kids; node.Kind {
	case code.Block:
		in.block(node)
	case code.If:
		in.ifStatement(node)
	case code.Loop:
		in.loop(node)
	case code.Switch:
		in.switchStatement(node)
	case code.Try:
		in.try(node)
	case code.Return:
		result := in.evalOr(kids[0], in.noResult())
		if result.kind == numberKind {
			result = in.returnedStatus(result)
		}
		in.leave(in.returns, result)
	case code.Throw:
		in.throw(node)
	case code.Break:
		in.leave(in.breaks, nil)
	case code.Continue:
		in.leave(in.continues, nil)
	case code.Global:
		for _, name := range kids {
			in.scope.globals = append(in.scope.globals, name.Text)
		}
	case code.Declare:
		in.bind(node, in.evalOr(kids[1], absent))
	default:
		in.evaluated = in.eval(node)
	}
}

// leave is arrive for a statement that may stand where it leads nowhere.
func (in *interpreter) leave(to *joinPoint, result *value) {
	if to != nil {
		in.jump(to, result)
	}
}

func (in *interpreter) block(node *code.Node) {
	outer := in.scope
	if slices.ContainsFunc(node.Kids, func(kid *code.Node) bool { return kid.Kind == code.Declare }) {
		in.scope = in.newScope(outer)
		in.scope.isBlock = true
	}
	in.runStatements(node.Kids)
	in.scope = outer
}

func (in *interpreter) ifStatement(node *code.Node) {
	condition, then, otherwise := node.Kids[0], node.Kids[1], node.Kids[2]
	tested := in.eval(condition)
	// What an imported file does under a condition of its own is taken for its start as a program.
	if in.unit.isImported && in.scope.parent == nil && in.truthy(tested) == maybe {
		return
	}
	fields := len(in.facts.Fields)
	in.branchOn(condition, tested, func() *value { in.runStatement(then); return nil },
		func() *value { in.runStatement(otherwise); return nil })
	if tested.missing != nil && otherwise != nil && len(in.facts.Fields) > fields && in.truthy(tested) == never {
		tested.missing.HasFallback = true
	}
}

// branchOn is branch on a condition, whose outcome may say more about the variable in it.
func (in *interpreter) branchOn(condition *code.Node, tested *value, then, otherwise func() *value) *value {
	in.noteBranchOn(tested)
	outcome := in.truthy(tested)
	if outcome != maybe {
		return in.branch(outcome, then, otherwise)
	}
	return in.branch(outcome,
		func() *value { in.narrow(condition, always); return then() },
		func() *value { in.narrow(condition, never); return otherwise() })
}

// narrow keeps those alternatives of a tested variable for which the condition can have that outcome.
func (in *interpreter) narrow(condition *code.Node, outcome truth) {
	switch {
	case condition.Kind == code.Not:
		in.narrow(condition.Kids[0], outcome.not())
		return
	case condition.Kind == code.And && outcome == always, condition.Kind == code.Or && outcome == never:
		in.narrow(condition.Kids[0], outcome)
		in.narrow(condition.Kids[1], outcome)
		return
	}
	variable := in.scope.lookup(testedName(condition))
	if variable == nil || variable.value == nil || variable.value.kind != unionKind {
		return
	}
	union := variable.value
	kept := in.filterUnion(union, func(item *value) bool {
		variable.value = item
		return in.truthy(in.eval(condition)) != outcome.not()
	})
	variable.value = union
	if kept != nil && len(kept.alternatives()) < len(union.items) {
		in.set(variable, kept)
	}
}

// testedName is the variable of a condition that only looks at it, or at a member of it, and at constants.
func testedName(node *code.Node) string {
	isComputed := func(kid *code.Node) bool { return len(kid.Kids) > 0 && kid.Kind != code.List }
	isGet := node.Kind == code.Call && node.Kids[0].Kind == code.Member && node.Kids[0].Kids[1].Text == "get"
	switch {
	case node.Kind == code.Name:
		return node.Text
	case node.Kind != code.Member && node.Kind != code.Binary && !isGet:
		return ""
	case slices.ContainsFunc(node.Kids[1:], isComputed):
		return ""
	}
	return testedName(node.Kids[0])
}

// loop follows the body once, with the variables that it changes made unknown.
func (in *interpreter) loop(node *code.Node) {
	target, body := node.Kids[0], node.Kids[2]
	var subject *value
	if target != nil {
		subject = in.eval(node.Kids[1])
	}
	if subject != nil && subject.isLibrary("stdin") { // the event is one line
		in.bind(target, in.readStdin(in.placeOfCode(node.Kids[1])))
		in.loopBody(always, func() { in.runStatement(body) })
		return
	}
	// The further arguments of a function are few, and may be the keys of a path.
	if subject != nil && subject.kind == listKind && subject.at.unit == nil && !subject.open && !breaksOut(body) {
		for _, item := range subject.items {
			in.loopBody(always, func() { in.bind(target, item); in.runStatement(body) })
		}
		return
	}
	in.widenAssigned(body)
	outcome := maybe
	if target == nil {
		tested := in.eval(node.Kids[1])
		in.noteBranchOn(tested)
		outcome = in.truthy(tested)
	} else if in.noteBranchOn(subject); subject.kind == listKind && len(subject.items) > 0 {
		outcome = always
	}
	in.loopBody(outcome, func() {
		if target != nil {
			in.bind(target, in.anyElement(subject))
		}
		in.runStatement(body)
	})
}

func breaksOut(node *code.Node) bool {
	return node != nil && (node.Kind == code.Break || slices.ContainsFunc(node.Kids, breaksOut))
}

// loopBody follows the body of a loop that is entered as the outcome says.
func (in *interpreter) loopBody(entered truth, body func()) {
	if entered == never || in.ended {
		return
	}
	breaks, continues, j := in.breaks, in.continues, in.fork()
	if entered == maybe {
		in.jump(j, nil)
		in.startBranch(j)
	}
	in.breaks, in.continues = j, j
	body()
	in.breaks, in.continues = breaks, continues
	in.merge(j, nil)
	in.release(j)
}

// widenAssigned makes the constants unknown that a loop assigns to, since its later rounds see other values.
func (in *interpreter) widenAssigned(node *code.Node) {
	if node == nil || node.Kind == code.Function {
		return
	}
	if node.Kind == code.Assign && node.Kids[0].Kind == code.Name {
		in.widenVariable(node.Kids[0].Text)
	}
	for _, kid := range node.Kids {
		in.widenAssigned(kid)
	}
}

func (in *interpreter) widenVariable(name string) {
	if c := in.scope.lookup(name); c != nil && c.value != nil && c.value.isScalar() && c.value.missing == nil {
		in.set(c, in.join(c.value, widened(c.value)))
	}
}

func widened(v *value) *value {
	if v.kind == numberKind {
		return unknownStatus
	}
	return unknown
}

// anyElement is any item of a list.
func (in *interpreter) anyElement(list *value) (item *value) {
	if list.kind != listKind || len(list.items) == 0 {
		return derived(list)
	}
	for _, next := range list.items {
		item = in.join(item, next)
	}
	if list.open {
		return in.join(item, unknown)
	}
	return item
}

func (in *interpreter) switchStatement(node *code.Node) {
	subject, cases := in.eval(node.Kids[0]), node.Kids[1:]
	in.noteBranchOn(subject)
	breaks, j, fallsThrough := in.breaks, in.fork(), node.Text != "match"
	if fallsThrough {
		in.breaks = j
	}
	follow := func(from int) {
		for _, clause := range cases[from:] {
			in.runStatement(clause.Kids[1])
			if !fallsThrough {
				break
			}
		}
		in.jump(j, nil)
	}
	otherwise, settled := len(cases), false
	for i := 0; i < len(cases) && !settled && !j.before.ended; i++ {
		in.rewind(j)
		values := cases[i].Kids[0]
		if len(values.Kids) == 0 {
			otherwise = i
		} else if outcome := in.contains(in.eval(values), subject); in.truthy(outcome) != never {
			if settled = in.truthy(outcome) == always; !settled {
				in.startBranch(j)
			}
			follow(i)
		}
	}
	if !settled {
		in.startBranch(j)
		follow(otherwise)
	}
	in.breaks = breaks
	in.merge(j, nil)
	in.release(j)
}

// tryBlock is a try statement whose body is being followed.
type tryBlock struct {
	thrown      *joinPoint
	catchesExit bool
}

func (in *interpreter) try(node *code.Node) {
	body, final, catches := node.Kids[0], node.Kids[1], node.Kids[2:]
	isForExit := func(catch *code.Node) bool { return catch.Text == code.CatchesExit }
	j, thrown := in.fork(), in.fork()
	if len(catches) > 0 {
		// Anything in the body may fail, and the first thing is taken to.
		in.jump(thrown, nil)
		in.rewind(j)
		in.tries = append(in.tries, &tryBlock{thrown, slices.ContainsFunc(catches, isForExit)})
	}
	in.runStatement(body)
	in.jump(j, nil)
	if len(catches) > 0 {
		in.tries = in.tries[:len(in.tries)-1]
	}
	for _, catch := range catches {
		in.ended = true
		exit, caught := in.merge(thrown, nil), in.caught
		in.branchedAt, in.lastPrint, in.caught, in.afterError = in.tick(), nil, nil, true
		if isForExit(catch) && exit != unknown {
			in.caught = exit
		}
		if target := catch.Kids[0]; target != nil {
			in.set(in.scope.declare(target.Text), unknown)
		}
		in.handleFailure(func() { in.runStatement(catch.Kids[1]) })
		in.jump(j, nil)
		in.caught = caught
	}
	in.merge(j, nil)
	in.finally(final, j)
	in.release(j, thrown)
}

// finally also follows the block where every path has left the statement, for what it prints on their way out.
func (in *interpreter) finally(final *code.Node, j *joinPoint) {
	if final == nil || !in.ended {
		in.runStatement(final)
		return
	}
	in.rewind(j)
	in.runStatement(final)
	in.ended = true
}

func (in *interpreter) throw(node *code.Node) {
	thrown, at := node.Kids[0], in.placeOfCode(node)
	if thrown == nil && in.caught != nil {
		in.exit(in.caught, at)
		return
	}
	message := in.evalOr(thrown, unknown)
	if message.isLibrary("SystemExit") {
		in.exit(success, at)
	}
	if len(in.tries) > 0 {
		in.jump(in.tries[len(in.tries)-1].thrown, nil)
		return
	}
	in.write(stderr, in.concat(message), at)
	in.exit(failure, at)
}
