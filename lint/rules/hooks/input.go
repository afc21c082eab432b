package hooks

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/doc"
	"mcplint/lint/rules/script"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/phrase"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

const (
	refusesRelease = "\nif 'release' in command:\n" +
		"    print('Releases are made by hand.', file=sys.stderr)\n    sys.exit(2)\n"
	readsCommand = "command = json.load(sys.stdin)['tool_input'].get('command', '')"
	soundPython  = runsPython + readsCommand + refusesRelease
)

var inputMissing = &lint.Rule{
	Name:     "hook-input-missing",
	Severity: lint.Warning,
	Summary:  "a hook reads something that it is never given",
	Effect:   "the value is always missing, so what depends on it never happens",
	Detail: "It covers a field that the event or the matched tool does not have, an argument that the command does " +
		"not pass, a second read of standard input, and a tool's name that is a former one, in the wrong case or in " +
		"jq's quotes. A read is fine if the script falls back on one that works. It is `info` if the hook does its work without the field: " +
		"the value is only kept in a log, or nothing like it exists and no block, message, file or program depends " +
		"on it.",
	Evidence: lint.Observed,
	Fix:      "Writes the name of the field that is meant.",
	Bad:      runsPython + "command = json.load(sys.stdin)['toolInput'].get('command', '')" + refusesRelease,
	Good:     soundPython,
}

const onlyOnStdin = "it is always empty: the event comes only as JSON on standard input"

func (h *followedHook) checkInput() {
	if note := h.facts.Note(hookscript.EmptyStdin); note != nil {
		h.Report(inputMissing, note.Location, "reads standard input, but %s", note.Text).
			Costs("the read gets nothing, so the hook does not see the event")
	}
	const neverHolds = "the comparison never holds, so what depends on it never happens"
	if note := h.facts.Note(hookscript.WrongTool); note != nil {
		name := strings.Trim(note.Written(), `"'`)
		finding := h.Report(inputMissing, note.Location, "compares tool_name with %s, but the tool is %q",
			doc.Quote(name), note.Text)
		h.fix(finding.Costs(neverHolds), "write "+note.Text, script.Replacement(note.Location, name, note.Text))
		if isMatchedByName := h.hook.Tools != nil; !isMatchedByName && h.hook.WorksAlikeFor(name, note.Text) {
			finding.As(lint.Info)
		}
	}
	if note := h.facts.Note(hookscript.Quoted); note != nil {
		h.Report(inputMissing, note.Location, "compares a string from jq without -r, which keeps its quotes").
			Costs(neverHolds)
	}
	h.checkVariables()
	h.checkArguments()
	h.checkFields()
}

// matters reports whether the hook acts on what it has read in vain.
func matters(miss *hookscript.Miss) bool { return !miss.HasFallback && (miss.Decides || miss.Passed) }

// mayReadStdin is false for a hook that has no other way to the event than the one that fails.
func (h *followedHook) mayReadStdin() bool { return h.facts.ReadsStdin || h.facts.Incomplete }

func (h *followedHook) checkArguments() {
	if h.mayReadStdin() || !h.Group.Event.IsAboutTools() {
		return
	}
	for _, miss := range h.facts.Misses {
		if miss.Origin == hookscript.Argument && matters(miss) && miss.InScript() {
			h.Report(inputMissing, miss.Location, "uses %s, but the command passes no argument", miss.Name).
				Costs(onlyOnStdin)
			return
		}
	}
}

func (h *followedHook) checkVariables() {
	for _, miss := range h.facts.Misses {
		if miss.Origin != hookscript.Variable || !anyof.Prefix(miss.Name, "CLAUDE_", "TOOL_") {
			continue
		}
		// The command's own variables are judged with the env of all settings in sight.
		isOwn := slices.ContainsFunc(h.line.Variables, func(part shell.Part) bool { return part.Name == miss.Name }) ||
			!miss.InScript() && anyof.Substring(strings.Join(doc.Texts(h.words), " "), "$"+miss.Name, "${"+miss.Name)
		isSpare := slices.ContainsFunc(h.facts.Fields, func(path string) bool {
			return strings.HasSuffix(miss.Name, strings.ToUpper(path[strings.LastIndex(path, ".")+1:]))
		})
		// A default is no other way to the call.
		isOnlyWay := strings.Contains(miss.Name, "TOOL_INPUT") && !h.mayReadStdin()
		if isOwn || isSpare || !matters(miss) && !isOnlyWay {
			continue
		}
		finding := h.Report(inventedVariable, miss.Location, "uses the variable %s, which Claude Code does not set",
			miss.Name)
		if h.mayReadStdin() {
			finding.As(lint.Warning)
		}
		return
	}
}

// maxTrials bounds how often a hook is followed again, to see what a field that it lacks would change.
const maxTrials = 4

// checkFields warns of a field whose want costs the hook its work. The others are advice.
func (h *followedHook) checkFields() {
	trials, hasWarned := 0, false
	losesWork := func(miss *hookscript.Miss) bool {
		trials++
		return trials <= maxTrials && h.hook.LosesWorkBy(miss)
	}
	for _, miss := range h.facts.Misses {
		if miss.Origin != hookscript.Field || miss.HasFallback {
			continue
		}
		meant := h.meantBy(miss)
		isAllItReads := !h.readsBeside(miss)
		isHandedOn := miss.Passed && isAllItReads && (miss.Parent != "" || !miss.HasDefault)
		isOptional := meant == "" && !miss.Decides && !isHandedOn
		if isOptional || slices.Contains(h.facts.Fields, meant) || h.isProbe(miss, meant) {
			continue
		}
		finding := h.reportField(miss, meant)
		if finding.Rule == nil {
			continue
		}
		isItsSubject := isAllItReads && schema.FindInput(h.Group.Event.OwnInput(), meant) != nil
		switch {
		case meant != "" && h.isMendedBy(miss, meant) && (matters(miss) || isItsSubject):
		case !hasWarned && (isHandedOn || miss.Decides && losesWork(miss)):
		default:
			finding.As(lint.Info).Costs("the value is always missing, and the hook goes on without it")
			continue
		}
		hasWarned = true
	}
}

