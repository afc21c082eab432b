package hookscript

import (
	"slices"

	"mcplint/lint/syntax/code"
)

func (m *machine) at(node *code.Node) place { return m.unit.place(node.Span()) }

// runModule follows the top level of a file of Python or JavaScript.
func (m *machine) runModule(program *code.Program, top *scope) {
	m.scope, m.returns = top, m.fork()
	returns := m.returns
	m.runAll(program.Body.Kids)
	m.merge(returns, nil)
	m.release(returns)
	m.returns = nil
}

// runAll follows the statements of a scope. JavaScript knows the names that it declares from its start.
func (m *machine) runAll(statements []*code.Node) {
	for i, node := range statements {
		if node.Kind == code.Declare && node.Kids[0].Kind == code.Name && node.Text != "var" {
			if m.scope.find(node.Kids[0].Text) != nil {
				m.checkRedeclared(node, statements[:i])
			}
			m.scope.declare(node.Kids[0].Text)
		}
	}
	for _, early := range [...]bool{true, false} {
		for _, node := range statements {
			isHoisted := node.Kind == code.Declare && node.Text == "hoisted" && node.Kids[1].Kind != code.Class
			if isHoisted == early {
				m.run(node)
			}
		}
	}
}

func (m *machine) run(node *code.Node) {
	if node == nil || !m.step() {
		return
	}
	switch kids := node.Kids; node.Kind {
	case code.Block:
		m.block(node)
	case code.If:
		m.ifStatement(node)
	case code.Loop:
		m.loop(node)
	case code.Switch:
		m.switchStatement(node)
	case code.Try:
		m.try(node)
	case code.Return:
		result := m.evalOr(kids[0], m.noResult())
		if result.kind == numberKind {
			result = m.returnedStatus(result)
		}
		m.leave(m.returns, result)
	case code.Throw:
		m.throw(node)
	case code.Break:
		m.leave(m.breaks, nil)
	case code.Continue:
		m.leave(m.continues, nil)
	case code.Global:
		for _, name := range kids {
			m.scope.shared = append(m.scope.shared, name.Text)
		}
	case code.Declare:
		m.bind(node, m.evalOr(kids[1], absent))
	default:
		m.evaluated = m.eval(node)
	}
}

// leave is arrive for a statement that may stand where it leads nowhere.
func (m *machine) leave(to *junction, result *value) {
	if to != nil {
		m.arrive(to, result)
	}
}

func (m *machine) block(node *code.Node) {
	outer := m.scope
	if slices.ContainsFunc(node.Kids, func(kid *code.Node) bool { return kid.Kind == code.Declare }) {
		m.scope = m.newScope(outer)
		m.scope.isBlock = true
	}
	m.runAll(node.Kids)
	m.scope = outer
}

func (m *machine) ifStatement(node *code.Node) {
	condition, then, otherwise := node.Kids[0], node.Kids[1], node.Kids[2]
	tested := m.eval(condition)
	// What an imported file does under a condition of its own is taken for its start as a program.
	if m.unit.isImported && m.scope.parent == nil && m.truthy(tested) == maybe {
		return
	}
	fields := len(m.facts.Fields)
	m.choose(condition, tested, func() *value { m.run(then); return nil },
		func() *value { m.run(otherwise); return nil })
	if tested.miss != nil && otherwise != nil && len(m.facts.Fields) > fields && m.truthy(tested) == never {
		tested.miss.HasFallback = true
	}
}

// choose is branch on a condition, whose outcome may say more about the variable in it.
func (m *machine) choose(condition *code.Node, tested *value, then, otherwise func() *value) *value {
	m.decide(tested)
	outcome := m.truthy(tested)
	if outcome != maybe {
		return m.branch(outcome, then, otherwise)
	}
	return m.branch(outcome,
		func() *value { m.narrow(condition, always); return then() },
		func() *value { m.narrow(condition, never); return otherwise() })
}

