package hooks

import (
	"cmp"
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/doc"
	"mcplint/lint/rules/script"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/code"
	"mcplint/schema"
)

// checkReasons finds an exit with 2 whose reason is on stdout.
func (h *analyzedHook) checkReasons() {
	for _, exit := range h.facts.Exits {
		if exit.Status != 2 || exit.HasStderr || exit.MayAnswer {
			continue
		}
		var last *hookscript.Print
		isAnswered := false
		for _, printed := range h.facts.Answers {
			if slices.Contains(printed.Exits, exit) {
				last = &printed.Print
				isAnswered = isAnswered || printed.Objects == nil || slices.ContainsFunc(printed.Objects, h.givesReason)
			}
		}
		if last = cmp.Or(exit.Stdout, last); last != nil && !isAnswered {
			finding := h.reportFlaw(last.Location(), answer.ReasonOnStdout(h.Group.Event))
			if exit.LastPrint != nil && exit.LastPrint.Location() == last.Location() {
				h.Fix(finding, "print it on stderr", toStderr(exit.LastPrint))
			}
		}
	}
}

// givesReason reports whether an answer may bring its own text, or has a finding of its own.
func (h *analyzedHook) givesReason(object *doc.Node) bool {
	mayHaveText := answer.IsAnswer(object) &&
		(len(object.Children) > 1 || object.Get(schema.SpecificOutputKey) != nil || object.Get("systemMessage") != nil)
	return mayHaveText || object.Get(answer.Unknown) != nil || answer.Check(h.Group.Event, object, 2) != nil
}

// toStderr gives the edits that move a print, and those before it in its branch, to stderr.
func toStderr(last *hookscript.Print) (edits []script.Edit) {
	for said := last; said != nil; said = said.Previous {
		at := said.Location()
		end := at
		end.Span.Start = at.Span.End
		switch text := at.Code(); {
		case !said.CanMove, at.File == nil:
			return nil
		case anyof.Prefix(text, "echo ", "printf "):
			edits = append(edits, script.Edit{At: end, Text: " >&2"})
		case strings.HasPrefix(text, "console.log("):
			edits = append(edits, script.Replacement(at, "console.log", "console.error")...)
		case strings.HasPrefix(text, "print(") && strings.Contains(at.File.Text, "sys.exit") && takesKeyword(text):
			end.Span = end.Span.Shift(len(strings.TrimRight(text[:len(text)-len(")")], " \t\r\n,")) - len(text))
			edits = append(edits, script.Edit{At: end, Text: ", file=sys.stderr"})
		default:
			return nil
		}
	}
	return edits
}

// takesKeyword reports whether "file" can be given to a call of print right after its last argument.
func takesKeyword(call string) bool {
	program, err := code.ParsePython(call)
	if err != nil || len(program.Body.Children) != 1 || len(program.Body.Children[0].Children) < 2 {
		return false
	}
	arguments := program.Body.Children[0].Children[1:]
	last := arguments[len(arguments)-1]
	isText := last.Kind == code.String || last.Kind == code.Template
	mayBeGenerator := len(arguments) == 1 && !isText && strings.Contains(call, "for ")
	mayGiveFile := slices.ContainsFunc(arguments, func(argument *code.Node) bool {
		return argument.Kind == code.Spread || argument.Kind == code.Pair && argument.Children[0].Text == "file"
	})
	return !mayBeGenerator && !mayGiveFile && !strings.Contains(call[last.Span().End:], "#")
}
