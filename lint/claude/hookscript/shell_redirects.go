package hookscript

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"mcplint/lint/claude/answer"
)

func (in *interpreter) redirected(statement *syntax.Stmt) {
	if len(statement.Redirs) == 0 {
		in.command(statement.Cmd)
		return
	}
	stdin, streams := in.stdin, in.streams
	simple, _ := statement.Cmd.(*syntax.CallExpr)
	var words []*value
	if simple != nil { // its words are expanded first
		words = in.expandWords(simple.Args)
	}
	for _, redirect := range statement.Redirs {
		in.redirect(redirect)
	}
	if simple == nil {
		in.command(statement.Cmd)
	} else if in.simpleCommand(simple, words); len(words) == 1 && words[0].text == "exec" {
		return
	}
	in.stdin, in.streams = stdin, streams
}

func (in *interpreter) redirect(redirect *syntax.Redirect) {
	if redirect.Hdoc != nil || redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc {
		in.stdin = in.hereDocument(redirect)
		return
	}
	target, at, number := in.expandWord(redirect.Word), in.placeOf(redirect), -1
	if redirect.N != nil {
		if number = strings.Index("0123456789", redirect.N.Value); number < 0 {
			return
		}
	}
	switch redirect.Op {
	case syntax.WordHdoc:
		in.noteBashism(redirect.OpPos, "<<<")
		in.stdin = target
	case syntax.RdrIn, syntax.DplIn, syntax.RdrInOut:
		if number <= 0 && target.text != "0" && in.standardStream(target, at) != 0 {
			in.stdin = in.readFile(target, at)
		}
	default:
		to := in.destination(redirect.Op, target, at)
		if redirect.Op == syntax.RdrAll || redirect.Op == syntax.AppAll {
			in.streams[stderr] = to
		}
		in.streams[max(number, stdout)] = to
	}
}

func (in *interpreter) destination(operator syntax.RedirOperator, target *value, at place) stream {
	number, err := strconv.Atoi(target.text)
	if operator == syntax.DplOut && err == nil && number >= 0 && number < len(in.streams) {
		return in.streams[number]
	}
	if number := in.standardStream(target, at); number > 0 {
		return in.streams[number]
	}
	switch {
	case target.kind == opaqueKind, operator == syntax.DplOut && target.text != "-":
		in.assumeOpaqueCode()
	case target.text == "/dev/tty":
		in.note(Device, at, target.text)
	case !strings.HasPrefix(target.text, "/dev/"):
		in.writeFile(operator == syntax.AppOut || operator == syntax.AppAll)
		if operator == syntax.RdrOut && target.text != answer.Unknown {
			return stream{path: target.text}
		}
	}
	return stream{}
}