// toolsLacking lists the tools whose calls the miss is about, if they are known.
func (h *followedHook) toolsLacking(miss *hookscript.Miss) []string {
	if miss.Parent == "" {
		return h.hook.Tools
	}
	return miss.Tools
}

// meantBy is the path of the field that the event has in place of the missing one, or "".
func (h *followedHook) meantBy(miss *hookscript.Miss) string {
	tools := h.toolsLacking(miss)
	if tools == nil {
		tools = []string{""}
	}
	for _, tool := range tools {
		if meant := schema.MeantField(h.Group.Event, tool, miss.Parent, miss.Name); meant != "" {
			return meant
		}
	}
	return ""
}

// isMendedBy is false where the response that is meant lacks the sought member too, such as a flag for failure.
func (h *followedHook) isMendedBy(miss *hookscript.Miss, meant string) bool {
	return meant != toolResponse || miss.Member == "" ||
		slices.ContainsFunc(append([]string{"Bash"}, h.hook.Tools...), func(tool string) bool {
			return schema.MeantField(h.Group.Event, tool, meant, miss.Member) != ""
		})
}

// readsBeside reports whether the hook reads a field next to the missing one that not every event has.
func (h *followedHook) readsBeside(miss *hookscript.Miss) bool {
	return slices.ContainsFunc(h.facts.Fields, func(path string) bool {
		if miss.Parent != "" {
			return strings.HasPrefix(path, miss.Parent+".")
		}
		return schema.FindInput(h.Group.Event.OwnInput(), path) != nil
	})
}

func (h *followedHook) reportField(miss *hookscript.Miss, meant string) *lint.Finding {
	owner, tools := h.Group.Event.Name, h.toolsLacking(miss)
	if miss.Parent != "" {
		owner = "a call of " + phrase.Or(tools)
	}
	message := "reads " + doc.Quote(miss.Path()) + ", which " + owner + " does not have"
	if meant != "" {
		message += "; the field is " + doc.Quote(meant)
	} else if other := h.missBeside(miss); other != nil {
		message += "; nor does it have " + doc.Quote(other.Path())
	}
	finding := h.Report(inputMissing, miss.Location, "%s", message)
	if isExitCode(miss) {
		finding.Costs("a command that fails does not come here at all, but to PostToolUseFailure")
	}
	if meant != "" && len(tools) == len(h.hook.Tools) && !h.mayServeOtherClients() {
		h.fix(finding, "read "+meant, h.renamings(miss, strings.TrimPrefix(meant, miss.Parent+".")))
	}
	return finding
}

// missBeside is another field that the script reads in vain, and which may count for more, or nil.
func (h *followedHook) missBeside(miss *hookscript.Miss) *hookscript.Miss {
	for _, other := range h.facts.Misses {
		isAlike := other.Origin == hookscript.Field && other.Parent == miss.Parent && other.File == miss.File
		if isAlike && other.Name != miss.Name && !other.HasFallback {
			return other
		}
	}
	return nil
}

const toolResponse = "tool_response"

func isExitCode(miss *hookscript.Miss) bool {
	return miss.Parent == toolResponse && strings.HasSuffix(strings.ToLower(miss.Name), "code")
}

// isProbe reports whether a field is tried for the sake of another event or tool, in a script that may have
// something else to go by on this one.
func (h *followedHook) isProbe(miss *hookscript.Miss, meant string) bool {
	switch {
	case near.Same(meant, miss.Path()), isExitCode(miss):
		return false
	case miss.Parent == toolResponse:
		return h.readsBeside(miss)
	case miss.Parent != "":
		isAnotherTools := meant == "" && schema.ToolsWith(miss.Parent, miss.Name) != nil
		return isAnotherTools && (h.readsBeside(miss) || len(h.siblings()) > 0)
	case len(h.otherEvents()) > 0:
		isTheirs := func(event *schema.Event) bool { return schema.FindInput(event.Input(), miss.Name) != nil }
		// A script for many events tries many names, but only one field can be meant by the agent's.
		isPlain := meant != "" && (h.Group.Event.IsAboutTools() || strings.HasPrefix(meant, "agent_"))
		return !isPlain || slices.ContainsFunc(h.otherEvents(), isTheirs)
	}
	return h.isInLibrary(miss.Location) && (meant == "" || !matters(miss))
}

// renamings are the edits of every read like this one, or none if one of them cannot simply be renamed.
func (h *followedHook) renamings(miss *hookscript.Miss, name string) (edits []script.Edit) {
	for _, other := range h.facts.Misses {
		if other.Name != miss.Name || other.Parent != miss.Parent {
			continue
		}
		renaming := script.Replacement(other.Location, other.Name, name)
		if renaming == nil || renaming[0].At.Span.Start == 0 {
			return nil
		}
		// A name in a pattern is a variable's too, and a path fits only after a dot.
		before := other.File.Text[renaming[0].At.Span.Start-1]
		if before != '.' && (strings.Contains(name, ".") || before != '"' && before != '\'') {
			return nil
		}
		edits = append(edits, renaming...)
	}
	return edits
}
