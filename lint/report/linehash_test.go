package report

import (
	"slices"
	"strings"
	"testing"

	"mcplint/lint/source"
)

// The values are those that GitHub's upload-sarif action gives.
func TestLineHashesAreGitHubs(t *testing.T) {
	for text, want := range map[string]string{
		"":                      "c129715d7a2bc9a3:1",
		" a\nb\n  \t\tc\n d":    "271789c17abda88f:1 54703d4cd895b18:1 180aee12dab6264:1 a23a3dc5e078b07b:1",
		" a\r\nb\r  \t\tc\r\nd": "271789c17abda88f:1 54703d4cd895b18:1 180aee12dab6264:1 a23a3dc5e078b07b:1",
	} {
		if got := strings.Join(hashLines(text), " "); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
	if got := hashLines(strings.Repeat("Lorem ipsum dolor sit amet.\n", 10))[5]; got != "a7f2ff13bc495cf2:6" {
		t.Errorf("the sixth equal line has %s", got)
	}
}

func TestNoCredentialGoesIntoALineHash(t *testing.T) {
	hashes := func(password string) []string {
		return hashLines(hashedText(&source.File{Text: `{"env": {"DB_PASSWORD": "` + password + `"}}`}))
	}
	if !slices.Equal(hashes("tiger"), hashes("zebra")) {
		t.Error("the hash tells two passwords apart")
	}
}
