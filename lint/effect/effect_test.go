package effect_test

import (
	"cmp"
	"strings"
	"testing"

	"mcplint/lint/claude/permission"
	"mcplint/lint/effect"
	"mcplint/lint/linttest"
	"mcplint/schema"
)

const allKinds = effect.Rule | effect.Setting | effect.Hook | effect.Server | effect.Agent | effect.Skill

func settings(text string) string { return "-- .claude/settings.json --\n" + text + "\n" }

func hook(matcher, rest string) string {
	return settings(`{"hooks": {"PreToolUse": [{"matcher": "` + matcher + `",
		"hooks": [{"type": "command", "command": "true"` + rest + `}]}]}}`)
}

// changes words each difference as "+", "-" or "~" with the name of its fact.
func changes(t *testing.T, before, after string) string {
	old, now := effect.Of(linttest.Project(t, before), allKinds), effect.Of(linttest.Project(t, after), allKinds)
	var words []string
	for _, d := range effect.Compare(old, now) {
		sign := "~"
		if d.Before == nil {
			sign = "+"
		} else if d.After == nil {
			sign = "-"
		}
		words = append(words, sign+cmp.Or(d.Fact().Name, d.Fact().Owner))
	}
	return strings.Join(words, " ")
}

func TestCompare(t *testing.T) {
	const local = "-- .claude/settings.local.json --\n"
	denies := `{"permissions": {"deny": ["WebFetch"]}}`
	for name, c := range map[string]struct{ before, after, want string }{
		"the order of keys": {
			settings(`{"model": "opus", "verbose": true}`), settings(`{"verbose": true, "model": "opus"}`), "",
		},
		"a rule in another file":    {settings(denies), local + denies, ""},
		"a matcher's order":         {hook("Edit|Write", ""), hook("Write|Edit", ""), ""},
		"a default of a handler":    {hook("Edit", ""), hook("Edit", `, "async": false`), ""},
		"an unknown key":            {settings(`{}`), settings(`{"zzz": 1}`), ""},
		"a value":                   {settings(`{"model": "opus"}`), settings(`{"model": "haiku"}`), "~model"},
		"a handler's timeout":       {hook("Edit", ""), hook("Edit", `, "timeout": 5`), "~PreToolUse"},
		"a matcher":                 {hook("Edit", ""), hook("Bash", ""), "-PreToolUse +PreToolUse"},
		"a dropped file":            {settings(denies), settings(denies + ","), "-deny"},
		"a user's server, adjusted": {settings(`{}`), "-- .codex/config.toml --\nmcp_servers.a.env.B = 'c'\n", "+a"},
		"a new skill":               {settings(`{}`), settings(`{}`) + "-- .claude/skills/ship/SKILL.md --\nShip.\n", "+ship"},
	} {
		if got := changes(t, c.before, c.after); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestCompareRules(t *testing.T) {
	target := &schema.Target{OS: schema.Linux}
	rules := func(list permission.List, texts string) effect.Rules {
		parsed := effect.Rules{Folders: permission.Folders{Work: "/project"}}
		for text := range strings.SplitSeq(texts, ";") {
			parsed.List = append(parsed.List, new(permission.Parse(text, list, target)))
		}
		return parsed
	}
	for _, c := range []struct {
		list                permission.List
		before, after, want string
	}{
		{permission.Allow, "Bash(make:*)", "Bash(make *)", ""},
		{permission.Allow, "Bash(make *)", "Bash(make *);Bash(make test)", ""},
		{permission.Allow, "Bash(make *)", "Bash(make *);Bash(curl *)", "Bash(curl *) widens"},
		{permission.Deny, "Bash(rm *);WebSearch", "WebSearch", "Bash(rm *) widens"},
		{permission.Deny, "WebSearch", "WebSearch;Bash(rm *)", "Bash(rm *) narrows"},
	} {
		var got []string
		for _, change := range effect.CompareRules(rules(c.list, c.before), rules(c.list, c.after), target) {
			direction := " narrows"
			if change.Widens() {
				direction = " widens"
			}
			got = append(got, change.Rule.Text+direction)
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s from %s to %s: got %q, want %q", c.list, c.before, c.after, got, c.want)
		}
	}
}
