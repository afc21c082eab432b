package discover_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

var strays = []string{"", "misplaced", "wrong-name", "wrong-type",
	"loose", "too-deep", "inside-skill", "misnamed-folder", "broken-link",
	"link-as-text", "reserved", "in-manifest-folder", "replaced"}

// check takes lines of "PATH [= what the walk makes of it]"; a path without the second part must not be found.
func check(t *testing.T, header, table string, contents map[string]string, targets ...string) {
	t.Helper()
	archive := header + "\n"
	var want, got []string
	for line := range strings.Lines(strings.TrimSpace(table)) {
		path, verdict, found := strings.Cut(strings.TrimSpace(line), " = ")
		if path, made := strings.CutPrefix(path, "via "); !made {
			archive += fmt.Sprintf("-- %s --\n%s\n", path, contents[path])
		}
		if found {
			want = append(want, strings.TrimPrefix(path, "via ")+" = "+verdict)
		}
	}
	c, options := linttest.New(t, archive)
	if targets != nil {
		options.Paths = nil
	}
	for _, target := range targets {
		options.Paths = append(options.Paths, c.Path(target))
	}
	for _, project := range lint.Open(t.Context(), options).Projects() {
		for file := range project.Own.All(discover.AllKinds) {
			name := strings.TrimPrefix(source.Rel(c.Root, file.Path), "project/")
			got = append(got, strings.Join(strings.Fields(fmt.Sprint(name, " = ",
				file.Scope, " ", file.Name, " ", strays[file.Stray])), " "))
		}
	}
	slices.Sort(want)
	slices.Sort(got)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestProjects(t *testing.T) {
	check(t, "", `
		.gitignore
		.claude/settings.json = project
		.claude/settings.local.json = local
		.claude/setting.json = project wrong-name
		.claude/mcp.json = project misplaced
		.claude/hooks/hooks.json = project misplaced
		.claude/worktrees/x/CLAUDE.md
		.claude/commands/git/sync.md = project git:sync
		.claude/commands/big/SKILL.md = project big
		.claude/commands/big/notes.md
		.claude/agent/a.md = project a misnamed-folder
		.claude/agents/a.yaml = project a wrong-type
		.claude/skills/a/SKILL.md = project a
		.claude/skills/a/example/SKILL.md
		.claude/skills/a/assets/.claude/settings.json
		.claude/skills/b/skill.md = project b wrong-name
		.claude/skills/c.md = project c loose
		.claude/skills/group/d/SKILL.md = project d too-deep
		.claude/skills/synced/SKILL.md = project synced reserved
		.vscode/settings.json
		claude.md = project wrong-name
		docs/claude.md
		skills/x/SKILL.md
		pkg/.mcp.json = project
		pkg/src/CLAUDE.md = project
		dist/CLAUDE.md
		node_modules/x/CLAUDE.md
		testdata/CLAUDE.md`, map[string]string{".gitignore": "dist/\n.claude/\n"})
}

func TestCaseIsNoFaultOnMacOS(t *testing.T) {
	check(t, "flags: --os macos", "claude.md = project\n.claude/skills/b/skill.md = project b", nil)
}

func TestPlugins(t *testing.T) {
	check(t, "", `
		.claude-plugin/marketplace.json = plugin
		bare/skills/a/SKILL.md = plugin a
		bare/.mcp.json = plugin
		bare/commands/kept.md = plugin kept
		full/.claude-plugin/plugin.json = plugin
		full/.claude-plugin/agents/a.md = plugin a in-manifest-folder
		full/commands/lost.md = plugin lost replaced
		full/commands/named.md = plugin named
		full/skills/group/b/SKILL.md = plugin b
		full/config/servers.json = plugin
		full/hooks.json = plugin misplaced
		single/.claude-plugin/plugin.json = plugin
		single/SKILL.md = plugin single
		unlisted/commands/x.md`, map[string]string{
		".claude-plugin/marketplace.json": `{"plugins": [{"name": "bare", "source": "./bare", "commands": "./more"}]}`,
		"full/.claude-plugin/plugin.json": `{"commands": ["./commands/named.md"], "skills": "./skills/group", "mcpServers": "./config/servers.json"}`,
	})
}

func TestLinks(t *testing.T) {
	check(t, `link: .claude/skills/a ../../shared/a
link: .claude/skills/gone ../../nowhere
link: .claude/commands/loop ..
link: .claude/commands/self .`, `
		shared/a/SKILL.md
		via .claude/skills/a/SKILL.md = project a
		via .claude/skills/gone = project gone broken-link
		.claude/commands/x.md = project x`, nil)
}

func TestAFileIsSeenWithinItsProject(t *testing.T) {
	check(t, "", `
		.claude/settings.json = project
		testdata/a/.mcp.json = project
		other/CLAUDE.md`, nil, "testdata/a/.mcp.json")
}

func TestUserFiles(t *testing.T) {
	check(t, "", `
		home/.claude.json = user
		home/.claude/settings.json = user
		home/.claude/settings.local.json = user misplaced
		home/.claude/skills/a/SKILL.md = user a
		home/.claude/plugins/cache/x/.mcp.json
		home/.config/Claude/claude_desktop_config.json = user
		home/Library/Application Support/Claude/claude_desktop_config.json = user
		home/AppData/Roaming/Claude/claude_desktop_config.json = user
		home/managed/managed-settings.d/10.json = managed
		home/managed/managed-settings.d/.hidden.json`, nil)
}

func TestRoleOf(t *testing.T) {
	for name, want := range map[string]discover.Role{
		"src": 0, "Examples": discover.Template | discover.Inactive, "email-templates": discover.Inactive,
		"api-template": discover.Template | discover.Inactive, "claude-templates": discover.Template | discover.Inactive,
		"_archive": discover.OldCopy | discover.Inactive, "old_skills": discover.Inactive, "gemini-client": 0,
		".codex": discover.OtherAgent, "cursor-plugin": discover.OtherAgent, "my-dotfiles": discover.HomeCopy, "-": 0,
		"plugin-codex": discover.OtherAgent, "plugin-notes": 0,
	} {
		if got := discover.RoleOf(name); got != want {
			t.Errorf("RoleOf(%q) = %b, want %b", name, got, want)
		}
	}
}

func TestAFileOfTwoPluginsIsTheInnerOnes(t *testing.T) {
	const skill = "p/skills/a/SKILL.md"
	c, options := linttest.New(t, `-- .claude-plugin/plugin.json --
{"name": "all", "skills": "./p/skills/a"}
-- p/.claude-plugin/plugin.json --
{"name": "p", "skills": "./skills/a"}
-- `+skill+" --\n")
	for range 20 {
		if plugin := lint.Open(t.Context(), options).File(c.Path(skill)).Entry.Plugin; plugin != "p" {
			t.Fatalf("got the plugin %q", plugin)
		}
	}
}
