package machine

import (
	"mcplint/lint"
	"mcplint/lint/claude/hookscript"
	"mcplint/lint/doc"
	"mcplint/lint/rules/live"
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
		facts := handler.Script(p.Project.FSOf(handler.File), line, nil).Analyze()
		if note := facts.Note(hookscript.FailsByAccident); note != nil {
			toldStatus = true
			at.Report(live.HookFails, words[0].Span, "the hook exits with 1 whenever %s finds nothing", doc.Quote(note.Code())).
				As(lint.Info).Costs("Claude Code then shows a hook error without a text; add || true")
		}
	}
}
