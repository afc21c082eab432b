package permissions_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/linttest"
)

func TestFixtures(t *testing.T) { linttest.Fixtures(t, "testdata") }

const otherFiles = `-- .mcp.json --
{"mcpServers": {"team-wiki": {"type": "http", "url": "https://a.example.com/mcp"}, "gh": {"type": "http", "url": "https://b.example.com/mcp"}}}
-- package.json --
{"scripts": {"test": "x", "test:unit": "x", "db:reset": "x"}}
-- var/log --
`

// variant is a line of testdata/variants.txt, whose head describes the format.
type variant struct {
	flags string
	lists map[string][]string
	want  string
	// fixed is the first list after all fixes, or nil if it stays as it is.
	first string
	fixed []string
}

func parseVariant(line string) variant {
	fields := strings.Split(line, " → ")
	v := variant{lists: map[string][]string{}, want: fields[1]}
	for step := range strings.SplitSeq(fields[0], " ¦ ") {
		list, rule, _ := strings.Cut(step, " ")
		if strings.HasPrefix(list, "--") {
			v.flags = step
			continue
		}
		v.lists[list] = append(v.lists[list], rule)
		if v.first == "" {
			v.first = list
		}
	}
	if len(fields) > 2 {
		v.fixed = strings.Split(fields[2], " ¦ ")
	}
	return v
}

func summary(findings []*lint.Finding) string {
	var words []string
	for _, finding := range findings {
		if name, ours := strings.CutPrefix(finding.Rule.Name, "permission-"); ours {
			if finding.Fix != nil && finding.Fix.Safe {
				name += " (safe)"
			}
			words = append(words, finding.Severity.String()+" "+name)
		}
	}
	if words == nil {
		return "fine"
	}
	return strings.Join(words, ", ")
}

func (v variant) check(t *testing.T) {
	t.Parallel()
	settings, _ := json.MarshalIndent(map[string]any{"permissions": v.lists}, "", "  ")
	c, options := linttest.New(t, "flags: "+v.flags+"\n-- .claude/settings.json --\n"+string(settings)+"\n"+otherFiles)
	findings := lint.Run(t.Context(), options).Findings
	if got := summary(findings); got != v.want {
		t.Errorf("%q: got %s, want %s\n%s", v.lists, got, v.want, c.Describe(findings...))
	}
	c.CheckFixes(t, options, findings)
	var after struct{ Permissions map[string][]string }
	text, _ := os.ReadFile(c.Path(".claude/settings.json"))
	if err := json.Unmarshal(text, &after); err != nil {
		t.Fatal(err)
	}
	if v.fixed == nil {
		v.fixed = v.lists[v.first]
	}
	if got := after.Permissions[v.first]; !slices.Equal(got, v.fixed) {
		t.Errorf("%q: fixed to %q, want %q", v.lists, got, v.fixed)
	}
}

func TestVariants(t *testing.T) {
	table, err := os.ReadFile("testdata/variants.txt")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(string(table), "\n") {
		if line != "" && line[0] != '#' {
			t.Run(fmt.Sprint("line ", i+1), parseVariant(line).check)
		}
	}
}

func TestShadowedPointsAtTheOtherFile(t *testing.T) {
	findings := linttest.Lint(t, `-- .claude/settings.json --
{"permissions": {"deny": ["Bash(make *)"]}}
-- ~/.claude/settings.json --
{"permissions": {"allow": ["Bash(make lint)"]}}
`).Findings
	if len(findings) != 1 || len(findings[0].Related) != 1 ||
		findings[0].Related[0].Span.In(findings[0].Related[0].Source.Text) != `"Bash(make *)"` {
		t.Errorf("got %s", summary(findings))
	}
}

func BenchmarkManyRules(b *testing.B) {
	for _, size := range []int{2000, 20000} {
		lists := map[string][]string{}
		for i := range size / 4 {
			lists["allow"] = append(lists["allow"],
				fmt.Sprintf("Bash(make t%d *)", i), fmt.Sprintf("Edit(src/%d/**)", i))
			lists["deny"] = append(lists["deny"], fmt.Sprintf("Bash(make * --flag%d)", i),
				fmt.Sprintf("Read(**/*.key%d)", i))
		}
		settings, _ := json.Marshal(map[string]any{"permissions": lists})
		_, options := linttest.New(b, "-- .claude/settings.json --\n"+string(settings))
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if findings := lint.Run(b.Context(), options).Findings; len(findings) != 1 {
					b.Fatalf("%d findings", len(findings))
				}
			}
		})
	}
}

func TestOneMistakeInCopiedFilesFolds(t *testing.T) {
	archive := "-- .git/HEAD --\n"
	for i := range 10 {
		archive += fmt.Sprintf("-- app%d/.claude/settings.json --\n", i) + `{"permissions": {"deny": ["Write(.env)"]}}` + "\n"
	}
	if folded := lint.Fold(linttest.Lint(t, archive).Findings); len(folded[0].Repeats) != 9 {
		t.Errorf("the first of ten speaks for %d", len(folded[0].Repeats))
	}
}
