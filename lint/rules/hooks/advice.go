package hooks

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"mcplint/lint/claude/answer"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/sliceutil"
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
	if !takesContext || textIsRead || readsUnsetVariable || h.HasReported() || h.InBackground() {
		return
	}
	alwaysZero := !slices.ContainsFunc(h.facts.Exits, func(exit *hookscript.Exit) bool {
		return exit.Status != 0 && (exit.Status != hookscript.ProgramStatus || h.facts.CallsOut)
	})
	alwaysPasses := alwaysZero && !h.mayRefuseInJSON()
	// On other events, or outside a branch, a line or two often only show that the hook has run.
	isAboutAStep := h.Group.Event.IsAboutTools() || h.Group.Event.Name == "SubagentStart"
	onlyComments := alwaysPasses && !h.facts.KeepsState && !h.facts.Appends && !h.facts.CallsOut
	for _, said := range h.facts.Messages {
		text := strings.ToLower(said.Text)
		isThirdLine := said.Previous != nil && said.Previous.Previous != nil
		isComment := isAboutAStep && said.Conditional || isThirdLine
		isRemark := onlyComments && isComment && isSentence(text) || !h.facts.CallsOut && isInstruction(text)
		isMeantToBeRead := isAdvice(text) || isRemark && !mayBeTrace(said)
		isForModel := isMeantToBeRead && !said.AfterError && !isAboutOwnFailure(text) || said.Conditional && isReport(text)
		if !isForModel || h.isInLibrary(said.Location()) {
			continue
		}
		// What opaque code prints may be an answer, but not beside a plain text on stdout.
		isAlone := h.facts.Incomplete && !said.OnStderr && alwaysZero
		if alwaysPasses || isAlone || h.Group.Event.IsAboutTools() && !h.facts.Incomplete && h.passesAfter(said) {
			h.reportFlaw(said.Location(), answer.UnseenText(h.Group.Event, said.OnStderr)).SharesCause("advice")
			return
		}
	}
	h.checkLostReport()
}

// checkLostContext finds a hook that is to give the model its context back after a compaction. The text reaches the
// model only as part of the output of /compact.
func (h *analyzedHook) checkLostContext() {
	const briefingWords = 20
	if h.Group.Event.Name != "PostCompact" || !h.Group.Matcher.Matches("auto") || h.HasReported() || h.InBackground() {
		return
	}
	facts := h.facts
	said := sliceutil.Find(facts.Messages, func(said *hookscript.Print) bool {
		text := strings.ToLower(said.Text)
		isBriefing := isInstruction(text) || strings.Contains(text, "remind") || len(strings.Fields(text)) >= briefingWords
		return isBriefing && !said.OnStderr && !said.AfterError && !h.isInLibrary(said.Location())
	})
	onlyPrintsFile := facts.Prints && facts.ReadsFile && facts.Answers == nil && !facts.Incomplete &&
		!facts.KeepsState && !facts.Appends && !facts.CallsOut
	if said != nil || onlyPrintsFile {
		h.Report(OutputInvalid, cmp.Or(said, &hookscript.Print{}).Location(), "prints context on PostCompact").
			Costs(`after an automatic compaction the model never gets it; use SessionStart with the matcher "compact"`)
	}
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
	return len(strings.Fields(strings.ReplaceAll(text, answer.Unknown, " x "))) >= minWords
}

// isInstruction reports whether a clause of the text starts with an order, as in "File saved: run the tests".
func isInstruction(text string) bool {
	const minWords = 3
	for clause := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(".:;!]—–\n", c) }) {
		clause = strings.TrimLeftFunc(clause, func(c rune) bool { return !unicode.IsLetter(c) })
		isOrder := anyof.Prefix(clause, "run ", "verify ", "check ", "scan ", "review ", "update ", "remove ", "read ",
			"ensure ", "make sure ", "do not ", "don't ", "please ")
		isOutcome := anyof.Substring(clause+" ", " complete ", " completed", " done", " finished", " passed ", " ok ")
		if isOrder && !isOutcome && len(strings.Fields(clause)) >= minWords && !strings.Contains(clause, answer.Unknown) {
			return true
		}
	}
	return false
}

// isReport reports whether a text says that a check of the model's work has failed.
func isReport(text string) bool {
	return anyof.Substring(text, "tests failed", "tests are failing", "lint failed", "typecheck failed",
		"type check failed", "type errors", "typescript errors", "lint errors") &&
		!anyof.Substring(text, "no ", "0 ", "skip", "checking", "fixing", "fixed")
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
