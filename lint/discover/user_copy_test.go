package discover_test

import (
	"slices"
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

func TestUserCopies(t *testing.T) {
	const (
		claudes = "\n" + `{"permissions": {"deny": ["WebSearch"]}}` + "\n"
		hooks   = "\n" + `{"hooks": {"SessionStart": []}}` + "\n"
		command = "-- commands/ship.md --\nShip it.\n"
	)
	for name, c := range map[string]struct{ archive, target, want string }{
		"by name":           {"-- config/claude/settings.json --" + claudes, "", "config/claude"},
		"stow":              {"-- dot-claude/settings.json --" + claudes, "", "dot-claude"},
		"chezmoi":           {"-- private_dot_claude/private_settings.json --" + claudes, "", "private_dot_claude"},
		"by name alone":     {"-- dot_claude/settings.json --\n" + `{"model": 3, "mcpServers": {}}`, "", "dot_claude"},
		"top":               {"-- settings.json --" + claudes + command + "-- CLAUDE.md --\n", "", "project"},
		"named":             {"-- work/settings.json --" + claudes, "work/settings.json", "work"},
		"broken":            {"-- claude/settings.json --\n" + `{"model": "opus" "statusLine": {}}`, "", "claude"},
		"template":          {"-- claude/settings.json --\n" + `{"statusLine": {{ line }}}`, "", ""},
		"not named":         {"-- work/settings.json --" + claudes, "", ""},
		"another's keys":    {"-- claude/settings.json --\n" + `{"model": "x", "port": 1}`, "", ""},
		"another's top":     {"-- settings.json --" + hooks + command, "", ""},
		"another's, named":  {"-- .gemini/settings.json --" + hooks, ".gemini/settings.json", ""},
		"misplaced, named":  {"-- settings.json --" + claudes + "-- CLAUDE.md --\n", "settings.json", ""},
		"misspelt .claude":  {"-- .claude-code/settings.json --" + claudes, "", ""},
		"plugin":            {"-- claude/settings.json --" + claudes + "-- claude/.claude-plugin/plugin.json --\n{}", "", ""},
		"chezmoi leaves it": {"-- dot_claude/settings.json --" + claudes + "-- .chezmoiignore --\n.claude/settings.json", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			unpacked, options := linttest.New(t, c.archive)
			if c.target != "" {
				options.Paths = []string{unpacked.Path(c.target)}
			}
			var got []string
			for _, project := range lint.Open(t.Context(), options).AllProjects() {
				if project.Own.IsUserCopy() {
					got = append(got, strings.TrimPrefix(source.Rel(unpacked.Root, project.Own.Dir), "project/"))
				}
			}
			if want := slices.DeleteFunc([]string{c.want}, func(dir string) bool { return dir == "" }); !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
