package hooks

import (
	"cmp"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/answer"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/doc"
	"mcplint/lint/rules/script"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// OutputInvalid is shared with the command that runs hooks.
var OutputInvalid = &lint.Rule{
	Name:     "hook-output-invalid",
	Severity: lint.Warning,
	Summary:  "a hook prints something that Claude Code ignores or rejects",
	Effect:   "Claude Code disregards the output, and " + goesAhead,
	Detail: "It covers a key in the wrong place or of another event, a wrong value or `null`, text beside the JSON, " +
		"JSON that does not parse, a reason on stdout before exit 2, a decision on stderr, context past 10,000 " +
		"characters, and a WorktreeCreate hook that prints no path. An unknown key is reported only if it plainly " +
		"stands for a refusal or for context, and plain text at the status 0 only if it is worded as advice or is " +
		"all that the hook does. A prompt hook is reported if it asks only for a key that its answer cannot hold, " +
		"such as `systemMessage`.",
	Evidence: lint.Observed,
	Fix:      "Writes the key, the value or the stream that is meant, where there is only one.",
	Bad:      withCommand + `"echo '{\"decision\": \"deny\"}'"` + endCommand,
	Good:     withCommand + `"echo '{\"decision\": \"block\"}'"` + endCommand,
}

func (h *followedHook) reportFlaw(at hookscript.Location, flaw answer.Flaw) *lint.Finding {
	return h.Report(OutputInvalid, at, "%s", flaw.Message).Costs("%s", flaw.Effect)
}

func (h *followedHook) checkOutput() {
	event, output := h.Group.Event, h.Group.Event.Output()
	for _, printed := range h.facts.Answers {
		if printed.OnStderr {
			h.checkOnStderr(printed)
		} else if !h.InBackground() {
			h.checkAnswer(printed)
		}
	}
	note := h.facts.Note(hookscript.LongText)
	if note != nil && output.Text&schema.ToModel != 0 && !output.Verbatim {
		if flaw := answer.CheckContext(nil, note.Text); flaw != nil {
			h.reportFlaw(note.Location, *flaw)
		}
	}
	if output.NeedsPath && !h.facts.Prints {
		h.reportFlaw(hookscript.Location{}, answer.NoPath(event))
	}
	if output.Blocked != 0 && !h.InBackground() {
		h.checkReasons()
	}
	h.checkAdvice()
}

// statusAfter is 2 if the hook is certain to exit so after an answer, and unknown if it may.
func statusAfter(printed *hookscript.Answer) (status int) {
	twos := 0
	for _, exit := range printed.Exits {
		if exit.Status == 2 {
			twos++
		}
		if exit.MayBlock() {
			status = answer.UnknownStatus
		}
	}
	if twos > 0 && twos == len(printed.Exits) {
		return 2
	}
	return status
}

func (h *followedHook) checkOnStderr(printed *hookscript.Answer) {
	isMeant := slices.ContainsFunc(printed.Objects, answer.IsForClaude)
	onStdoutToo := slices.ContainsFunc(h.facts.Answers, func(other *hookscript.Answer) bool { return !other.OnStderr })
	if isMeant && statusAfter(printed) == 0 && !onStdoutToo && !h.facts.Incomplete {
		h.reportFlaw(printed.Location(), answer.JSONOnStderr())
	}
}

func (h *followedHook) checkAnswer(printed *hookscript.Answer) {
	event, status := h.Group.Event, statusAfter(printed)
	// With a reason on stderr, the status 2 does all that the JSON was to do.
	if status == 2 && !slices.ContainsFunc(printed.Exits, func(exit *hookscript.Exit) bool { return !exit.HasStderr }) {
		return
	}
	switch first := printed.Follows; {
	case printed.Objects == nil:
		h.reportFlaw(printed.Location(), answer.NotJSON(event))
		return
	case printed.Beside != nil && slices.ContainsFunc(printed.Objects, h.isLostAsText):
		h.reportFlaw(printed.Beside.Location(), answer.TextBeside(event))
		return
	case first != nil && first.Objects != nil && first.Objects[0].Get("async") == nil &&
		(answer.IsAnswer(first.Objects[0]) || answer.IsAnswer(printed.Objects[0])):
		h.reportFlaw(printed.Location(), answer.TwoAnswers(event))
		return
	}
	for _, object := range printed.Objects {
		flaws := answer.Check(event, object, status)
		if len(flaws) > 0 && h.isAnotherEvents(object, printed) {
			continue
		}
		if len(h.hook.Tools) == 1 {
			if flaw := answer.CheckNewInput(event, h.hook.Tools[0], object); flaw != nil {
				flaws = append(flaws, *flaw)
			}
		}
		// One warning leads to the object.
		for i, flaw := range flaws {
			if finding := h.reportMember(printed, flaw); i > 0 {
				finding.As(lint.Info)
			}
		}
	}
}

// isLostAsText reports whether an answer says more than it would as plain text.
func (h *followedHook) isLostAsText(object *doc.Node) bool {
	textReachesModel := h.Group.Event.Output().Text&schema.ToModel != 0
	losesSpecific := object.Get(schema.SpecificOutputKey) != nil && !textReachesModel
	return answer.Denies(object) || losesSpecific || object.Get("continue").IsFalse() ||
		object.Get("systemMessage") != nil
}

// isAnotherEvents reports whether a flawed answer may be for another event that the script serves,
// on a path that this event never takes.
func (h *followedHook) isAnotherEvents(object *doc.Node, printed *hookscript.Answer) bool {
	isAlways := !slices.ContainsFunc(h.facts.Exits, func(exit *hookscript.Exit) bool { return exit.Answer != printed })
	return !isAlways && len(h.facts.Answers) > 1 && slices.ContainsFunc(h.otherEvents(), func(event *schema.Event) bool {
		return len(answer.Check(event, object, answer.UnknownStatus)) == 0
	})
}

func (h *followedHook) reportMember(printed *hookscript.Answer, flaw answer.Flaw) *lint.Finding {
	key, value := printed.PlacesOf(flaw.Node)
	at := key
	if flaw.Kind == answer.BadValue && flaw.Node.Is(schema.String) || flaw.Kind == answer.OtherEvent {
		at = value
	}
	finding := h.reportFlaw(at, flaw)
	switch {
	case flaw.Key != "" && isWrittenAsKey(key):
		h.fix(finding, "write "+doc.Quote(flaw.Key), script.Replacement(key, flaw.Node.Key, flaw.Key))
	case flaw.Value != "" && value.File == key.File && isNear(key, value):
		h.fix(finding, "write "+doc.Quote(flaw.Value), script.Replacement(value, flaw.Node.Text, flaw.Value))
	}
	return finding
}

// isWrittenAsKey tells a key from a shorthand, which is a variable's name too.
func isWrittenAsKey(key hookscript.Location) bool {
	return key.File != nil && anyof.Prefix(strings.TrimLeft(key.File.Text[key.Span.End:], `"'\ `), ":", "]")
}

// isNear reports whether a value is written right after its key, and not in a variable that others may compare.
func isNear(key, value hookscript.Location) bool {
	return key.File != nil && key.Span.End <= value.Span.Start &&
		strings.Trim(key.File.Text[key.Span.End:value.Span.Start], `"'\: ]=`) == ""
}

// checkReasons finds an exit with 2 whose reason is on stdout.
func (h *followedHook) checkReasons() {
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
			if exit.Said != nil && exit.Said.Location() == last.Location() {
				h.Fix(finding, "print it on stderr", toStderr(exit.Said))
			}
		}
	}
}

