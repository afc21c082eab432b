package hooks

import (
	"strconv"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// checkPrompt reports a prompt that asks the model only for what a command's answer can hold. One that also asks for
// a verdict, in whatever form, does its main job.
func checkPrompt(p *lint.Pass, handler *claude.Handler) {
	prompt := handler.Field("prompt")
	if anyof.Substring(strings.ToLower(prompt.Str()), `"ok"`, `decision"`, `"continue"`) {
		return
	}
	for _, key := range [...]string{"systemMessage", schema.ContextKey, "updatedInput"} {
		if strings.Contains(prompt.Str(), strconv.Quote(key)+":") {
			p.Report(OutputInvalid, prompt.Span,
				`the prompt asks for %q, but the answer can hold only "ok" and "reason"`, key).
				Costs("a prompt hook can only let the action go ahead or block it; a command hook can print that key")
			return
		}
	}
}