// narrow keeps those alternatives of a tested variable for which the condition can have that outcome.
func (m *machine) narrow(condition *code.Node, outcome truth) {
	switch {
	case condition.Kind == code.Not:
		m.narrow(condition.Kids[0], outcome.not())
		return
	case condition.Kind == code.And && outcome == always, condition.Kind == code.Or && outcome == never:
		m.narrow(condition.Kids[0], outcome)
		m.narrow(condition.Kids[1], outcome)
		return
	}
	variable := m.scope.lookup(testedName(condition))
	if variable == nil || variable.value == nil || variable.value.kind != choiceKind {
		return
	}
	choice := variable.value
	kept := m.keep(choice, func(item *value) bool {
		variable.value = item
		return m.truthy(m.eval(condition)) != outcome.not()
	})
	variable.value = choice
	if kept != nil && len(kept.alternatives()) < len(choice.items) {
		m.set(variable, kept)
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
func (m *machine) loop(node *code.Node) {
	target, body := node.Kids[0], node.Kids[2]
	var subject *value
	if target != nil {
		subject = m.eval(node.Kids[1])
	}
	if subject != nil && subject.is("stdin") { // the event is one line
		m.bind(target, m.readStdin(m.at(node.Kids[1])))
		m.repeat(always, func() { m.run(body) })
		return
	}
	// The further arguments of a function are few, and may be the keys of a path.
	if subject != nil && subject.kind == listKind && subject.at.unit == nil && !subject.open && !breaksOut(body) {
		for _, item := range subject.items {
			m.repeat(always, func() { m.bind(target, item); m.run(body) })
		}
		return
	}
	m.forget(body)
	outcome := maybe
	if target == nil {
		tested := m.eval(node.Kids[1])
		m.decide(tested)
		outcome = m.truthy(tested)
	} else if m.decide(subject); subject.kind == listKind && len(subject.items) > 0 {
		outcome = always
	}
	m.repeat(outcome, func() {
		if target != nil {
			m.bind(target, m.element(subject))
		}
		m.run(body)
	})
}

func breaksOut(node *code.Node) bool {
	return node != nil && (node.Kind == code.Break || slices.ContainsFunc(node.Kids, breaksOut))
}

// repeat follows the body of a loop that is entered as the outcome says.
func (m *machine) repeat(entered truth, body func()) {
	if entered == never || m.ended {
		return
	}
	breaks, continues, j := m.breaks, m.continues, m.fork()
	if entered == maybe {
		m.arrive(j, nil)
		m.enter(j)
	}
	m.breaks, m.continues = j, j
	body()
	m.breaks, m.continues = breaks, continues
	m.merge(j, nil)
	m.release(j)
}

// forget makes the constants unknown that a loop assigns to, since its later rounds see other values.
func (m *machine) forget(node *code.Node) {
	if node == nil || node.Kind == code.Function {
		return
	}
	if node.Kind == code.Assign && node.Kids[0].Kind == code.Name {
		m.forgetVariable(node.Kids[0].Text)
	}
	for _, kid := range node.Kids {
		m.forget(kid)
	}
}

func (m *machine) forgetVariable(name string) {
	if c := m.scope.lookup(name); c != nil && c.value != nil && c.value.isScalar() && c.value.miss == nil {
		m.set(c, m.join(c.value, anyOfKind(c.value)))
	}
}

func anyOfKind(v *value) *value {
	if v.kind == numberKind {
		return anyStatus
	}
	return unknown
}

// element is any item of a list.
func (m *machine) element(list *value) (item *value) {
	if list.kind != listKind || len(list.items) == 0 {
		return derived(list)
	}
	for _, next := range list.items {
		item = m.join(item, next)
	}
	if list.open {
		return m.join(item, unknown)
	}
	return item
}

func (m *machine) switchStatement(node *code.Node) {
	subject, cases := m.eval(node.Kids[0]), node.Kids[1:]
	m.decide(subject)
	breaks, j, fallsThrough := m.breaks, m.fork(), node.Text != "match"
	if fallsThrough {
		m.breaks = j
	}
	follow := func(from int) {
		for _, clause := range cases[from:] {
			m.run(clause.Kids[1])
			if !fallsThrough {
				break
			}
		}
		m.arrive(j, nil)
	}
	otherwise, settled := len(cases), false
	for i := 0; i < len(cases) && !settled && !j.before.ended; i++ {
		m.rewind(j)
		values := cases[i].Kids[0]
		if len(values.Kids) == 0 {
			otherwise = i
		} else if outcome := m.contains(m.eval(values), subject); m.truthy(outcome) != never {
			if settled = m.truthy(outcome) == always; !settled {
				m.enter(j)
			}
			follow(i)
		}
	}
	if !settled {
		m.enter(j)
		follow(otherwise)
	}
	m.breaks = breaks
	m.merge(j, nil)
	m.release(j)
}

// attempt is a try statement whose body is being followed.
type attempt struct {
	thrown      *junction
	catchesExit bool
}

func (m *machine) try(node *code.Node) {
	body, final, catches := node.Kids[0], node.Kids[1], node.Kids[2:]
	isForExit := func(catch *code.Node) bool { return catch.Text == code.CatchesExit }
	j, thrown := m.fork(), m.fork()
	if len(catches) > 0 {
		// Anything in the body may fail, and the first thing is taken to.
		m.arrive(thrown, nil)
		m.rewind(j)
		m.tries = append(m.tries, &attempt{thrown, slices.ContainsFunc(catches, isForExit)})
	}
	m.run(body)
	m.arrive(j, nil)
	if len(catches) > 0 {
		m.tries = m.tries[:len(m.tries)-1]
	}
	for _, catch := range catches {
		m.ended = true
		exit, caught := m.merge(thrown, nil), m.caught
		m.branched, m.said, m.caught, m.afterError = m.tick(), nil, nil, true
		if isForExit(catch) && exit != unknown {
			m.caught = exit
		}
		if target := catch.Kids[0]; target != nil {
			m.set(m.scope.declare(target.Text), unknown)
		}
		m.handleFailure(func() { m.run(catch.Kids[1]) })
		m.arrive(j, nil)
		m.caught = caught
	}
	m.merge(j, nil)
	m.finally(final, j)
	m.release(j, thrown)
}

// finally also follows the block where every path has left the statement, for what it prints on their way out.
func (m *machine) finally(final *code.Node, j *junction) {
	if final == nil || !m.ended {
		m.run(final)
		return
	}
	m.rewind(j)
	m.run(final)
	m.ended = true
}

func (m *machine) throw(node *code.Node) {
	thrown, at := node.Kids[0], m.at(node)
	if thrown == nil && m.caught != nil {
		m.exit(m.caught, at)
		return
	}
	message := m.evalOr(thrown, unknown)
	if message.is("SystemExit") {
		m.exit(success, at)
	}
	if len(m.tries) > 0 {
		m.arrive(m.tries[len(m.tries)-1].thrown, nil)
		return
	}
	m.write(stderr, m.concat(message), at)
	m.exit(failure, at)
}
