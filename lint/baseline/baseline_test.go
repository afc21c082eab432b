package baseline_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/baseline"
	"mcplint/lint/linttest"
)

// Each archive holds a project with the baseline and the .mcplint.yaml of one released format.
// They are never rewritten: what users have stored must keep hiding the same findings.
func TestReleasedFormatsStillOpen(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no archives")
	}
	for _, path := range paths {
		archive, _ := os.ReadFile(path)
		c, options := linttest.New(t, string(archive))
		stored, _ := os.ReadFile(c.Path("baseline.json"))
		known, err := baseline.Parse(string(stored))
		result := lint.Run(t.Context(), options)
		if err != nil || result.Err != nil || len(known) == 0 {
			t.Fatal(path, err, result.Err)
		}
		if fresh := lint.NotIn(known, result.Findings); len(fresh) > 0 {
			t.Errorf("%s no longer hides:\n%s", path, c.Describe(fresh...))
		}
	}
}

func TestNoSecretGoesIntoAHash(t *testing.T) {
	identity := func(value string) baseline.Identity {
		return linttest.Lint(t, "-- .claude/settings.json --\n"+`{"env": {"TOKEN": "ghp_`+
			strings.Repeat(value, 6)+`"}}`).Findings[0].Identity()
	}
	if a, b := identity("a1B2c3"), identity("Z9y8X7"); a != b {
		t.Errorf("%v differs from %v", a, b)
	}
}

func TestAFurtherFaultOfAKnownPlaceIsTheNewOne(t *testing.T) {
	const hooks = `"hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/x.sh"}]`
	found := linttest.Lint(t, `-- x.sh --
jq -r '.tool_input.path, .tool_input.filename' | xargs rm
-- .claude/settings.json --
{"hooks": {"PreToolUse": [{"matcher": "Write", `+hooks+`},
{"matcher": "Edit", `+hooks+`}]}}
`).Findings
	if len(found) != 4 {
		t.Fatalf("got %d findings", len(found))
	}
	fresh := lint.NotIn(lint.BaselineOf([]*lint.Finding{found[0], found[2]}), found)
	if len(fresh) != 2 || fresh[0] != found[1] || fresh[1] != found[3] {
		t.Errorf("got %+v", fresh)
	}
}
