package mcp_test

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/linttest"
)

func TestFixtures(t *testing.T) { linttest.Fixtures(t, "testdata") }

// variant is a text with all its findings, sorted, and what it is after all fixes if they change it.
type variant struct{ text, want, fixed string }

// testFiles tries each variant as the file at path, beside the files of the archive.
func testFiles(t *testing.T, archive, path string, variants []variant) {
	t.Helper()
	for _, v := range variants {
		c, options := linttest.New(t, archive+"-- "+path+" --\n"+v.text+"\n")
		findings := lint.Run(t.Context(), options).Findings
		var got []string
		for _, finding := range findings {
			got = append(got, linttest.Verdict(finding))
		}
		slices.Sort(got)
		if strings.Join(got, ", ") != v.want {
			t.Errorf("%s\nwant %s, got:\n%s", v.text, v.want, c.Describe(findings...))
		}
		c.CheckFixes(t, options, findings)
		if fixed, err := os.ReadFile(c.Path(path)); err != nil || string(fixed) != cmp.Or(v.fixed, v.text)+"\n" {
			t.Errorf("%s\nafter the fixes (%v): %s", v.text, err, fixed)
		}
	}
}

// testEntries is testFiles for variants of one server's entry.
func testEntries(t *testing.T, archive, path string, variants []variant) {
	t.Helper()
	for i, v := range variants {
		const before, after = `{"mcpServers": {"s": `, "}}"
		variants[i].text, variants[i].fixed = before+v.text+after, before+cmp.Or(v.fixed, v.text)+after
	}
	testFiles(t, archive, path, variants)
}
