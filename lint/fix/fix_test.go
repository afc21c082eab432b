package fix_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mcplint/lint"
	"mcplint/lint/fix"
	"mcplint/lint/linttest"
	"mcplint/lint/rules"
	"mcplint/lint/source"
)

const (
	looseSkill = "-- .claude/skills/ship.md --\n---\ndescription: Ships it.\n---\nShip.\n"
	docsServer = `{"mcpServers": {"docs": {"type": "http", "url": "https://docs.example.com/mcp"}}}` + "\n"
	noServers  = "-- .mcp.json --\n{\"mcpServers\": {}}\n"
	quoted     = `{"cleanupPeriodDays": "30"}` + "\n"
)

// tree gives the content of every file below a folder, and the target of every link.
func tree(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if target, notLink := os.Readlink(path); notLink == nil {
			files[source.Rel(dir, path)] = "-> " + target
		} else if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(path)
			files[source.Rel(dir, path)] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestFixesThatMustChangeNothing(t *testing.T) {
	for name, archive := range map[string]string{
		"the new place is taken": looseSkill +
			"-- .claude/skills/ship/SKILL.md --\n---\ndescription: Another.\n---\n",
		"a server differs": "-- .claude/mcp.json --\n" + docsServer +
			"-- .mcp.json --\n" + strings.ReplaceAll(docsServer, "docs.example", "wiki.example"),
		"the other file is bad": "-- .claude/mcp.json --\n" + docsServer + "-- .mcp.json --\n{",
		"a link leaves": "link: .mcp.json ../home/servers.json\n-- .claude/mcp.json --\n" +
			docsServer + "-- ~/servers.json --\n{}",
		"a link would break": "link: .claude/skills/ship.md ../../ship.md\n" +
			strings.Replace(looseSkill, ".claude/skills/", "", 1),
		"a link leads to it": "link: .agents/ship.md ../.claude/skills/ship.md\n" + looseSkill,
		"a link leads into it": "link: docs/ship.md ../.claude/skills/ops/ship/SKILL.md\n" +
			strings.Replace(looseSkill, "ship.md", "ops/ship/SKILL.md", 1),
		"a link leads to its folder": "link: plugin/ops ../.claude/skills/ops\n" +
			strings.Replace(looseSkill, "ship.md", "ops/ship/SKILL.md", 1),
		"a link leads to what would be merged": "link: .cursor/mcp.json ../.claude/mcp.json\n-- .claude/mcp.json --\n" +
			docsServer + noServers,
		"the config is bad": "-- .claude/settings.json --\n" +
			quoted + "-- .mcplint.yaml --\nrule: {}",
	} {
		t.Run(name, func(t *testing.T) {
			c, options := linttest.New(t, archive)
			before := tree(t, c.Root)
			outcome := fix.Apply(t.Context(), fix.Options{Lint: options, Unsafe: true})
			diff := cmp.Diff(before, tree(t, c.Root))
			if diff != "" || len(outcome.Fixed) > 0 || len(outcome.Findings) == 0 {
				t.Errorf("fixed %d, left %d, changed:\n%s", len(outcome.Fixed), len(outcome.Findings), diff)
			}
		})
	}
}

func TestPrivateTextStaysPrivateUnasked(t *testing.T) {
	c, options := linttest.New(t, "-- .gitignore --\n.claude/\n-- .claude/CLAUDE.local.md --\nMine.\n-- .claude/settings.local.json --\n"+docsServer)
	before := tree(t, c.Root)
	fix.Apply(t.Context(), fix.Options{Lint: options})
	if diff := cmp.Diff(before, tree(t, c.Root)); diff != "" {
		t.Error(diff)
	}
}

func TestAFileThatChangedIsLeftAlone(t *testing.T) {
	c, options := linttest.New(t, "-- .claude/mcp.json --\n"+docsServer+noServers)
	edited := strings.Replace(docsServer, "{", `{"_note": "new", `, 1)
	outcome := fix.Apply(t.Context(),
		fix.Options{Lint: options, Unsafe: true, Filter: func(findings []*lint.Finding) []*lint.Finding {
			if err := os.WriteFile(c.Path(".claude/mcp.json"), []byte(edited), 0o644); err != nil {
				t.Fatal(err)
			}
			return findings
		}})
	if diff := cmp.Diff(map[string]string{".claude/mcp.json": edited, ".mcp.json": "{\"mcpServers\": {}}\n"},
		tree(t, c.Path("."))); diff != "" {
		t.Error(diff)
	}
	if len(outcome.Findings) != 1 || !strings.Contains(outcome.Findings[0].Fix.Declined, "changed since") {
		t.Errorf("left:\n%s", c.Describe(outcome.Findings...))
	}
}

func TestModeAndLinksWithinTheRepositoryStay(t *testing.T) {
	c, options := linttest.New(t, "link: .claude/settings.json ../shared.json\n-- shared.json --\n"+quoted)
	if err := os.Chmod(c.Path("shared.json"), 0o600); err != nil {
		t.Fatal(err)
	}
	fix.Apply(t.Context(), fix.Options{Lint: options})
	want := map[string]string{".claude/settings.json": "-> ../shared.json",
		"shared.json": `{"cleanupPeriodDays": 30}` + "\n"}
	if diff := cmp.Diff(want, tree(t, c.Path("."))); diff != "" {
		t.Error(diff)
	}
	if info, err := os.Stat(c.Path("shared.json")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v (%v)", info.Mode(), err)
	}
}

func TestPreviewEqualsApply(t *testing.T) {
	c, options := linttest.New(t,
		looseSkill+noServers+"-- .claude/mcp.json --\n"+strings.Replace(docsServer, `"type": "http", `, "", 1)+
			"-- .claude/settings.json --\n"+quoted+"-- .claude/skills/group/a/SKILL.md --\n---\nDescription: A.\n---\n-- .claude/skills/group/a/data/x --\nx\n")
	previewed := tree(t, c.Root)
	_, differences := fix.Preview(t.Context(), fix.Options{Lint: options, Unsafe: true})
	if diff := cmp.Diff(previewed, tree(t, c.Root)); diff != "" || len(differences) != 6 {
		t.Fatalf("%d differences; the preview wrote:\n%s", len(differences), diff)
	}
	for _, difference := range differences {
		text := previewed[source.Rel(c.Root, difference.From)]
		delete(previewed, source.Rel(c.Root, difference.From))
		if difference.After != nil {
			text = difference.After.Text
		}
		if difference.To != "" {
			previewed[source.Rel(c.Root, difference.To)] = text
		}
	}
	fix.Apply(t.Context(), fix.Options{Lint: options, Unsafe: true})
	if diff := cmp.Diff(previewed, tree(t, c.Root)); diff != "" {
		t.Error(diff)
	}
}

func TestIgnoreSilencesJustThatFinding(t *testing.T) {
	const faults = "-- .claude/settings.json --\n" + `{"effortLevel": "max", "viewMode": "x"}` +
		"\n-- CLAUDE.md --\n@a.md\n\n- @b.md\n\n  @c.md\n"
	for _, config := range []string{"", "os: linux", "ignore:\n", "ignore: []\n", "{os: linux}\n", "# none yet\n"} {
		archive := faults
		if config != "" {
			archive += "-- .mcplint.yaml --\n" + config
		}
		c, options := linttest.New(t, archive)
		overlay := source.NewOverlay(options.FS)
		options.FS = overlay
		for left := 5; ; left-- {
			result := lint.Run(t.Context(), options)
			if result.Err != nil || len(result.Findings) != left {
				t.Fatalf("%q: %v; want %d findings:\n%s", config, result.Err, left, c.Describe(result.Findings...))
			}
			if left == 0 {
				break
			}
			overlayChange(overlay, fix.Ignore(result.Findings[0]).Changes[0])
		}
	}
}

func overlayChange(overlay *source.Overlay, change lint.Change) {
	file := &source.File{Path: change.Path, Text: change.Text}
	if change.Op == lint.Edit {
		file.Text, file.Encoding = source.Apply(change.Base.Text, change.Edits), change.Base.Encoding
	}
	overlay.Put(file)
}

func TestIgnoreWorksForEveryRule(t *testing.T) {
	const skill = "-- .claude/skills/a/SKILL.md --\n"
	archives := []string{
		skill + "# Title\n---\ndescription: Deploys.\n---\n",
		skill + "\n---\ndescription: Deploys.\n---\n",
		skill + "---\ndescription: Deploys.\n\nGo.\n",
		skill + "---\ndescription: Deploys --- fast.\nmodel: opus\n---\n",
	}
	for _, rule := range lint.Rules(rules.All()) {
		archives = append(archives, rule.Bad)
	}
	for _, archive := range archives {
		c, options := linttest.New(t, archive)
		before := lint.Run(t.Context(), options).Findings
		for _, finding := range before {
			ignore := fix.Ignore(finding)
			if ignore == nil {
				continue
			}
			overlay, ignoring := source.NewOverlay(options.FS), options
			overlayChange(overlay, ignore.Changes[0])
			ignoring.FS = overlay
			after := lint.Run(t.Context(), ignoring)
			isNew := func(left *lint.Finding) bool {
				return !slices.ContainsFunc(before, func(old *lint.Finding) bool { return old.Rule == left.Rule })
			}
			if after.Err != nil || len(after.Findings) >= len(before) || slices.ContainsFunc(after.Findings, isNew) {
				t.Errorf("ignoring %s in\n%s\ngives %v:\n%s",
					finding.Rule.Name, archive, after.Err, c.Describe(after.Findings...))
			}
		}
	}
}

func TestTwoMovesIntoOneLinkedFileLoseNothing(t *testing.T) {
	c, options := linttest.New(t,
		"link: a/.mcp.json ../.mcp.json\n"+strings.Replace(noServers, "{}", `{"own": {"command": "own"}}`, 1)+
			"-- .claude/settings.json --\n"+docsServer+"-- a/.claude/settings.json --\n"+strings.ReplaceAll(docsServer,
			"docs", "wiki"))
	outcome := fix.Apply(t.Context(), fix.Options{Lint: options, Unsafe: true})
	all := strings.Join(slices.Collect(maps.Values(tree(t, c.Root))), "")
	for _, server := range []string{`"own":`, `"docs":`, `"wiki":`} {
		if strings.Count(all, server) != 1 || len(outcome.Fixed) == 0 {
			t.Errorf("after %d fixes, %s is not there once:\n%s", len(outcome.Fixed), server, all)
		}
	}
}

func TestAMoveWithinALinkedFolderIsMade(t *testing.T) {
	c, options := linttest.New(t, "link: .claude/skills ../skills\n"+strings.Replace(looseSkill, ".claude/", "", 1))
	outcome := fix.Apply(t.Context(), fix.Options{Lint: options, Unsafe: true})
	if _, moved := tree(t, c.Path("."))["skills/ship/SKILL.md"]; !moved {
		t.Errorf("left:\n%s", c.Describe(outcome.Findings...))
	}
}
