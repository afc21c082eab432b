package fix_test

import (
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mcplint/lint/fix"
	"mcplint/lint/linttest"
)

// A limit on the size of files makes writes fail halfway, as a full disk does.
func TestAFullDiskLeavesEveryFileWhole(t *testing.T) {
	// The limit holds for a whole process, so the test gets its own.
	if os.Getenv("FULL_DISK") == "" {
		child := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
		child.Env = append(os.Environ(), "FULL_DISK=1")
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
		return
	}
	c, options := linttest.New(t,
		noServers+"-- .claude/mcp.json --\n"+docsServer+"-- .claude/settings.json --\n"+quoted)
	before := tree(t, c.Root)
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 10, Max: limit.Max}); err != nil {
		t.Skip(err)
	}
	outcome := fix.Apply(t.Context(), fix.Options{Lint: options, Unsafe: true})
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	diff := cmp.Diff(before, tree(t, c.Root))
	if diff != "" || len(outcome.Findings) != 2 || outcome.Findings[0].Fix.Declined == "" {
		t.Errorf("left:\n%s\nchanged:\n%s", c.Describe(outcome.Findings...), diff)
	}
}
