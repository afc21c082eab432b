package assist

import (
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// completeCall offers the calls of expect in .mcplint.yaml. They look like permission rules, but have no wildcards.
func (q *Query) completeCall(at identifier) []Suggestion {
	var choices []choice
	for _, symbol := range q.symbolsFor(schema.RoleToolName) {
		call := choice{symbol: symbol}
		if prefix, isServer := strings.CutSuffix(symbol.name, "*"); isServer {
			call.name, call.filter = prefix+"…", prefix
			call.insert.tabStop(prefix, "tool", "")
		} else if inputKind(schema.FindTool(symbol.name)) != 0 && !strings.HasPrefix(q.text[at.span.End:], "(") {
			call = withParentheses(symbol)
		}
		choices = append(choices, call)
	}
	return q.inString(at.span, choices)
}

// inputKind is the kind of input that a tool takes, even if another tool's rules apply to it.
func inputKind(tool *schema.Tool) schema.Specifier {
	switch {
	case tool.PathsUnder != "":
		return schema.ByPath
	case tool.Input == "command":
		return schema.ByCommand
	}
	return tool.Specifier
}

// outcome returns the decision on the expect entry at the cursor, leaving hooks aside.
func (q *Query) outcome() (outcome claude.Outcome, found bool) {
	for _, expected := range q.project.Own.Config.Expectations {
		if q.role() != schema.RoleCall || expected.Node.Text != q.cursor.Node.Text {
			continue
		}
		policy := q.project.Policy(q.file.Root.Home)
		if call, err := policy.Call(expected.Tool, expected.Input); err == nil {
			return policy.Outcome(call, policy.Decide(call)), true
		}
	}
	return outcome, false
}

func (q *Query) explainCall() Text {
	outcome, found := q.outcome()
	if !found {
		return nil
	}
	text := prose("Hooks apart, this call is " + outcome.Decision.Participle() + ": " + secret.Mask(outcome.Cause()))
	if outcome.Rule != nil {
		text = text.prose(" (").quote(q.lineOf(outcome.Rule.File, outcome.Rule.Node)).prose(")")
	}
	return text.prose(".")
}
