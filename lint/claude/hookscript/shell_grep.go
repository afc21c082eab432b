package hookscript

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"mcplint/lint/claude/answer"
	"mcplint/lint/syntax/anyof"
)

// search is a run of grep.
type search struct {
	at place
	// showsMatch means that what it finds goes to the hook's stdout.
	showsMatch bool
	// soughtInField is its pattern, if it searches a field of the event. There it often finds nothing.
	soughtInField string
}

func (m *machine) grep(arguments []*value, at place) *value {
	letters, operands := options(arguments, "ABCm")
	isQuiet := func(word *value) bool { return word.text == "--quiet" || word.text == "--silent" }
	prints := !strings.Contains(letters, "q") && !slices.ContainsFunc(arguments, isQuiet)
	reads := len(operands) <= 1 && !strings.ContainsAny(letters, "rRf")
	m.search = search{at: at, showsMatch: prints && m.streams[stdout].hooks == stdout}
	if reads && len(operands) == 1 && m.stdin != nil && m.stdin.comesFromEvent() && !mayBeJSON(m.stdin) {
		m.search.soughtInField = operands[0].text
	}
	return m.filter(filterUse{reads: reads, prints: prints}, operands, at)
}

// mentions reports whether the plain start of a pattern stands in code, as it does in a test for it.
func mentions(code, pattern string) bool {
	const minLength = 3
	if end := strings.IndexAny(pattern, `\.[(*?+|$`); end >= 0 {
		pattern = pattern[:end]
	}
	pattern = strings.Trim(pattern, "^ ")
	for line := range strings.Lines(code) {
		if strings.Contains(line, pattern) && !strings.HasPrefix(strings.TrimSpace(line), "#") {
			return len(pattern) >= minLength
		}
	}
	return false
}

// lastCommand is the one whose status a pipeline has.
func lastCommand(statement *syntax.Stmt) *syntax.Stmt {
	if pipe, isBinary := statement.Cmd.(*syntax.BinaryCmd); isBinary && pipe.Op == syntax.Pipe {
		return lastCommand(pipe.Y)
	}
	return statement
}

// endsInSearch reports whether the status of a statement is that of the last grep.
func (m *machine) endsInSearch(statement *syntax.Stmt) bool {
	last := lastCommand(statement).Cmd
	return !statement.Negated && last != nil && m.placeOf(last) == m.search.at
}

// printMatch allows for the line that a grep has printed, once it has succeeded as a condition.
func (m *machine) printMatch(condition *syntax.Stmt) {
	if m.search.showsMatch && m.endsInSearch(condition) {
		m.write(stdout, text("match"+answer.Unknown, m.search.at), m.search.at)
	}
}

// checkNoMatch finds NAME=$(... | grep ...) under "set -e", where the script goes on to allow for an empty NAME.
func (m *machine) checkNoMatch(assignment *syntax.Assign) {
	endsOnFailure := m.shell.exitsOnError && m.shell.tested == 0 && !m.shell.trapsErrors && !m.facts.Incomplete
	if !endsOnFailure || m.search.soughtInField == "" || assignment.Value == nil || len(assignment.Value.Parts) == 0 {
		return
	}
	parts := assignment.Value.Parts
	if quoted, isQuoted := parts[0].(*syntax.DblQuoted); isQuoted && len(quoted.Parts) > 0 {
		parts = quoted.Parts
	}
	substitution, _ := parts[0].(*syntax.CmdSubst)
	if substitution == nil || len(substitution.Stmts) != 1 || !m.failsWithSearch(substitution.Stmts[0]) {
		return
	}
	name, at := assignment.Name.Value, m.placeOf(assignment)
	m.steps += len(m.unit.text) / 1024
	allowsForNone := anyof.Substring(m.unit.text[at.end:],
		`-z "$`+name+`"`, `-n "$`+name+`"`, `-z "${`+name+`}"`, `-n "${`+name+`}"`)
	if allowsForNone && !mentions(m.unit.text[:at.start], m.search.soughtInField) {
		m.note(EndsOnNoMatch, m.search.at, name)
	}
}

// failsWithSearch reports whether a pipeline fails when the last grep does.
func (m *machine) failsWithSearch(statement *syntax.Stmt) bool {
	pipe, isBinary := statement.Cmd.(*syntax.BinaryCmd)
	return m.endsInSearch(statement) ||
		isBinary && pipe.Op == syntax.Pipe && m.shell.failsPipes && m.failsWithSearch(pipe.X)
}
