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
	// callDepth counts the calls of functions, and tested the conditions around the current command.
	callDepth, conditionDepth int
	// errexit is "set -e", pipefail is "set -o pipefail", and isPOSIX marks /bin/sh.
	errexit, pipefail, isPOSIX bool
	// trapsErrors means that the script has its own way with a command that fails.
	trapsErrors bool
	// hasOpaqueDefinitions means that a file was sourced that is out of sight, which may define any function or
	// variable.
	hasOpaqueDefinitions bool
}

type shellFunction struct {
	body    *syntax.Stmt
	unit    *unit
	running bool
}

func (in *interpreter) placeOf(node syntax.Node) place {
	return in.unit.place(source.Span{Start: int(node.Pos().Offset()), End: int(node.End().Offset())})
}

func (in *interpreter) noteBashism(at syntax.Pos, written string) {
	// The handler's own line has a check of its own.
	if in.shell.isPOSIX && in.unit.path() != "" {
		in.note(Bashism, in.unit.place(source.SpanAt(int(at.Offset()), len(written))), written)
	}
}

func (in *interpreter) statements(statements []*syntax.Stmt) {
	for _, statement := range statements {
		in.statement(statement)
	}
}

func (in *interpreter) statement(statement *syntax.Stmt) {
	switch {
	case !in.step():
	case statement.Background:
		in.branch(maybe, func() *value {
			return in.subshell(func() { in.stdin = unknown; in.redirected(statement) })
		}, emptyBranch)
		in.set(in.status, unknownStatus)
	case statement.Negated:
		in.set(in.status, statusOf(in.condition(func() { in.redirected(statement) }).not(), in.status.value))
	default:
		in.redirected(statement)
	}
}

// statusOf is the status of a test with that outcome.
func statusOf(outcome truth, operands ...*value) *value {
	return [...]*value{maybe: unknownStatus, always: success, never: failure}[outcome].withMissing(derived(operands...).missing)
}

func (in *interpreter) succeeds(status *value) truth {
	if status.kind != numberKind || status.text == "" {
		return in.undecided(status)
	}
	return truthOf(status.text == "0")
}

// condition follows a condition, and gives its outcome.
func (in *interpreter) condition(condition func()) truth {
	in.shell.conditionDepth++
	condition()
	in.shell.conditionDepth--
	in.noteBranchOn(in.status.value)
	return forAll(in.status.value, in.succeeds)
}

// narrowStatus leaves out the statuses that cannot have this outcome.
func (in *interpreter) narrowStatus(outcome truth) {
	if status := in.status.value; status.kind == unionKind {
		kept := in.filterUnion(status, func(item *value) bool { return in.succeeds(item) != outcome.not() })
		in.set(in.status, cmp.Or(kept, status))
	}
}

// subshell follows code in a copy of the shell.
func (in *interpreter) subshell(run func()) *value {
	return in.inProcess(func() {
		in.environment = in.newScope(in.scope)
		in.scope = in.environment
		run()
	})
}

func (in *interpreter) command(command syntax.Command) {
	switch command := command.(type) {
	case *syntax.CallExpr:
		in.simpleCommand(command, in.expandWords(command.Args))
	case *syntax.BinaryCmd:
		in.binaryCommand(command)
	case *syntax.IfClause:
		in.ifClause(command)
	case *syntax.CaseClause:
		in.caseClause(command)
	case *syntax.WhileClause:
		in.whileClause(command)
	case *syntax.ForClause:
		in.forClause(command)
	case *syntax.Block:
		in.statements(command.Stmts)
	case *syntax.Subshell:
		in.endCommand(in.subshell(func() { in.statements(command.Stmts) }))
	case *syntax.FuncDecl:
		in.defineFunction(command)
	case *syntax.DeclClause:
		for _, assignment := range command.Args {
			in.assignVariable(assignment, command.Variant.Value != "export" && command.Variant.Value != "readonly")
		}
		in.set(in.status, unknownStatus)
	case *syntax.TestClause:
		in.noteBashism(command.Left, "[[")
		in.set(in.status, in.testExpression(command.X))
	case *syntax.TimeClause:
		if command.Stmt != nil {
			in.statement(command.Stmt)
		}
	case *syntax.ArithmCmd, *syntax.LetClause:
		in.widenShellAssigned(command)
		in.set(in.status, unknownStatus)
	default:
		in.set(in.status, unknownStatus)
	}
}

func (in *interpreter) defineFunction(declaration *syntax.FuncDecl) {
	if declaration.RsrvWord {
		in.noteBashism(declaration.Position, "function")
	}
	if in.shell.functions == nil {
		in.shell.functions = map[string]*shellFunction{}
	}
	if declaration.Name != nil {
		in.shell.functions[declaration.Name.Value] = &shellFunction{body: declaration.Body, unit: in.unit}
	}
}

// endCommand sets a command's status. Under "set -e" one that is known to be a failure ends the shell.
func (in *interpreter) endCommand(status *value) {
	in.set(in.status, status)
	fails := func(status *value) bool { return in.succeeds(status) == never && status.snapshot != nil }
	if in.shell.errexit && in.shell.conditionDepth == 0 && slices.ContainsFunc(status.alternatives(), fails) {
		in.branch(forAll(status, in.succeeds), func() *value { in.narrowStatus(always); return nil }, func() *value {
			in.narrowStatus(never)
			in.exit(in.status.value, place{})
			return nil
		})
	}
}

