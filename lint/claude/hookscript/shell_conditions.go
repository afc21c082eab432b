package hookscript

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (m *machine) testExpression(expression syntax.TestExpr) *value {
	operand := func(expression syntax.TestExpr) *value {
		if word, isWord := expression.(*syntax.Word); isWord {
			return m.word(word)
		}
		return unknown
	}
	switch test := expression.(type) {
	case *syntax.ParenTest:
		return m.testExpression(test.X)
	case *syntax.UnaryTest:
		if test.Op == syntax.TsNot {
			inner := m.testExpression(test.X)
			return statusOf(m.succeeds(inner).not(), inner)
		}
		return m.testWords([]*value{text(test.Op.String(), place{}), operand(test.X)})
	case *syntax.BinaryTest:
		pattern, isWord := test.Y.(*syntax.Word)
		switch test.Op {
		case syntax.AndTest, syntax.OrTest:
			return m.both(m.testExpression(test.X), m.testExpression(test.Y), truthOf(test.Op == syntax.OrTest))
		case syntax.TsMatch, syntax.TsMatchShort, syntax.TsNoMatch:
			if subject := operand(test.X); isWord && test.Op == syntax.TsNoMatch {
				return statusOf(m.matches(subject, pattern).not(), subject)
			} else if isWord {
				return statusOf(m.matches(subject, pattern), subject)
			}
		}
		return m.testWords([]*value{operand(test.X), text(test.Op.String(), place{}), operand(test.Y)})
	}
	return m.testWords([]*value{operand(expression)})
}

// both joins two tests, of which either settles the whole by having that outcome.
func (m *machine) both(left, right *value, settles truth) *value {
	switch a, b := m.succeeds(left), m.succeeds(right); {
	case a == settles || b == settles:
		return statusOf(settles, left, right)
	case a == b:
		return statusOf(a, left, right)
	}
	return statusOf(maybe, left, right)
}

// testWords is the status of the command "test".
func (m *machine) testWords(words []*value) *value {
	outcome := maybe
	switch count := len(words); {
	case count > 1 && words[0].text == "!":
		inner := m.testWords(words[1:])
		return statusOf(m.succeeds(inner).not(), inner)
	case count == 1, count == 2 && words[0].text == "-n":
		outcome = m.truthy(m.asText(words[count-1]))
	case count == 2 && words[0].text == "-z":
		outcome = m.truthy(m.asText(words[1])).not()
	case count == 2 && words[0].text == "-t" && words[1].text == "0":
		outcome = never
	case count == 3 && slices.Contains([]string{"=", "==", "-eq"}, words[1].text):
		outcome = m.equal(m.asText(words[0]), m.asText(words[2]))
	case count == 3 && (words[1].text == "!=" || words[1].text == "-ne"):
		outcome = m.equal(m.asText(words[0]), m.asText(words[2])).not()
	}
	return statusOf(outcome, words...)
}

// matches compares a value with a pattern, of which only the plainest are told apart.
func (m *machine) matches(subject *value, pattern *syntax.Word) truth {
	if pattern.Lit() == "*" {
		return always
	}
	wanted := m.word(pattern)
	_, isQuoted := pattern.Parts[0].(*syntax.DblQuoted)
	if strings.ContainsAny(wanted.text, "*?[") || wanted.kind != textKind && !isQuoted {
		return m.tested(subject)
	}
	return m.equal(m.asText(subject), m.asText(wanted))
}
