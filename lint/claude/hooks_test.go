package claude_test

import (
	"slices"
	"strings"
	"testing"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/linttest"
)

const soundGroup = `{"hooks": [{"type": "command", "command": "make"}]}`

func fileOfKind(t *testing.T, archive string, kind discover.Kind) *claude.File {
	t.Helper()
	project := linttest.Project(t, strings.ReplaceAll(archive, "GROUP", soundGroup))
	for _, folder := range append([]*claude.Folder{project.Own, project.Managed}, project.Plugins...) {
		for file := range folder.All(kind) {
			return file
		}
	}
	t.Fatalf("no such file in %s", archive)
	return nil
}

// The rows are what Claude Code does: 2.1.358, and 2.1.240 where the release is given.
func TestHookFaultsDropSettings(t *testing.T) {
	const old = "flags: --claude-version 2.1.240\n"
	for _, test := range []struct {
		header, text string
		drops        bool
	}{
		{"", `{"hooks": {"PreToolUse": [{}]}}`, true},
		{"", `{"hooks": {"PermissionRequest": [{"hooks": [{"type": "http", "url": "/x"}]}]}}`, true},
		{"", `{"hooks": {"PreToolUse": {}}}`, true},
		{"", `{"hooks": {"PreToolUse": null}}`, false},
		{"", `{"hooks": {"PreToolUse": [{"other": 1, "hooks": []}]}}`, false},
		{"", `{"hooks": {"Stop": [{"hooks": [{}]}]}}`, false},
		{"", `{"hooks": {"Stop": GROUP}}`, false},
		{"", `{"hooks": {"Stop": [{"PreToolUse": [GROUP]}]}}`, true},
		{"", `{"hooks": {"preToolUse": [GROUP]}}`, false},
		{"", `{"hooks": {"preToolUse": GROUP}}`, true},
		{"", `{"hooks": {"hooks": {"Stop": [GROUP]}}}`, false},
		{"", `{"hooks": {"_off": {"PreToolUse": [GROUP]}}}`, true},
		{"", `{"hooks": GROUP}`, true},
		{"", `{"hooks": [{"event": "Stop"}]}`, true},
		{"", `{"hooks": ["x"]}`, false},
		{"", `{"hooks": "x"}`, false},
		{"", `{"PreToolUse": "x"}`, true},
		{"", `{"PreToolUse": []}`, false},
		{"", `{"PostToolUse": [GROUP]}`, false},
		{"", `{"postToolUse": [GROUP]}`, true},
		{"", `{"Hooks": {"PostToolUse": [GROUP]}}`, false},
		{"", `{"a": {"a": {"a": {"a": {"PreToolUse": [GROUP]}}}}}`, true},
		{"", `{"a": {"a": {"a": {"a": {"a": {"PreToolUse": [GROUP]}}}}}}`, false},
		{"", `{"enabledPlugins": {"PreToolUse": true}}`, false},
		{old, `{"hooks": {"Stop": [{"hooks": [{}]}]}}`, true},
		{old, `{"hooks": {"Stop": GROUP}}`, false},
		{old, `{"PreToolUse": [GROUP]}`, false},
	} {
		file := fileOfKind(t, test.header+"-- .claude/settings.json --\n"+test.text, discover.Settings)
		if file.Loads() == test.drops {
			t.Errorf("%s%s: dropped for %q", test.header, test.text, file.Dropped)
		}
	}
}

func TestOnlyALostGuardFailsAPlugin(t *testing.T) {
	for text, want := range map[string]bool{
		`{"PreToolUse": [GROUP]}`: true, `{"hooks": {"PreToolUse": [1]}}`: true, `{"hooks": []}`: true,
		`{"Stop": [GROUP]}`: false, `{"hooks": null}`: false, `{,`: false, `{"description": 1, "hooks": {}}`: false,
	} {
		file := fileOfKind(t, "-- .claude-plugin/plugin.json --\n{\"name\": \"a\"}\n-- hooks/hooks.json --\n"+text,
			discover.Hooks)
		if file.FailsPlugin() != want || file.Loads() {
			t.Errorf("%s: fails the plugin: %v, dropped for %q", text, file.FailsPlugin(), file.Dropped)
		}
	}
}

func TestMalformedGuardOutsideProjectSettings(t *testing.T) {
	const front = " --\n---\nname: a\ndescription: Does a.\nhooks:\n  PreToolUse: [1]\n---\n"
	if agent := fileOfKind(t, "-- .claude/agents/a.md"+front, discover.Agent); agent.Loads() {
		t.Error("the agent loads")
	}
	skill := fileOfKind(t, "-- .claude/skills/a/SKILL.md"+front, discover.Skill)
	if !skill.Loads() || skill.Hooks.Dropped == nil {
		t.Error("a skill loses its hooks, and only those")
	}
	if agent := fileOfKind(t, "-- .claude-plugin/plugin.json --\n{\"name\": \"a\"}\n-- agents/a.md"+front,
		discover.Agent); !agent.Loads() || agent.Hooks != nil {
		t.Error("a plugin's agent ignores its hooks")
	}
	managed := fileOfKind(t,
		"-- ~/managed/managed-settings.json --\n"+`{"hooks": {"PreToolUse": [1]}}`, discover.Settings)
	if !managed.Loads() || managed.Hooks.Dropped == nil {
		t.Error("managed settings lose their hooks, and only those")
	}
}

func firing(project *claude.Project, tool string) string {
	var actions []string
	for _, handler := range project.HandlersFor("PreToolUse", tool, func(condition string) bool {
		return condition == "yes"
	}) {
		actions = append(actions, handler.Action())
	}
	return strings.Join(actions, " ")
}

func TestFire(t *testing.T) {
	archive := `-- .claude/settings.json --
{"hooks": {"PreToolUse": [
  {"hooks": [{"type": "command", "command": "all"}, {"type": "command", "command": "never", "if": "no"}]},
  {"matcher": "Bash", "hooks": [{"type": "command", "command": "all", "timeout": 5}, {"type": "command", "command": "bash", "if": "yes"}]}
]}}
-- ~/.claude/settings.json --
{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "all"}]}]}}
-- ~/managed/managed-settings.json --
{"hooks": {"PreToolUse": [{"matcher": "Task", "hooks": [{"type": "command", "command": "managed"}]}]}}
-- .claude/skills/p/.claude-plugin/plugin.json --
{"name": "p", "hooks": {"PreToolUse": [{"matcher": "Read", "hooks": [{"type": "command", "command": "all"}]}]}}
-- .claude/skills/s/SKILL.md --
---
description: Does s.
hooks: {PreToolUse: [{hooks: [{type: command, command: skill}]}]}
---
`
	project := linttest.Project(t, archive)
	for tool, want := range map[string]string{"Bash": "all bash", "Agent": "managed all", "Read": "all all"} {
		if got := firing(project, tool); got != want {
			t.Errorf("%s: got %q, want %q", tool, got, want)
		}
	}
	handlers := project.Handlers()
	off := slices.DeleteFunc(slices.Clone(handlers), func(handler claude.SessionHandler) bool {
		return handler.Off == nil
	})
	if len(off) != 1 || off[0].File.Root != project.User.Root || handlers[len(handlers)-1].While != "s" {
		t.Errorf("handlers: %+v", handlers)
	}
	disabled := linttest.Project(t, archive+"-- .claude/settings.local.json --\n"+`{"disableAllHooks": true}`)
	if got := firing(disabled, "Agent"); got != "managed" {
		t.Errorf("with disableAllHooks: %q", got)
	}
}
