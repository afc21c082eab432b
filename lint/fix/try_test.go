package fix_test

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/fix"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

// carelessly replaces the options' rules by one that calls each replacement of old by now a safe fix.
func carelessly(options lint.Options, old, now string) lint.Options {
	rule := &lint.Rule{Name: "made-up", Severity: lint.Error}
	check := func(p *lint.Pass) {
		for at, text := 0, p.File.Source.Text; strings.Contains(text[at:], old); at += len(old) {
			at += strings.Index(text[at:], old)
			span := source.SpanAt(at, len(old))
			p.Report(rule, span, "at %d", at).SafeFix("replace it", source.Edit{Span: span, Text: now})
		}
	}
	options.Subjects = []lint.Subject{{Checks: []lint.Check{{Kinds: discover.AllKinds, Always: true, File: check}}}}
	return options
}

func verdictOf(tried *lint.Fix) string {
	switch {
	case tried.Declined != "":
		return "declined: " + tried.Declined
	case tried.Safe:
		return "safe"
	}
	return "unsafe: " + tried.Risk
}

func TestTheTrialDoesNotTrustARule(t *testing.T) {
	const (
		settings, local = "-- .claude/settings.json --\n", "\n-- .claude/settings.local.json --\n"
		skill, servers  = "-- .claude/skills/a/SKILL.md --\n---\ndescription: Goes.\n", "-- .mcp.json --\n"
		guard           = `"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "$A/guard"}]}]}`
		agent           = "---\nname: %s\ndescription: %s.\n---\n"
	)
	for _, test := range []struct{ archive, old, now, want string }{
		{settings + `{"Language": "fr"}`, "Language", "language", "safe"},
		{settings + `{"Language": "fr"}` + local + `{"language": "de"}`, "Language", "language", "safe"},
		{settings + `{"language": "fr"}` + local + `{"Language": "de"}`, "Language", "language",
			`unsafe: it changes "language" of`},
		{settings + `{"language": "fr"}`, `"fr"`, "1", "unsafe: Claude Code would drop the file"},
		{settings + `{"ApiKeyHelper": "key"}`, "Api", "api", `unsafe: it puts "apiKeyHelper" into effect`},
		{settings + `{"cleanupPeriodDays": "3", "ApiKeyHelper": "key"}`, "Api", "api", "unsafe: it puts"},
		{settings + `{"cleanupPeriodDays": "3", "apiKeyHelper": "key"}`, `"3"`, "3", "safe"},
		{settings + `{"permissions": {"allow": "Bash"}}`, `"Bash"`, `["Bash"]`, "safe"},
		{settings + `{"permissions": {"allow": ["bash"]}}`, "bash", "Bash", "unsafe: it puts the allow rule"},
		{settings + `{"permissions": {"allow": ["Bash"], "allow": null}}`, `, "allow": null`, "",
			"unsafe: it brings back"},
		{settings + `{"permissions": {"deny": ["bash"]}}`, "bash", "Bash", "safe"},
		{settings + `{"permissions": {"deny": ["Bash(rm *)"]}}`, "rm *", "rm -rf *",
			"unsafe: it changes the deny rule"},
		{settings + `{"permissions": {"deny": ["Bash(rm *)", "Bash(rm x)"]}}`, `, "Bash(rm x)"`, "", "safe"},
		{settings + `{"permissions": {"deny": ["NotebookEdit(a)"]}}`, "NotebookEdit", "Edit",
			"unsafe: it changes the deny rule"},
		{settings + `{"sandbox": {"enabled": true}}`, "true", "false", "unsafe: it changes"},
		{settings + "{" + guard + "}", "$A", `\"$A\"`, "safe"},
		{settings + "{" + guard + "}", "/guard", "/other", "unsafe: it changes text that reaches a program"},
		{settings + "{" + guard + "}", "Bash", "Edit", "unsafe: it changes a PreToolUse hook"},
		{settings + "{" + guard + `, "DisableAllHooks": true}`, "Disable", "disable",
			"declined: it would end a PreToolUse hook"},
		{settings + "{" + guard + "}" + local + `{"disableAllHooks": "true"}`, `"true"`, "true",
			"declined: it would end"},
		{servers + `{"mcpServers": {"a": {"command": "a", "env": {"PORT": 80}}}}`, "80", `"80"`, "safe"},
		{servers + `{"mcpServers": {"a": {"command": "a", "env": {"PORT": 80}}}}`, "80", `"81"`,
			"unsafe: it changes text"},
		{servers + `{"mcpServers": {"a": {"command": "a", "args": ["x", "y"]}}}`, `"x", "y"`, `"y", "x"`,
			"unsafe: it changes the server"},
		{servers + `{"mcpServers": {}, "parked": {"a": {"command": "a"}}}`, `}, "parked": {`, "",
			"unsafe: it puts the server"},
		{skill + "allowed_tools: Bash\n---\n", "d_t", "d-t", `unsafe: it puts "allowed-tools" into effect`},
		{skill + "---\n!`ls a`\n", "ls a", "ls b", "unsafe: it changes text"},
		{
			"-- .claude/agents/a.md --\n" + fmt.Sprintf(agent, "one", "A") +
				"-- .claude/agents/b.md --\n" + fmt.Sprintf(agent, "two", "B"),
			"one", "two", "unsafe: it changes the agent",
		},
		{"link: CLAUDE.md docs/notes.md\n-- docs/notes.md --\nold\n", "old", "new", "safe"},
		{"link: CLAUDE.md GEMINI.md\n-- GEMINI.md --\nold\n", "old", "new", "unsafe: it writes through a link"},
		{"link: .claude/rules ../.windsurf/rules\n-- .windsurf/rules/a.md --\nold\n", "old", "new",
			"unsafe: it writes through a link"},
		{"-- .claude/rules/lib/.git --\n-- .claude/rules/lib/a.md --\nold\n", "old", "new",
			"declined: it would reach into lib"},
	} {
		c, options := linttest.New(t, test.archive+"\n")
		options = carelessly(options, test.old, test.now)
		session := lint.Open(t.Context(), options)
		findings := session.Result().Findings
		if len(findings) != 1 {
			t.Fatalf("%s: %s", test.archive, c.Describe(findings...))
		}
		got := verdictOf(fix.Try(t.Context(), session, findings)[0])
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%s\nwith %s for %s is %s", test.archive, test.now, test.old, got)
		}
		promised := fix.Lint(t.Context(), fix.Options{Lint: options}).Findings[0].Fix.CanApplySafely()
		made := len(fix.Apply(t.Context(), fix.Options{Lint: options}).Fixed) > 0
		if made != promised || made != (got == "safe") {
			t.Errorf("%s\nis %s, promised: %t, made: %t", test.archive, got, promised, made)
		}
	}
}

