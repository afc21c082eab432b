package hookscript

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"mcplint/lint/claude/answer"
	"mcplint/lint/syntax/anyof"
)

// grepRun is a run of grep.
type grepRun struct {
	at place
	// printsMatch means that matching lines go to the hook's stdout.
	printsMatch bool
	// fieldPattern is the pattern, if grep searches a field of the event, where it often finds nothing.
	fieldPattern string
}

func (in *interpreter) grep(arguments []*value, at place) *value {
	letters, operands := splitOptions(arguments, "ABCm")
	isQuiet := func(word *value) bool { return word.text == "--quiet" || word.text == "--silent" }
	prints := !strings.Contains(letters, "q") && !slices.ContainsFunc(arguments, isQuiet)
	reads := len(operands) <= 1 && !strings.ContainsAny(letters, "rRf")
	if len(operands) == 2 && !strings.ContainsAny(letters, "rR") {
		in.facts.ReadsFile = true
	}
	in.lastGrep = grepRun{at: at, printsMatch: prints && in.streams[stdout].hookFD == stdout}
	if reads && len(operands) == 1 && in.stdin != nil && in.stdin.comesFromEvent() && !mayBeJSON(in.stdin) {
		in.lastGrep.fieldPattern = operands[0].text
	}
	return in.textFilter(filterUse{reads: reads, prints: prints}, operands, at)
}

// containsPatternStart reports whether the literal start of a pattern occurs in code, as it would in an earlier test.
func containsPatternStart(code, pattern string) bool {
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

// lastCommand returns the last command of a pipeline, which gives it its status.
func lastCommand(statement *syntax.Stmt) *syntax.Stmt {
	if pipe, isBinary := statement.Cmd.(*syntax.BinaryCmd); isBinary && pipe.Op == syntax.Pipe {
		return lastCommand(pipe.Y)
	}
	return statement
}

// endsInGrep reports whether the status of a statement is that of the last grep.
func (in *interpreter) endsInGrep(statement *syntax.Stmt) bool {
	last := lastCommand(statement).Cmd
	return !statement.Negated && last != nil && in.placeOf(last) == in.lastGrep.at
}

// printMatch prints the line that a grep has found, in the branch where it succeeded as a condition.
func (in *interpreter) printMatch(condition *syntax.Stmt) {
	if in.lastGrep.printsMatch && in.endsInGrep(condition) {
		in.write(stdout, in.newText("match"+answer.Unknown, in.lastGrep.at), in.lastGrep.at)
	}
}

// checkNoMatch notes NAME=$(... | grep ...) under "set -e". If the script later tests for an empty NAME, it expects to
// get that far without a match, and does not.
func (in *interpreter) checkNoMatch(assignment *syntax.Assign) {
	endsOnFailure := in.shell.exitsOnFailure() && !in.shell.trapsErrors
	if !endsOnFailure || assignment.Value == nil || len(assignment.Value.Parts) == 0 {
		return
	}
	parts := assignment.Value.Parts
	if quoted, isQuoted := parts[0].(*syntax.DblQuoted); isQuoted && len(quoted.Parts) > 0 {
		parts = quoted.Parts
	}
	substitution, _ := parts[0].(*syntax.CmdSubst)
	if substitution == nil || len(substitution.Stmts) != 1 || !in.failsWithGrep(substitution.Stmts[0]) {
		return
	}
	name, at := assignment.Name.Value, in.placeOf(assignment)
	in.note(FailsByAccident, at, "")
	if in.facts.Incomplete || in.lastGrep.fieldPattern == "" {
		return
	}
	in.steps += len(in.unit.text) / 1024
	testsForEmpty := anyof.Substring(in.unit.text[at.end:],
		`-z "$`+name+`"`, `-n "$`+name+`"`, `-z "${`+name+`}"`, `-n "${`+name+`}"`)
	if testsForEmpty && !containsPatternStart(in.unit.text[:at.start], in.lastGrep.fieldPattern) {
		in.note(EndsOnNoMatch, in.lastGrep.at, name)
	}
}

// failsWithGrep reports whether a pipeline fails when the last grep does.
func (in *interpreter) failsWithGrep(statement *syntax.Stmt) bool {
	pipe, isBinary := statement.Cmd.(*syntax.BinaryCmd)
	return in.endsInGrep(statement) ||
		isBinary && pipe.Op == syntax.Pipe && in.shell.pipefail && in.failsWithGrep(pipe.X)
}
