package hookscript

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"mcplint/lint/source"
)

// shellProcess is what only a shell has.
type shellProcess struct {
	functions map[string]*shellFunction
	// depth counts the calls of functions, and tested the conditions around the current command.
	depth, tested int
	// exitsOnError is "set -e", failsPipes is "set -o pipefail", and isPOSIX marks /bin/sh.
	exitsOnError, failsPipes, isPOSIX bool
	// trapsErrors means that the script has its own way with a command that fails.
	trapsErrors bool
	// hasUnseen means that a file was sourced that is out of sight, which may define any function or variable.
	hasUnseen bool
}

type shellFunction struct {
	body    *syntax.Stmt
	unit    *unit
	running bool
}

func (m *machine) placeOf(node syntax.Node) place {
	return m.unit.place(source.Span{Start: int(node.Pos().Offset()), End: int(node.End().Offset())})
}

func (m *machine) bashism(at syntax.Pos, written string) {
	// The handler's own line has a check of its own.
	if m.shell.isPOSIX && m.unit.path() != "" {
		m.note(Bashism, m.unit.place(source.SpanAt(int(at.Offset()), len(written))), written)
	}
}

func (m *machine) statements(statements []*syntax.Stmt) {
	for _, statement := range statements {
		m.statement(statement)
	}
}

func (m *machine) statement(statement *syntax.Stmt) {
	switch {
	case !m.step():
	case statement.Background:
		m.branch(maybe, func() *value {
			return m.subshell(func() { m.stdin = unknown; m.redirected(statement) })
		}, nothing)
		m.set(m.status, anyStatus)
	case statement.Negated:
		m.set(m.status, statusOf(m.test(func() { m.redirected(statement) }).not(), m.status.value))
	default:
		m.redirected(statement)
	}
}

// statusOf is the status of a test with that outcome.
func statusOf(outcome truth, operands ...*value) *value {
	return [...]*value{maybe: anyStatus, always: success, never: failure}[outcome].missing(derived(operands...).miss)
}

func (m *machine) succeeds(status *value) truth {
	if status.kind != numberKind || status.text == "" {
		return m.tested(status)
	}
	return truthOf(status.text == "0")
}

// test follows a condition, and gives its outcome.
func (m *machine) test(condition func()) truth {
	m.shell.tested++
	condition()
	m.shell.tested--
	m.decide(m.status.value)
	return forAll(m.status.value, m.succeeds)
}

// keepStatus leaves out the statuses that cannot have this outcome.
func (m *machine) keepStatus(outcome truth) {
	if status := m.status.value; status.kind == choiceKind {
		kept := m.keep(status, func(item *value) bool { return m.succeeds(item) != outcome.not() })
		m.set(m.status, cmp.Or(kept, status))
	}
}

// subshell follows code in a copy of the shell.
func (m *machine) subshell(run func()) *value {
	return m.inProcess(func() {
		m.environment = m.newScope(m.scope)
		m.scope = m.environment
		run()
	})
}

func (m *machine) command(command syntax.Command) {
	switch command := command.(type) {
	case *syntax.CallExpr:
		m.simple(command, m.words(command.Args))
	case *syntax.BinaryCmd:
		m.andOr(command)
	case *syntax.IfClause:
		m.ifClause(command)
	case *syntax.CaseClause:
		m.caseClause(command)
	case *syntax.WhileClause:
		m.whileClause(command)
	case *syntax.ForClause:
		m.forClause(command)
	case *syntax.Block:
		m.statements(command.Stmts)
	case *syntax.Subshell:
		m.ends(m.subshell(func() { m.statements(command.Stmts) }))
	case *syntax.FuncDecl:
		m.define(command)
	case *syntax.DeclClause:
		for _, assignment := range command.Args {
			m.assignVariable(assignment, command.Variant.Value != "export" && command.Variant.Value != "readonly")
		}
		m.set(m.status, anyStatus)
	case *syntax.TestClause:
		m.bashism(command.Left, "[[")
		m.set(m.status, m.testExpression(command.X))
	case *syntax.TimeClause:
		if command.Stmt != nil {
			m.statement(command.Stmt)
		}
	case *syntax.ArithmCmd, *syntax.LetClause:
		m.forgetAssigned(command)
		m.set(m.status, anyStatus)
	default:
		m.set(m.status, anyStatus)
	}
}

func (m *machine) define(declaration *syntax.FuncDecl) {
	if declaration.RsrvWord {
		m.bashism(declaration.Position, "function")
	}
	if m.shell.functions == nil {
		m.shell.functions = map[string]*shellFunction{}
	}
	if declaration.Name != nil {
		m.shell.functions[declaration.Name.Value] = &shellFunction{body: declaration.Body, unit: m.unit}
	}
}

