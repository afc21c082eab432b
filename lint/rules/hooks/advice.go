package hooks

import (
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// checkAdvice finds a text that is meant to be read, and that reaches nobody because the hook exits with 0.
func (h *analyzedHook) checkAdvice() {
	output := h.Group.Event.Output()
	readsUnsetVariable := slices.ContainsFunc(h.facts.MissingReads, func(miss *hookscript.MissingRead) bool {
		return miss.Origin == hookscript.Variable && actsOn(miss)
	})
	textIsRead := output.Text != 0 && h.facts.Prints
	takesContext := schema.Find(output.Specific, schema.ContextKey) != nil && output.Notifies
	if !takesContext || textIsRead || readsUnsetVariable || h.HasReported() || h.facts.Incomplete || h.InBackground() {
		return
	}
	alwaysPasses := !h.mayRefuseInJSON() && !slices.ContainsFunc(h.facts.Exits, func(exit *hookscript.Exit) bool {
		return exit.Status != 0 && (exit.Status != hookscript.ProgramStatus || h.facts.CallsOut)
	})
	// On other events, or outside a branch, a line or two often only show that the hook has run.
	isAboutAStep := h.Group.Event.IsAboutTools() || h.Group.Event.Name == "SubagentStart"
	onlyComments := alwaysPasses && !h.facts.KeepsState && !h.facts.Appends && !h.facts.CallsOut
	for _, said := range h.facts.Messages {
		text := strings.ToLower(said.Text)
		isThirdLine := said.Previous != nil && said.Previous.Previous != nil
		isComment := isAboutAStep && said.Conditional || isThirdLine
		isMeantToBeRead := isAdvice(text) || onlyComments && isComment && isSentence(text) && !mayBeTrace(said)
		if !isMeantToBeRead || said.AfterError || isAboutOwnFailure(text) || h.isInLibrary(said.Location()) {
			continue
		}
		if alwaysPasses || h.Group.Event.IsAboutTools() && h.passesAfter(said) {
			h.reportFlaw(said.Location(), answer.UnseenText(h.Group.Event, said.OnStderr)).SharesCause("advice")
			return
		}
	}
	h.checkLostReport()
}

// checkLostReport finds a checker whose report the hook only prints, and neither keeps nor gives as a reason.
func (h *analyzedHook) checkLostReport() {
	note := h.facts.Note(hookscript.RunsChecker)
	if note == nil || h.facts.KeepsState || h.facts.Appends || h.mayRefuseInJSON() {
		return
	}
	for _, exit := range h.facts.Exits {
		// Without any print of the hook's own, the checker's status may be all that is wanted.
		onlyPrints := exit.Status == hookscript.ProgramStatus && !exit.HasStderr && h.facts.Messages != nil
		if exit.Status != 0 && !onlyPrints {
			return
		}
	}
	flaw := answer.UnseenText(h.Group.Event, false)
	flaw.Message = "runs " + note.Text + ", but only prints what that finds"
	h.reportFlaw(note.Location, flaw).SharesCause("advice")
}

// passesAfter reports whether the branch of a print ends in the status 0, with no answer.
func (h *analyzedHook) passesAfter(message *hookscript.Print) bool {
	for _, exit := range h.facts.Exits {
		for said := exit.LastPrint; said != nil; said = said.Previous {
			if said == message {
				return exit.Status == 0 && exit.Answer == nil && !exit.MayAnswer
			}
		}
	}
	return false
}

// mayBeTrace reports whether the script has a switch for its log, which the print may depend on.
func mayBeTrace(said *hookscript.Print) bool {
	at := said.Location()
	return at.File != nil && anyof.Substring(at.File.Text, "VERBOSE", "DEBUG")
}

func isSentence(text string) bool {
	const minWords = 4
	return len(strings.Fields(text)) >= minWords
}

func isAdvice(text string) bool {
	isAllClear := anyof.Substring(text, "no errors", "no warning")
	return isSentence(text) && !isAllClear &&
		anyof.Substring(text, "⚠", "warning:", "warning]", "remind", "remember ", "consider ", "errors in ")
}

// isAboutOwnFailure recognises a log line in which a hook says why it cannot do its work.
func isAboutOwnFailure(text string) bool {
	return anyof.Substring(text, "skip", "not found", "not installed", "available", "fail", "could not", "unable to",
		"debug")
}