// givesReason reports whether an answer may bring its own text, or has a finding of its own.
func (h *followedHook) givesReason(object *doc.Node) bool {
	mayHaveText := answer.IsAnswer(object) &&
		(len(object.Children) > 1 || object.Get(schema.SpecificOutputKey) != nil || object.Get("systemMessage") != nil)
	return mayHaveText || object.Get(answer.Unknown) != nil || answer.Check(h.Group.Event, object, 2) != nil
}

// toStderr gives the edits that move a print, and those before it in its branch, to stderr.
func toStderr(last *hookscript.Print) (edits []script.Edit) {
	for said := last; said != nil; said = said.Before {
		at := said.Location()
		end := at
		end.Span.Start = at.Span.End
		switch text := at.Written(); {
		case !said.CanMove, at.File == nil:
			return nil
		case anyof.Prefix(text, "echo ", "printf "):
			edits = append(edits, script.Edit{At: end, Text: " >&2"})
		case strings.HasPrefix(text, "console.log("):
			edits = append(edits, script.Replacement(at, "console.log", "console.error")...)
		case strings.HasPrefix(text, "print(") && strings.Contains(at.File.Text, "sys.exit") &&
			!strings.Contains(text, "file=") &&
			!anyof.Suffix(strings.TrimSpace(strings.TrimSuffix(text, ")")), ",", "("):
			end.Span = end.Span.Shift(-len(")"))
			edits = append(edits, script.Edit{At: end, Text: ", file=sys.stderr"})
		default:
			return nil
		}
	}
	return edits
}
