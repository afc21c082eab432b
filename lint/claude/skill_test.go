package claude_test

import (
	"fmt"
	"slices"
	"testing"

	"mcplint/lint/claude"
	"mcplint/lint/linttest"
)

const definitionsArchive = `-- .claude/skills/both/SKILL.md --
---
description: Twelve chars
name: alias
---
-- .claude/skills/go/SKILL.md --
---
description: d
paths: "*.go"
---
-- .claude/skills/manual/SKILL.md --
---
disable-model-invocation: yes
---
-- .claude/commands/git/sync.md --
# 同期
-- .claude/skills/kit/.claude-plugin/plugin.json --
{"name": "kit"}
-- .claude/skills/kit/agents/sub/file.md --
---
name: own
---
-- .claude/agents/a.md --
---
name: reviewer
description: d
---
-- .claude/agents/README.md --
Notes.
-- pkg/.claude/skills/go/SKILL.md --
x
-- ~/.claude/commands/both.md --
x
-- ~/.claude/agents/b.md --
---
name: reviewer
description: d
---
`

func wordDefinitions(definitions []claude.Definition) (words []string) {
	for _, d := range definitions {
		words = append(words, fmt.Sprintf("%s %s shadowed=%t on-demand=%t",
			d.File.Scope, d.Name, d.ShadowedBy != nil, d.OnDemand))
	}
	return words
}

func TestDefinitions(t *testing.T) {
	project := linttest.Project(t, definitionsArchive)
	got := wordDefinitions(append(project.Skills(), project.Agents()...))
	want := []string{
		"project both shadowed=false on-demand=false",
		"project go shadowed=false on-demand=true",
		"project manual shadowed=false on-demand=false",
		"user both shadowed=true on-demand=false",
		"project git:sync shadowed=false on-demand=false",
		"project go shadowed=false on-demand=true",
		"project reviewer shadowed=false on-demand=false",
		"user reviewer shadowed=true on-demand=false",
		"plugin kit:sub:own shadowed=false on-demand=false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSkillListing(t *testing.T) {
	listing := linttest.Project(t, definitionsArchive).SkillListing()
	want := len("- both (alias): Twelve chars\n- git:sync: wide\n")
	if listing.Entries != 2 || listing.Columns != want {
		t.Errorf("got %+v, want %d columns", listing, want)
	}
}
