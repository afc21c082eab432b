package fix_test

import (
	"io/fs"
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/fix"
	"mcplint/lint/linttest"
	"mcplint/lint/rules"
	"mcplint/lint/source"
)

// previewWith fixes a memory file with a check of the test's own.
func previewWith(t *testing.T, text string, check func(*lint.Pass, *lint.Rule)) *fix.Outcome {
	t.Helper()
	rule := &lint.Rule{Name: "made-up", Severity: lint.Error}
	_, options := linttest.New(t, "-- CLAUDE.md --\n"+text)
	options.Subjects = []lint.Subject{{Checks: []lint.Check{{Kinds: discover.Memory, File: func(p *lint.Pass) {
		check(p, rule)
	}}}}}
	outcome, _ := fix.Preview(t.Context(), fix.Options{Lint: options})
	return outcome
}

func TestFixesThatTakeTurnsGetAllTheirRounds(t *testing.T) {
	outcome := previewWith(t, strings.Repeat("x", 150), func(p *lint.Pass, rule *lint.Rule) {
		for i := range strings.Count(p.File.Source.Text, "x") {
			p.Report(rule, source.SpanAt(i, 1), "x").SafeFix("remove the first", source.Edit{Span: source.Span{End: 1}})
		}
	})
	if len(outcome.Fixed) != 150 || len(outcome.Findings) > 0 || outcome.Err != nil {
		t.Errorf("fixed %d, left %d, %v", len(outcome.Fixed), len(outcome.Findings), outcome.Err)
	}
}

func TestFixesThatNeverSettleAreOurFault(t *testing.T) {
	outcome := previewWith(t, "x", func(p *lint.Pass, rule *lint.Rule) {
		p.Report(rule, source.Span{}, "x").SafeFix("add one", source.Insert(0, "x"))
	})
	if outcome.Err == nil || !strings.Contains(outcome.Err.Error(), "the fixes of made-up") {
		t.Errorf("got %v", outcome.Err)
	}
}

// vanishing lists files that are gone by the time they are read. Without its .mcplint.yaml a run must fail, so that
// stays.
type vanishing struct{ source.Disk }

func (v vanishing) Read(path string, limit int64) (*source.File, error) {
	if strings.HasSuffix(path, config.FileName) {
		return v.Disk.Read(path, limit)
	}
	return nil, fs.ErrNotExist
}

func TestFilesThatVanishAreNoFailure(t *testing.T) {
	for _, rule := range lint.Rules(rules.All()) {
		_, options := linttest.New(t, rule.Bad)
		options.FS = vanishing{}
		if outcome, _ := fix.Preview(t.Context(), fix.Options{Lint: options, Unsafe: true}); outcome.Err != nil {
			t.Errorf("%s: %v", rule.Name, outcome.Err)
		}
	}
}

func TestFixesNeverAddOneKeyTwice(t *testing.T) {
	const groups = `[{"hooks": [{"type": "command", "command": "echo done"}]}]`
	for _, settings := range []string{
		`{"hooks": {"stop": ` + groups + `, "STOP": ` + groups + `}}`,
		`{"Stop": ` + groups + `, "SessionEnd": ` + groups + `}`,
		`{"deny": ["Read(.env)"], "ask": ["Bash(git push *)"]}`,
	} {
		_, options := linttest.New(t, "-- .claude/settings.json --\n"+settings+"\n")
		outcome, _ := fix.Preview(t.Context(), fix.Options{Lint: options, Unsafe: true})
		if len(outcome.Fixed) != 2 || len(outcome.Findings) > 0 || outcome.Err != nil {
			t.Errorf("%s: fixed %d, left %d, %v", settings, len(outcome.Fixed), len(outcome.Findings), outcome.Err)
		}
	}
}

func TestOnlyOneOfTwoKeysGetsTheRightName(t *testing.T) {
	for _, archive := range []string{
		"-- .claude/settings.json --\n" + `{"cleanup_period_days": 30, "CleanupPeriodDays": 40}`,
		"-- .claude/agents/a.md --\n---\nname: a\ndescription: Reviews.\nmax_turns: 3\nmax-turns: 4\n---\nGo.",
		"-- .claude/agents/a.md --\n---\nname: a\ndescription: Reviews.\nallowed-tools: Read\ntool: Grep\n---\nGo.",
		"-- .mcp.json --\n" + `{"mcpServers": {"a": {"command": "a", "arguments": ["b"], "arg": ["c"]}}}`,
		"-- .mcp.json --\n" + `{"mcpServers": {"a": {"command": "a", "environment": {"B": "1"}, "Env": {"C": "2"}}}}`,
	} {
		c, options := linttest.New(t, archive+"\n")
		outcome, _ := fix.Preview(t.Context(), fix.Options{Lint: options, Unsafe: true})
		left := c.Describe(outcome.Findings...)
		if len(outcome.Fixed) != 1 || len(outcome.Findings) > 1 || strings.Contains(left, "duplicate") {
			t.Errorf("%s\nfixed %d, left:\n%s", archive, len(outcome.Fixed), left)
		}
	}
}