func TestOneBadFixDoesNotHoldBackTheRest(t *testing.T) {
	c, options := linttest.New(t, "-- .claude/settings.json --\n"+
		`{"Xlanguage": "fr", "Xmodel": "opus", "XapiKeyHelper": "key", "XcleanupPeriodDays": 3, "XoutputStyle": "Learning"}`)
	outcome := fix.Apply(t.Context(), fix.Options{Lint: carelessly(options, "X", "")})
	text, _ := os.ReadFile(c.Path(".claude/settings.json"))
	if len(outcome.Fixed) != 4 || !strings.Contains(string(text), "XapiKeyHelper") {
		t.Errorf("got %s", text)
	}
}

func TestReferencesHoldAMoveBack(t *testing.T) {
	const deep = "-- .claude/skills/ops/a/run.sh --\n-- .claude/skills/ops/a/SKILL.md --\n---\ndescription: Goes.\n---\n"
	for archive, declined := range map[string]string{
		deep + "Run [it](run.sh), or ${CLAUDE_SKILL_DIR}/run.sh.\n-- CLAUDE.md --\nSee .claude/skills/ for more.": "",
		deep + "See [more](../more.md).\n-- .claude/skills/ops/more.md --":                                        "SKILL.md refers to",
		deep + "Run `.claude/skills/ops/a/run.sh`.":                                                               "SKILL.md refers to",
		deep + "-- CLAUDE.md --\n@docs/a.md\n-- docs/a.md --\n@../.claude/skills/ops/a/SKILL.md":                  "docs/a.md refers to",
		deep + "-- package.json --\n" + `{"scripts": {"go": "sh .claude/skills/ops/a/*.sh"}}`:                     "package.json refers to",
		deep + "-- .claude/settings.json --\n" + `{"permissions": {"ask": ["Edit(**/ops/**)"]}}`:                  "would no longer cover",
		strings.ReplaceAll(deep, "ops", "my ops") + "-- CLAUDE.md --\nRun \".claude/skills/my ops/a/run.sh\".":    "CLAUDE.md refers to",
	} {
		c, options := linttest.New(t, archive+"\n")
		options.Only = []string{"skill-too-deep"}
		outcome, _ := fix.Preview(t.Context(), fix.Options{Lint: options, Unsafe: true})
		left := c.Describe(outcome.Findings...)
		if !strings.Contains(left, declined) || (left == "") != (declined == "") {
			t.Errorf("%s\nleft: %s", archive, cmp.Or(left, "nothing"))
		}
	}
}

