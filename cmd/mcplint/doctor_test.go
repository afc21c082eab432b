package main

import (
	"strings"
	"testing"
)

func TestDoctorEndsWithWhatIsHeldBack(t *testing.T) {
	term := openTerminal(t, `-- .claude/skills/ship/SKILL.md --
---
description: Ships.
disable-model-invocation: true
---
-- .claude/skills/notes/SKILL.md --
---
description: Helps.
---
-- app/.claude/settings.json --
{"model": "opus"}
`)
	_, held, _ := strings.Cut(term.expect(exitClean, "doctor"), "Held back")
	term.contains(held, "ship", "only the user can run it", "app/.claude/settings.json")
	if strings.Contains(held, "notes") {
		t.Errorf("a skill that is at hand is listed:\n%s", held)
	}
	if out := term.expect(exitClean, "doctor", "--format", "json"); strings.Contains(out, "Held back") {
		t.Errorf("the JSON is followed by text:\n%s", out)
	}
}

func TestOneNamedFileShowsItsAdvice(t *testing.T) {
	term := openTerminal(t, "-- .claude/settings.json --\n{\"projectName\": \"shop\"}\n")
	term.contains(term.expect(exitClean, ".claude/settings.json"), "info[settings-unknown-key]")
	term.contains(term.expect(exitClean, ".claude"), "--info shows them")
}
