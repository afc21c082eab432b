package fix_test

import (
	"fmt"
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/fix"
	"mcplint/lint/linttest"
)

// BenchmarkTrial shows what the trial adds to a lint in which every finding has a fix.
func BenchmarkTrial(b *testing.B) {
	const size = 1000
	each := func(format string) string {
		var text strings.Builder
		for n := range size {
			fmt.Fprintf(&text, format, n)
		}
		return text.String()
	}
	const settings, body = "-- .claude/settings.json --\n", "Follow the steps, and see `docs/steps.md` for more.\n"
	const guard = settings + `{"permissions": {"deny": ["WebSearch"]}}` + "\n"
	for _, workload := range [][2]string{
		{"skills", each("-- .claude/skills/s%d/SKILL.md --\n---\ndescription: Goes.\nuser_invocable: false\n---\n" +
			strings.Repeat(body, 40))},
		{"moves", guard + each("-- .claude/skills/s%d.md --\n---\ndescription: Goes.\n---\n"+strings.Repeat(body, 40))},
		{"one file", settings + `{"hooks": {"PreToolUse": [` +
			each(`{"hooks": [{"type": "command", "command": "make %d", "timeout": "9"}]},`) + `{"hooks": []}]}}`},
		{"projects", each("-- p%d/.claude/settings.json --\n" +
			`{"Language": "fr", "permissions": {"deny": ["WebSearch"]}}` + "\n")},
		{"servers", "-- .mcp.json --\n" + `{"mcpServers": {` +
			each(`"s%d": {"url": "https://example.com/%[1]d/mcp"},`) + `"a": {"command": "a"}}}`},
	} {
		_, options := linttest.New(b, workload[1])
		run := func(name string, work func()) {
			b.Run(workload[0]+"/"+name, func(b *testing.B) {
				for b.Loop() {
					work()
				}
			})
		}
		run("untried", func() { lint.Run(b.Context(), options) })
		run("tried", func() { fix.Lint(b.Context(), fix.Options{Lint: options}) })
		run("fixed", func() { fix.Preview(b.Context(), fix.Options{Lint: options, Unsafe: true}) })
	}
}