// counting counts the files that are read.
type counting struct {
	source.Disk
	reads *atomic.Int64
}

func (c counting) Read(path string, limit int64) (*source.File, error) {
	c.reads.Add(1)
	return c.Disk.Read(path, limit)
}

func TestManyFixesShareTheirTrial(t *testing.T) {
	const size = 100
	archive := "-- .claude/settings.json --\n" + `{"permissions": {"deny": ["WebSearch"]}}` + "\n"
	for n := range size {
		archive += fmt.Sprintf("-- .claude/skills/s%d.md --\n---\ndescription: Goes.\n---\n", n)
		archive += fmt.Sprintf("-- .claude/agents/a%d.md --\n---\nname: a%[1]d\ndescription: Goes.\nmax_turns: 3\n---\nGo.\n", n)
	}
	_, options := linttest.New(t, archive)
	reads := func(run func()) int64 {
		fsys := counting{reads: new(atomic.Int64)}
		options.FS = fsys
		run()
		return fsys.reads.Load()
	}
	bare := reads(func() { lint.Run(t.Context(), options) })
	plain := reads(func() { fix.Lint(t.Context(), fix.Options{Lint: options}) })
	var outcome *fix.Outcome
	fixing := reads(func() { outcome, _ = fix.Preview(t.Context(), fix.Options{Lint: options, Unsafe: true}) })
	if plain != bare || fixing > 6*bare || len(outcome.Fixed) != 2*size {
		t.Errorf("a run reads %d files, with the trial %d, and for %d fixes %d",
			bare, plain, len(outcome.Fixed), fixing)
	}
}

func TestAGuardKeepsTheNameThatItKnows(t *testing.T) {
	const agent = "---\nname: review\ndescription: Reviews.\n---\nGo.\n"
	for guard, archive := range map[string]string{
		`"permissions": {"deny": ["Agent(review)"]}`: "-- .claude/agents/a.md --\n" +
			agent + "-- .claude/agents/b.md --\n" + agent,
		`"permissions": {"ask": ["mcp__workspace__rm"]}`: "-- .mcp.json --\n" +
			`{"mcpServers": {"workspace": {"command": "a"}}}`,
		`"disabledMcpjsonServers": ["workspace"]`: "-- .mcp.json --\n" +
			`{"mcpServers": {"workspace": {"command": "a"}}}`,
		`"permissions": {"deny": ["Skill(ship it)"]}`: "-- .claude/skills/ship it/SKILL.md --\n---\ndescription: Ships.\n---\n",
	} {
		for _, guard := range []string{guard, `"permissions": {"deny": ["WebSearch"]}`} {
			c, options := linttest.New(t, "-- .claude/settings.json --\n{"+guard+"}\n"+archive+"\n")
			outcome, _ := fix.Preview(t.Context(), fix.Options{Lint: options, Unsafe: true})
			left := c.Describe(outcome.Findings...)
			if strings.Contains(left, "knows it as") == strings.Contains(guard, "WebSearch") {
				t.Errorf("with %s, fixed %d and left:\n%s", guard, len(outcome.Fixed), left)
			}
		}
	}
}
