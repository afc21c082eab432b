package hooks

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/command"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/phrase"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

const (
	refusesRelease = "\nif 'release' in command:\n    print('Releases are made by hand.', file=sys.stderr)\n    sys.exit(2)\n"
	readsCommand   = "command = json.load(sys.stdin)['tool_input'].get('command', '')"
	soundPython    = runsPython + readsCommand + refusesRelease
)

var inputMissing = &lint.Rule{
	Name:     "hook-input-missing",
	Severity: lint.Warning,
	Summary:  "a hook reads something that it is never given",
	Effect:   "the value is always missing, so what depends on it never happens",
	Detail: "It covers a field that the event or the matched tool does not have, an argument that the command does not " +
		"pass, and a second read of standard input. A read is fine if the script falls back on one that works, or " +
		"does nothing with the value but keep it.",
	Evidence: lint.Observed,
	Fix:      "Writes the name of the field that is meant.",
	Bad:      runsPython + "command = json.load(sys.stdin)['toolInput'].get('command', '')" + refusesRelease,
	Good:     soundPython,
}

const onlyOnStdin = "it is always empty: the event comes only as JSON on standard input"

func (h *followedHook) checkInput() {
	if note := h.facts.Note(hookscript.EmptyStdin); note != nil {
		h.report(inputMissing, note.Place, "reads standard input, but %s", note.Text).
			Costs("the read gets nothing, so the hook does not see the event")
	}
	for _, miss := range h.facts.Misses {
		if miss.HasFallback || !miss.Decides && !miss.Passed {
			continue
		}
		switch miss.Origin {
		case hookscript.Field:
			h.checkField(miss)
		case hookscript.Variable:
			h.checkVariable(miss)
		case hookscript.Argument:
			if !h.facts.ReadsStdin && !h.facts.Incomplete && h.Group.Event.IsAboutTools() && inScript(miss.Place) {
				h.report(inputMissing, miss.Place, "uses %s, but the command passes no argument", miss.Name).Costs(onlyOnStdin)
			}
		}
	}
}

func (h *followedHook) checkVariable(miss *hookscript.Miss) {
	// The command's own variables are judged with the env of all settings in sight.
	isOwn := slices.ContainsFunc(h.line.Variables, func(part shell.Part) bool { return part.Name == miss.Name })
	isClaudes := strings.HasPrefix(miss.Name, "CLAUDE_") || strings.HasPrefix(miss.Name, "TOOL_")
	if isOwn || !isClaudes || !inScript(miss.Place) && strings.Contains(h.Action(), "$"+miss.Name) {
		return
	}
	finding := h.report(inventedVariable, miss.Place, "uses the variable %s, which Claude Code does not set", miss.Name)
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
	finding := h.report(inputMissing, miss.Place, "%s", message)
	if isExitCode(miss) {
		h.said = append(h.said, exitCode)
		finding.Costs("a command that fails does not come here at all, but to PostToolUseFailure")
	}
	if servesAll := miss.Parent == "" || len(tools) == len(h.hook.Tools); meant != "" && servesAll {
		h.fix(finding, "read "+meant, h.renamings(miss, strings.TrimPrefix(meant, miss.Parent+".")))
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
	readsSibling := slices.ContainsFunc(h.facts.Fields, func(path string) bool { return strings.HasPrefix(path, miss.Parent+".") })
	switch {
	case near.Same(meant, miss.Path()):
		return false
	case isExitCode(miss):
		return slices.Contains(h.said, exitCode)
	case miss.Parent == "tool_response":
		return readsSibling
	case miss.Parent != "":
		return meant == "" && readsSibling && schema.ToolsWith(miss.Parent, miss.Name) != nil
	case len(h.otherEvents()) > 0:
		return meant == "" || !h.Group.Event.IsAboutTools()
	}
	inLibrary := inScript(miss.Place) && len(h.hook.Scripts) > 0 &&
		!slices.ContainsFunc(h.hook.Scripts, func(script command.Script) bool { return script.Source == miss.File })
	return meant == "" && (inLibrary || !miss.Decides)
}

// renamings are the edits of every read like this one, or none if one of them cannot simply be renamed.
func (h *followedHook) renamings(miss *hookscript.Miss, name string) (edits []edit) {
	for _, other := range h.facts.Misses {
		if other.Name != miss.Name || other.Parent != miss.Parent {
			continue
		}
		renaming := replacement(other.Place, other.Name, name)
		if renaming == nil || renaming[0].at.Span.Start == 0 {
			return nil
		}
		// A name in a pattern is a variable's too, and a path fits only after a dot.
		before := other.File.Text[renaming[0].at.Span.Start-1]
		if before != '.' && (strings.Contains(name, ".") || before != '"' && before != '\'') {
			return nil
		}
		edits = append(edits, renaming...)
	}
	return edits
}
