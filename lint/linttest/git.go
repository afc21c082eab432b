package linttest

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Git runs git in a folder, without the machine's configuration, and returns its output. Where git is not installed
// it skips the test.
func Git(t testing.TB, dir string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	var stderr strings.Builder
	identity := []string{"-c", "user.name=t", "-c", "user.email=t@example.com"}
	command := exec.Command("git", append(identity, args...)...)
	command.Dir, command.Stderr = dir, &stderr
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := command.Output()
	if err != nil {
		t.Fatalf("git %s: %v: %s", args, err, &stderr)
	}
	return string(out)
}
