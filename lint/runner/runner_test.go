//go:build unix

package runner_test

import (
	"slices"
	"strings"
	"testing"

	"mcplint/lint/doc"
	"mcplint/lint/runner"
)

func TestRunGivesTheInputAndKeepsTheStartOfEachStream(t *testing.T) {
	result, err := runner.Run(t.Context(), runner.ShellCommand("cat; echo first >&2; seq 30000 >&2; exit 3"), "event")
	if err != nil || result.State.ExitCode() != 3 || result.Stdout != "event" ||
		!strings.HasPrefix(result.Stderr, "first\n1\n") {
		t.Errorf("got %v, %q and %.20q: %v", result.State, result.Stdout, result.Stderr, err)
	}
}

func TestConsentShowsTheBoundsOfEachWordAndNoSecret(t *testing.T) {
	var consent runner.Consent
	consent.Item("my notes", ".mcp.json")
	consent.Program([]string{"notes", "", "a b", "a\nb", "--password", "swordfish"})
	consent.Shell(`"$HOME"/a.sh`, "")
	consent.Variables(doc.ParseJSON(`{"LOGIN": "swordfish", "BASH_ENV": "setup"}`).Root)
	want := []string{
		`"my notes" (.mcp.json)`,
		`  runs     notes "" "a b" "a\nb" --password ****`,
		"  runs     `\"$HOME\"/a.sh` in a shell",
		"  with     LOGIN=****",
		"  with     BASH_ENV=setup",
	}
	if !slices.Equal(consent.Lines, want) {
		t.Errorf("got:\n%s", strings.Join(consent.Lines, "\n"))
	}
}
