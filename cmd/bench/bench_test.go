//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"mcplint/lint"
	"mcplint/lint/fix"
	allrules "mcplint/lint/rules"
	"mcplint/lint/source"
)

func TestMain(m *testing.M) {
	serveStopwatch()
	os.Exit(m.Run())
}

func generated(t *testing.T, in input, seed uint64) string {
	t.Helper()
	dir := t.TempDir()
	if err := generate(dir, in, seed); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestWorkloadsAreWhatTheyClaim(t *testing.T) {
	const size = 30
	for _, k := range kinds {
		t.Run(k.name, func(t *testing.T) {
			if _, err := exec.LookPath("git"); err != nil && k == changed {
				t.Skip("needs git")
			}
			options := lint.Options{Paths: []string{generated(t, input{k, size}, 1)},
				FS: source.Disk{}, Subjects: allrules.All()}
			result := lint.Run(t.Context(), options)
			if result.Err != nil || result.Files == 0 {
				t.Fatalf("linted %d files: %v", result.Files, result.Err)
			}
			if slices.Contains([]*kind{typical, skills, monorepo, rules, scripts, clients, guarded, changed}, k) {
				for _, finding := range result.Findings {
					if finding.Severity == lint.Error {
						t.Errorf("a sound workload has the error %s", finding.Message)
					}
				}
			} else if len(result.Findings) < size {
				t.Errorf("%d findings, want at least %d", len(result.Findings), size)
			}
			if k.fixable {
				all := func(findings []*lint.Finding) []*lint.Finding { return findings }
				fixed := fix.Apply(t.Context(), fix.Options{Lint: options, Filter: all, Unsafe: true}).Fixed
				if len(fixed) < size {
					t.Errorf("%d fixes, want at least %d", len(fixed), size)
				}
			}
		})
	}
}

func TestTheSeedDecidesTheText(t *testing.T) {
	skill := func(seed uint64) string {
		text, err := os.ReadFile(filepath.Join(generated(t, input{typical, 2}, seed), ".claude/skills/task-1/SKILL.md"))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	if first := skill(1); first != skill(1) || first == skill(2) {
		t.Error("the text must be the same for one seed, and differ for another")
	}
}

func TestTheFloorReadsScriptsOnceAndNothingThatMcplintLeaves(t *testing.T) {
	dir := generated(t, input{typical, 1}, 1)
	least, err := floor(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	find := exec.Command(least.argv[0], least.argv[1:]...)
	find.Dir = dir
	output, err := find.Output()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]int{
		".claude/hooks/format.sh": 1, ".mcp.json": 1, ".claude/skills/task-0/reference.md": 0,
	} {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		if got := bytes.Count(output, text); got != want {
			t.Errorf("%s is read %d times, want %d", name, got, want)
		}
	}
}

func TestPeakMemoryIsTheChildsOwn(t *testing.T) {
	ballast := bytes.Repeat([]byte{1}, 200e6)
	s, _, err := timeOnce(t.Context(), ".", nil, []string{"sleep", "0.05"})
	if err != nil || s.Peak < 1e5 || s.Peak > 100e6 || s.Wall < 50*time.Millisecond {
		t.Errorf("got %+v, %v", s, err)
	}
	runtime.KeepAlive(ballast)
}

func TestSummarize(t *testing.T) {
	samples := []sample{{Wall: 90, Peak: 1}, {Wall: 2, Peak: 7}, {Wall: 1, Peak: 3}, {Wall: 4}}
	if odd, even := summarize(samples[:3]), summarize(samples); odd != (timing{2, 7}) || even != (timing{3, 7}) {
		t.Errorf("got %#v and %#v", odd, even)
	}
}

// script writes a stand-in for a linter.
func script(t *testing.T, body string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "linter")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	return path
}

// standIn answers as mcplint does, and fails if it is asked to fix a folder a second time.
const standIn = `[ "$1" != --fix ] || mkdir fixed || exit 2; echo '{"files": 3, "findings": [{}, {}]}'`

func TestTables(t *testing.T) {
	folder := t.TempDir()
	var out strings.Builder
	err := run(t.Context(), []string{"-mcplint", script(t, standIn), "-peer", "other=" + script(t, "exit 1"),
		"-only", "fixes", "-scale", "0.01", "-rounds", "1", folder}, &out, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"| other | other / mcplint |\n", "\n| other / mcplint | ", "| difference |\n",
		"| " + folder + " | 3 | 2 | ", "| `--fix --unsafe` |  |\n", "| fixes (10 hooks) | `--fix --unsafe` | 2, 2 | "} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("the folder was changed: %v", left)
	}
}

func TestRefusals(t *testing.T) {
	linter, crash := script(t, standIn), script(t, "echo broken >&2; exit 2")
	for want, args := range map[string][]string{
		"exit status 2\nbroken": {"-peer", "other=" + crash, "-only", "typical"},
		"NAME=PROGRAM":          {"-peer", "other"},
		`"huge" is unknown`:     {"-only", "huge"},
		"must be positive":      {"-rounds", "0"},
		"no such file":          {"no-such-folder"},
	} {
		err := run(t.Context(), append([]string{"-mcplint", linter}, args...), io.Discard, io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", args, err, want)
		}
	}
}
