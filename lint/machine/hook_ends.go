package machine

import (
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/command"
	"mcplint/lint/doc"
	"mcplint/lint/rules/live"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/shell"
)

// Whether a hook ends badly depends on its input and on its speed, so doctor gives hints where test gives facts.

// checkHookEnds tells of the first hook that has little time, and of the first that may fail by accident.
func checkHookEnds(p *lint.Pass) {
	var toldTime, toldStatus bool
	for _, handler := range p.Project.Handlers() {
		line, words := handler.Command()
		if line == nil || handler.Off != nil || handler.Field("async").IsTrue() {
			continue
		}
		at := p.In(handler.File)
		hasOwnTime := handler.Field("timeout") != nil && handler.Plugin == nil
		if handler.Group.Event.Name == "SessionEnd" && !hasOwnTime && !toldTime {
			toldTime = true
			at.Report(live.HookTimesOut, words[0].Span, "a SessionEnd hook has 1.5 s, which only a timeout in settings raises").
				As(lint.Info).Costs(`a slower one ends with "Hook cancelled"; a plugin's own timeout does not count`)
		}
		if toldStatus {
			continue
		}
		if culprit := failingLine(handler.Site(p.Project.FSOf(handler.File)), line); culprit != "" {
			toldStatus = true
			at.Report(live.HookFails, words[0].Span, "the hook exits with 1 whenever %s finds nothing", doc.Quote(culprit)).
				As(lint.Info).Costs("Claude Code then shows a hook error without a text; add || true")
		}
	}
}

// failingLine is the first accidentalFailure of a command and of its shell scripts, or "".
func failingLine(site *command.Site, line *shell.Line) string {
	culprit := accidentalFailure(line.Text)
	scripts, _ := site.Scripts(line)
	for _, script := range scripts {
		isShell := shell.IsShell(script.Interpreter) || strings.HasSuffix(script.Path, ".sh")
		if culprit == "" && script.Source != nil && isShell {
			culprit = accidentalFailure(script.Source.Text)
		}
	}
	return culprit
}

// accidentalFailure finds the line of a shell script whose status becomes the script's although it is only a question:
// a grep under set -e, or a test that ends the script.
func accidentalFailure(text string) string {
	stopsOnError := strings.Contains(text, "\nset -e") && !anyof.Substring(text, "set +e", "trap ")
	failsPipes := strings.Contains(text, "pipefail")
	last := ""
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || line == "fi" {
			continue
		}
		last = line
		name, value, _ := strings.Cut(strings.Replace(line, `="$(`, "=$(", 1), "=$(")
		_, afterGrep, greps := strings.Cut(value, "grep ")
		isAssignment := !strings.Contains(name, " ") && anyof.Suffix(value, ")", `)"`) && !anyof.Substring(value, "||", "&&")
		if stopsOnError && greps && isAssignment && (failsPipes || !strings.Contains(afterGrep, " | ")) {
			return line
		}
	}
	if anyof.Prefix(last, "[ ", "[[ ") && strings.Contains(last, "] && ") && !anyof.Substring(last, "||", ";") {
		return last[:strings.Index(last, "] && ")+1]
	}
	return ""
}
