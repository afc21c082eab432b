package hooks

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/command"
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
		"not pass, a second read of standard input, and a tool's name in the wrong case or in jq's quotes. A read is " +
		"fine if the script falls back on one that works, or does nothing with the value but keep it.",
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
		h.Fix(finding.Costs(neverHolds), "write "+note.Text, script.Replacement(note.Location, name, note.Text))
	}
	if note := h.facts.Note(hookscript.Quoted); note != nil {
		h.Report(inputMissing, note.Location, "compares a string from jq without -r, which keeps its quotes").
			Costs(neverHolds)
	}
	for _, miss := range h.facts.Misses {
		// A default is no other way to the call for a script that never reads it.
		isOnlyWay := miss.Origin == hookscript.Variable && strings.Contains(miss.Name, "TOOL_INPUT") &&
			!h.facts.ReadsStdin && !h.facts.Incomplete
		if !isOnlyWay && (miss.HasFallback || !miss.Decides && !miss.Passed) {
			continue
		}
		switch miss.Origin {
		case hookscript.Field:
			h.checkField(miss)
		case hookscript.Variable:
			h.checkVariable(miss)
		case hookscript.Argument:
			if !h.facts.ReadsStdin && !h.facts.Incomplete && h.Group.Event.IsAboutTools() && miss.InScript() {
				h.Report(inputMissing, miss.Location, "uses %s, but the command passes no argument", miss.Name).
					Costs(onlyOnStdin)
			}
		}
	}
}

func (h *followedHook) checkVariable(miss *hookscript.Miss) {
	// The command's own variables are judged with the env of all settings in sight.
	isOwn := slices.ContainsFunc(h.line.Variables, func(part shell.Part) bool { return part.Name == miss.Name })
	isClaudes := anyof.Prefix(miss.Name, "CLAUDE_", "TOOL_")
	if isOwn || !isClaudes || !miss.InScript() && strings.Contains(h.Action(), "$"+miss.Name) {
		return
	}
	// A script may try one name in several cases.
	name := "$" + strings.ToUpper(miss.Name)
	if slices.Contains(h.Said, name) {
		return
	}
	h.Said = append(h.Said, name)
	finding := h.Report(inventedVariable, miss.Location, "uses the variable %s, which Claude Code does not set", miss.Name)
	if h.facts.ReadsStdin || h.facts.Incomplete {
		finding.As(lint.Warning)
	}
}

func (h *followedHook) checkField(miss *hookscript.Miss) {
	event, tools := h.Group.Event, miss.Tools
	if miss.Parent == "" {
		tools = h.hook.Tools
	}
	meant := schema.MeantField(event, "", miss.Parent, miss.Name)
	for _, tool := range tools {
		if meant = schema.MeantField(event, tool, miss.Parent, miss.Name); meant != "" {
			break
		}
	}
	if slices.Contains(h.facts.Fields, meant) || h.isProbe(miss, meant) {
		return
	}
	owner := event.Name
	if miss.Parent != "" {
		owner = "a call of " + phrase.Or(tools)
	}
	message := "reads " + doc.Quote(miss.Path()) + ", which " + owner + " does not have"
	if meant != "" {
		message += "; the field is " + doc.Quote(meant)
	}
	finding := h.Report(inputMissing, miss.Location, "%s", message)
	if isExitCode(miss) {
		h.Said = append(h.Said, exitCode)
		finding.Costs("a command that fails does not come here at all, but to PostToolUseFailure")
	}
	if servesAll := miss.Parent == "" || len(tools) == len(h.hook.Tools); meant != "" && servesAll {
		h.Fix(finding, "read "+meant, h.renamings(miss, strings.TrimPrefix(meant, miss.Parent+".")))
	}
}

// exitCode stands among what has been said for all the names under which a script may seek one.
const exitCode = "exit code"

func isExitCode(miss *hookscript.Miss) bool {
	return miss.Parent == "tool_response" && strings.HasSuffix(strings.ToLower(miss.Name), "code")
}

// isProbe reports whether a field is tried for the sake of another event or tool, in a script that may have
// something else to go by on this one.
func (h *followedHook) isProbe(miss *hookscript.Miss, meant string) bool {
	readsSibling := slices.ContainsFunc(h.facts.Fields, func(path string) bool {
		return strings.HasPrefix(path, miss.Parent+".")
	})
	switch {
	case near.Same(meant, miss.Path()):
		return false
	case isExitCode(miss):
		return slices.Contains(h.Said, exitCode)
	case miss.Parent == "tool_response":
		return readsSibling
	case miss.Parent != "":
		return meant == "" && (readsSibling || len(h.siblings()) > 0) && schema.ToolsWith(miss.Parent, miss.Name) != nil
	case len(h.otherEvents()) > 0:
		isTheirs := slices.ContainsFunc(h.otherEvents(), func(event *schema.Event) bool {
			return schema.FindInput(event.Input(), miss.Name) != nil
		})
		return isTheirs || meant == "" || !h.Group.Event.IsAboutTools()
	}
	inLibrary := miss.InScript() && len(h.hook.Scripts) > 0 &&
		!slices.ContainsFunc(h.hook.Scripts, func(own command.Script) bool { return own.Source == miss.File })
	return meant == "" && (inLibrary || !miss.Decides)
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
