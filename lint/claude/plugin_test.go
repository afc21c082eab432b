package claude_test

import (
	"slices"
	"testing"

	"mcplint/lint/linttest"
)

func TestEnabledPlugins(t *testing.T) {
	project := linttest.Project(t, `
-- project/.claude/settings.json --
{"enabledPlugins": {"on@acme": true, "later-off@acme": true, "broken@acme": true, "bad-entry@acme": true,
  "conflict@acme": true, "elsewhere@other": true, "muted@skills-dir": false}}
-- project/.claude/settings.local.json --
{"enabledPlugins": {"later-off@acme": false}}
-- project/.claude-plugin/marketplace.json --
{"name": "acme", "owner": {"name": "Acme"}, "plugins": [
  {"name": "on", "source": "./on"},
  {"name": "later-off", "source": "./later-off"},
  {"name": "elsewhere", "source": "./elsewhere"},
  {"name": "broken", "source": "./broken"},
  {"name": "bad-entry", "source": "./bad-entry", "author": "Acme"},
  {"name": "conflict", "source": "./conflict", "strict": false, "skills": []}
]}
-- project/on/commands/a.md --
-- project/later-off/commands/a.md --
-- project/elsewhere/commands/a.md --
-- project/bad-entry/commands/a.md --
-- project/broken/.claude-plugin/plugin.json --
{"name": "broken", "version": 1}
-- project/conflict/.claude-plugin/plugin.json --
{"name": "conflict"}
-- project/.claude/skills/kit/.claude-plugin/plugin.json --
{"name": "kit", "author": "Acme"}
-- project/.claude/skills/muted/.claude-plugin/plugin.json --
{"name": "muted"}
-- project/.claude/skills/shy/.claude-plugin/plugin.json --
{"name": "shy", "defaultEnabled": false}
`)
	var names []string
	for _, plugin := range project.EnabledPlugins() {
		names = append(names, plugin.Name)
	}
	slices.Sort(names)
	if !slices.Equal(names, []string{"kit", "on"}) || len(project.PluginStates()) != 9 {
		t.Errorf("enabled: %q of %d", names, len(project.PluginStates()))
	}
}