// ends sets a command's status. Under "set -e" one that is known to be a failure ends the shell.
func (m *machine) ends(status *value) {
	m.set(m.status, status)
	fails := func(status *value) bool { return m.succeeds(status) == never && status.when != nil }
	if m.shell.exitsOnError && m.shell.tested == 0 && slices.ContainsFunc(status.alternatives(), fails) {
		m.branch(forAll(status, m.succeeds), func() *value { m.keepStatus(always); return nil }, func() *value {
			m.keepStatus(never)
			m.exit(m.status.value, place{})
			return nil
		})
	}
}

func (m *machine) andOr(command *syntax.BinaryCmd) {
	if command.Op == syntax.Pipe || command.Op == syntax.PipeAll {
		var first *value
		piped := m.capture(func() {
			if command.Op == syntax.PipeAll {
				m.streams[stderr] = m.streams[stdout]
			}
			first = m.subshell(func() { m.statement(command.X) })
		})
		status := m.subshell(func() { m.stdin = piped; m.statement(command.Y) })
		if m.shell.failsPipes {
			status = m.either(status, m.keep(first, func(v *value) bool { return v.text == "2" }))
		}
		m.ends(status)
		return
	}
	before, goesOn := m.state, truthOf(command.Op == syntax.AndStmt)
	outcome := m.test(func() { m.statement(command.X) })
	if goesOn == never {
		outcome = outcome.not()
	}
	m.branch(outcome, func() *value {
		m.keepStatus(goesOn)
		if goesOn == always {
			m.printMatch(command.X)
		}
		m.afterFailure(goesOn == never, before, func() { m.statement(command.Y) })
		return nil
	}, func() *value { m.keepStatus(goesOn.not()); return nil })
}

// afterFailure allows for a program that has failed because it is not installed, and so has read and printed nothing.
func (m *machine) afterFailure(failed bool, before state, run func()) {
	if failed && m.status.value == anyStatus {
		m.answer = before.answer
	}
	after := m.stdinRead
	if !failed || before.stdinRead == after {
		run()
		return
	}
	m.stdinRead = maybe
	m.handleFailure(run)
	m.stdinRead = after
}

func (m *machine) ifClause(clause *syntax.IfClause) {
	if len(clause.Cond) == 0 {
		m.statements(clause.Then)
		return
	}
	before := m.state
	outcome := m.test(func() { m.statements(clause.Cond) })
	m.branch(outcome, func() *value {
		m.printMatch(clause.Cond[len(clause.Cond)-1])
		m.statements(clause.Then)
		return nil
	}, func() *value {
		if clause.Else == nil {
			m.set(m.status, success)
		} else {
			m.keepStatus(never)
			m.afterFailure(true, before, func() { m.ifClause(clause.Else) })
		}
		return nil
	})
}

func (m *machine) caseClause(clause *syntax.CaseClause) {
	subject := m.word(clause.Word)
	m.decide(subject)
	m.set(m.status, success)
	if m.ended {
		return
	}
	j := m.fork()
	defer m.release(j)
	for _, item := range clause.Items {
		outcome := never
		m.rewind(j)
		for _, pattern := range item.Patterns {
			if matches := m.matches(subject, pattern); matches != never && outcome != always {
				outcome = matches
			}
		}
		if outcome == never {
			continue
		}
		if outcome == maybe || len(j.arrivals) > 0 {
			m.enter(j)
		}
		m.statements(item.Stmts)
		if outcome == always && item.Op == syntax.Break {
			m.merge(j, nil)
			return
		}
		m.arrive(j, nil)
	}
	m.enter(j)
	m.merge(j, nil)
}

func (m *machine) whileClause(clause *syntax.WhileClause) {
	m.forgetAssigned(clause)
	outcome := m.test(func() { m.statements(clause.Cond) })
	if clause.Until {
		outcome = outcome.not()
	}
	m.repeat(outcome, func() { m.statements(clause.Do) })
}

func (m *machine) forClause(clause *syntax.ForClause) {
	m.forgetAssigned(clause)
	over, _ := clause.Loop.(*syntax.WordIter)
	item := unknown
	if over != nil {
		list := &value{kind: listKind, items: m.words(over.Items)}
		isGlob := func(v *value) bool { return strings.Contains(v.text, "*") }
		item = m.element(list)
		if slices.ContainsFunc(list.items, isGlob) {
			item = derived(item)
		}
		m.decide(item)
	}
	m.repeat(maybe, func() {
		if over != nil {
			m.set(m.variableCell(over.Name.Value), item)
		}
		m.statements(clause.Do)
	})
}

// forgetAssigned is forget for the shell, where arithmetic assigns too.
func (m *machine) forgetAssigned(within syntax.Node) {
	isArithmetic := false
	syntax.Walk(within, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.ArithmCmd, *syntax.LetClause, *syntax.CStyleLoop:
			isArithmetic = true
		case *syntax.Stmt:
			isArithmetic = false
		case *syntax.Assign:
			if node.Name != nil {
				m.forgetVariable(node.Name.Value)
			}
			return false
		case *syntax.Word:
			if isArithmetic {
				name, _, _ := strings.Cut(node.Lit(), "=")
				m.forgetVariable(strings.TrimRight(name, "+-"))
			}
			return false
		}
		return true
	})
}