func (in *interpreter) binaryCommand(command *syntax.BinaryCmd) {
	if command.Op == syntax.Pipe || command.Op == syntax.PipeAll {
		var first *value
		piped := in.capture(func() {
			if command.Op == syntax.PipeAll {
				in.streams[stderr] = in.streams[stdout]
			}
			first = in.subshell(func() { in.statement(command.X) })
		})
		status := in.subshell(func() { in.stdin = piped; in.statement(command.Y) })
		if in.shell.pipefail {
			status = in.union(status, in.filterUnion(first, func(v *value) bool { return v.text == "2" }))
		}
		in.endCommand(status)
		return
	}
	before, goesOn := in.state, truthOf(command.Op == syntax.AndStmt)
	outcome := in.condition(func() { in.statement(command.X) })
	if goesOn == never {
		outcome = outcome.not()
	}
	in.branch(outcome, func() *value {
		in.narrowStatus(goesOn)
		if goesOn == always {
			in.printMatch(command.X)
		}
		in.afterFailure(goesOn == never, before, func() { in.statement(command.Y) })
		return nil
	}, func() *value { in.narrowStatus(goesOn.not()); return nil })
}

// afterFailure allows for a program that has failed because it is not installed, and so has read and printed nothing.
func (in *interpreter) afterFailure(failed bool, before state, run func()) {
	if failed && in.status.value == unknownStatus {
		in.certainAnswer = before.certainAnswer
	}
	after := in.stdinRead
	if !failed || before.stdinRead == after {
		run()
		return
	}
	in.stdinRead = maybe
	in.handleFailure(run)
	in.stdinRead = after
}

func (in *interpreter) ifClause(clause *syntax.IfClause) {
	if len(clause.Cond) == 0 {
		in.statements(clause.Then)
		return
	}
	before := in.state
	outcome := in.condition(func() { in.statements(clause.Cond) })
	in.branch(outcome, func() *value {
		in.printMatch(clause.Cond[len(clause.Cond)-1])
		in.statements(clause.Then)
		return nil
	}, func() *value {
		if clause.Else == nil {
			in.set(in.status, success)
		} else {
			in.narrowStatus(never)
			in.afterFailure(true, before, func() { in.ifClause(clause.Else) })
		}
		return nil
	})
}

func (in *interpreter) caseClause(clause *syntax.CaseClause) {
	subject := in.expandWord(clause.Word)
	in.noteBranchOn(subject)
	in.set(in.status, success)
	if in.ended {
		return
	}
	j := in.fork()
	defer in.release(j)
	for _, item := range clause.Items {
		outcome := never
		in.rewind(j)
		for _, pattern := range item.Patterns {
			if matches := in.matches(subject, pattern); matches != never && outcome != always {
				outcome = matches
			}
		}
		if outcome == never {
			continue
		}
		if outcome == maybe || len(j.incoming) > 0 {
			in.startBranch(j)
		}
		in.statements(item.Stmts)
		if outcome == always && item.Op == syntax.Break {
			in.merge(j, nil)
			return
		}
		in.jump(j, nil)
	}
	in.startBranch(j)
	in.merge(j, nil)
}

func (in *interpreter) whileClause(clause *syntax.WhileClause) {
	in.widenShellAssigned(clause)
	outcome := in.condition(func() { in.statements(clause.Cond) })
	if clause.Until {
		outcome = outcome.not()
	}
	in.loopBody(outcome, func() { in.statements(clause.Do) })
}

func (in *interpreter) forClause(clause *syntax.ForClause) {
	in.widenShellAssigned(clause)
	over, _ := clause.Loop.(*syntax.WordIter)
	item := unknown
	if over != nil {
		list := &value{kind: listKind, items: in.expandWords(over.Items)}
		isGlob := func(v *value) bool { return strings.Contains(v.text, "*") }
		item = in.anyElement(list)
		if slices.ContainsFunc(list.items, isGlob) {
			item = derived(item)
		}
		in.noteBranchOn(item)
	}
	in.loopBody(maybe, func() {
		if over != nil {
			in.set(in.variableCell(over.Name.Value), item)
		}
		in.statements(clause.Do)
	})
}

// widenShellAssigned is forget for the shell, where arithmetic assigns too.
func (in *interpreter) widenShellAssigned(within syntax.Node) {
	isArithmetic := false
	syntax.Walk(within, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.ArithmCmd, *syntax.LetClause, *syntax.CStyleLoop:
			isArithmetic = true
		case *syntax.Stmt:
			isArithmetic = false
		case *syntax.Assign:
			if node.Name != nil {
				in.widenVariable(node.Name.Value)
			}
			return false
		case *syntax.Word:
			if isArithmetic {
				name, _, _ := strings.Cut(node.Lit(), "=")
				in.widenVariable(strings.TrimRight(name, "+-"))
			}
			return false
		}
		return true
	})
}
