package near

import "testing"

func TestMiss(t *testing.T) {
	known := []string{"permissions", "model", "Write", "Read", "user-invocable", "env", "ask"}
	for name, want := range map[string]string{
		"permission": "permissions", "premisions": "permissions", "permsn": "", "Wriet": "Write", "READ": "Read",
		"userInvokable": "user-invocable", "user_invocable": "user-invocable", "modle": "model", "mdl": "",
		"model": "", "": "", "task": "ask",
	} {
		if got := Miss(name, known); got != want {
			t.Errorf("Miss(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestNearestPrefersFewerEdits(t *testing.T) {
	got := Nearest("hook-matcher-typ", []string{"hook-matcher-value", "hook-matcher-type"})
	if got != "hook-matcher-type" {
		t.Errorf("got %q", got)
	}
}

func TestCandidatesAreSearchedOnlySoOften(t *testing.T) {
	candidates, found := Candidates{Names: []string{"model"}}, 0
	for range 2 * maxSearches {
		if candidates.Search("modle", Miss) == "model" {
			found++
		}
	}
	if found != maxSearches {
		t.Errorf("%d searches found it, want %d", found, maxSearches)
	}
}
