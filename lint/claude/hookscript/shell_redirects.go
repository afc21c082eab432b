package hookscript

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"mcplint/lint/claude/answer"
)

func (m *machine) redirected(statement *syntax.Stmt) {
	if len(statement.Redirs) == 0 {
		m.command(statement.Cmd)
		return
	}
	stdin, streams := m.stdin, m.streams
	simple, _ := statement.Cmd.(*syntax.CallExpr)
	var words []*value
	if simple != nil { // its words are expanded first
		words = m.words(simple.Args)
	}
	for _, redirect := range statement.Redirs {
		m.redirect(redirect)
	}
	if simple == nil {
		m.command(statement.Cmd)
	} else if m.simple(simple, words); len(words) == 1 && words[0].text == "exec" {
		return
	}
	m.stdin, m.streams = stdin, streams
}

func (m *machine) redirect(redirect *syntax.Redirect) {
	if redirect.Hdoc != nil || redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc {
		m.stdin = m.hereDocument(redirect)
		return
	}
	target, at, number := m.word(redirect.Word), m.placeOf(redirect), -1
	if redirect.N != nil {
		if number = strings.Index("0123456789", redirect.N.Value); number < 0 {
			return
		}
	}
	switch redirect.Op {
	case syntax.WordHdoc:
		m.bashism(redirect.OpPos, "<<<")
		m.stdin = target
	case syntax.RdrIn, syntax.DplIn, syntax.RdrInOut:
		if number <= 0 && target.text != "0" && m.standardStream(target, at) != 0 {
			m.stdin = m.readFile(target, at)
		}
	default:
		to := m.destination(redirect.Op, target, at)
		if redirect.Op == syntax.RdrAll || redirect.Op == syntax.AppAll {
			m.streams[stderr] = to
		}
		m.streams[max(number, stdout)] = to
	}
}

func (m *machine) destination(operator syntax.RedirOperator, target *value, at place) stream {
	number, err := strconv.Atoi(target.text)
	if operator == syntax.DplOut && err == nil && number >= 0 && number < len(m.streams) {
		return m.streams[number]
	}
	if number := m.standardStream(target, at); number > 0 {
		return m.streams[number]
	}
	switch {
	case target.kind == foreignKind, operator == syntax.DplOut && target.text != "-":
		m.loseSight()
	case !strings.HasPrefix(target.text, "/dev/"):
		m.writeFile(operator == syntax.AppOut || operator == syntax.AppAll)
		if operator == syntax.RdrOut && target.text != answer.Unknown {
			return stream{path: target.text}
		}
	}
	return stream{}
}
