package predict

import (
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
)

func (p *prediction) addCalls(project *claude.Project) {
	policy := project.Policy(p.place.Path("~/"))
	for _, line := range p.in.All(input.Call) {
		tool, arguments, _ := strings.Cut(strings.ReplaceAll(line, "@ROOT@", p.place.Root), " ")
		call, err := policy.Call(tool, arguments)
		if err != nil {
			continue
		}
		verdict := policy.Decide(call)
		p.Facts.Add(input.CallEnds, line, outcome(verdict))
		if !verdict.BeforeHooks {
			p.addHooks(project.HandlersFor("PreToolUse", tool, call.Satisfies))
		}
	}
}

func outcome(verdict permission.Verdict) string {
	switch {
	case verdict.Decision == permission.Deny:
		return input.Denied
	case verdict.Runs():
		return input.Runs
	}
	return input.Prompts
}

// addHooks relies on every handler that is asked about being "echo WORD".
func (p *prediction) addHooks(handlers []claude.SessionHandler) {
	for _, handler := range handlers {
		p.Facts.Add(input.HookFires, strings.TrimPrefix(handler.Action(), "echo "))
	}
}
