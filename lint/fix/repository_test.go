package fix_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mcplint/lint"
	"mcplint/lint/claude/permission"
	"mcplint/lint/fix"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

func put(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(text), 0o755))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const (
	markedSkill   = "---\ndescription: Does MARK.\n---\nGo.\n"
	markedServers = `{"mcpServers": {"MARK": {"command": "MARK"}}}`
)

// faultyFiles each want to move. MARK becomes a word that no other text has.
var faultyFiles = [][2]string{
	{".claude/skills/ship.md", markedSkill},
	{".claude/skills/ops/deploy/SKILL.md", markedSkill},
	{".claude/skills/ops/deploy/bin/run.sh", "#!/bin/sh\necho MARK\n"},
	{".claude/skills/docs/skill.md", markedSkill},
	{".claude/command/review.md", "Review MARK.\n"},
	{".claude/rules/go.mdc", "Write MARK.\n"},
	{".claude/CLAUDE.local.md", "I am MARK.\n"},
	{".claude/mcp.json", markedServers},
	{".mcp.json", markedServers},
	{".claude/hooks.json", `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo MARK"}]}]}}`},
	{".claude/local.settings.json", `{"language": "MARK", "disableAllHooks": true}`},
	{".claude/settings.local.json", markedServers},
}

// generate writes some of the faulty files, and around them what a fix could break.
func generate(t *testing.T, random *rand.Rand, dir string) (submodule string) {
	t.Helper()
	linttest.Git(t, dir, "init", "-q", "--template=")
	marks := 0
	mark := func(string) string { marks++; return fmt.Sprintf("mark%03d", marks) }
	write := func(name, text string) {
		put(t, filepath.Join(dir, name), placeholder.ReplaceAllStringFunc(text, mark))
	}
	var names []string
	for _, file := range faultyFiles {
		if random.IntN(3) > 0 {
			write(file[0], file[1])
			names = append(names, file[0])
		}
	}
	file := func() string { return names[random.IntN(len(names))] }
	fileOrFolder := func() string { return []string{file(), filepath.Dir(file())}[random.IntN(2)] }
	sometimes := func(do func()) {
		if random.IntN(3) == 0 {
			do()
		}
	}
	guard, denied := "exit 2", "WebSearch"
	sometimes(func() { guard = `sh \"$CLAUDE_PROJECT_DIR\"/` + file() })
	sometimes(func() { denied = "Read(./" + filepath.Dir(file()) + "/**)" })
	write(".claude/settings.json", `{"cleanupPeriodDays": 30, "permissions": {"deny": ["`+denied+`"]},
		"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "`+guard+`"}]}]}}`)
	sometimes(func() { write("CLAUDE.md", "@"+file()+"\n") })
	sometimes(func() { must(t, os.Symlink(fileOrFolder(), filepath.Join(dir, "link"))) })
	sometimes(func() { _ = os.Symlink(file(), filepath.Join(dir, ".mcp.json")) }) // the name may be taken
	sometimes(func() { must(t, os.Link(filepath.Join(dir, file()), filepath.Join(dir, "hard"))) })
	sometimes(func() { write(".gitignore", "/"+fileOrFolder()+"\n") })
	sometimes(func() { write(".git/info/exclude", filepath.Base(fileOrFolder())+"\n") })
	sometimes(func() {
		write(".claude/.gitignore", []string{"commands/\n", "*.md\n!SKILL.md\n", "skills/deploy\n"}[random.IntN(3)])
	})
	sometimes(func() { write(".claude/skills/ops/.gitignore", "bin/\n") })
	sometimes(func() {
		submodule = filepath.Join(dir,
			[]string{".claude/skills/ops", ".claude/skills/ops/deploy", ".claude/command"}[random.IntN(3)])
		put(t, filepath.Join(submodule, "LICENSE"), "Free.\n")
		linttest.Git(t, submodule, "init", "-q", "--template=")
		linttest.Git(t, submodule, "add", "-A")
		linttest.Git(t, submodule, "commit", "-qm", "Start")
	})
	if random.IntN(4) > 0 {
		linttest.Git(t, dir, "add", "-A")
	}
	return submodule
}

var placeholder, marked = regexp.MustCompile(`MARK`), regexp.MustCompile(`mark\d{3}`)

// kept is what no fix may change.
type kept struct {
	Marks, Shared, BehindLink []string
	HardLinked                bool
	Submodule                 map[string]string
}

func marksIn(paths ...string) (marks []string) {
	for _, path := range paths {
		_ = filepath.WalkDir(path, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && !strings.Contains(filepath.ToSlash(path), "/.git/") {
				data, _ := os.ReadFile(path)
				marks = append(marks, marked.FindAllString(string(data), -1)...)
			}
			return nil
		})
	}
	slices.Sort(marks)
	return slices.Compact(marks)
}

func keptIn(t *testing.T, dir, submodule string) kept {
	t.Helper()
	k := kept{Marks: marksIn(dir)}
	var shared []string
	for name := range strings.FieldsSeq(linttest.Git(t, dir,
		"ls-files", "--cached", "--others", "--exclude-standard")) {
		shared = append(shared, filepath.Join(dir, name))
	}
	k.Shared = marksIn(shared...)
	if target, err := filepath.EvalSymlinks(filepath.Join(dir, "link")); err == nil {
		k.BehindLink = append(marksIn(target), "it leads somewhere")
	}
	if hard, err := os.Stat(filepath.Join(dir, "hard")); err == nil {
		for name := range tree(t, dir) {
			other, err := os.Lstat(filepath.Join(dir, name))
			k.HardLinked = k.HardLinked || err == nil && name != "hard" && os.SameFile(hard, other)
		}
	}
	if submodule != "" {
		k.Submodule = tree(t, submodule)
	}
	return k
}

// guarded lists the marks that may not be read, the guards that fire, and the references that are broken.
func guarded(t *testing.T, options lint.Options) (guards, broken []string) {
	t.Helper()
	dir := options.Paths[0]
	session := lint.Open(t.Context(), options)
	project := session.Project(dir)
	policy := project.Policy("")
	for name := range tree(t, dir) {
		if call, _ := policy.Call("Read", name); policy.Decide(call).Decision == permission.Deny {
			guards = append(guards, marksIn(filepath.Join(dir, name))...)
		}
	}
	for _, handler := range project.HandlersFor("PreToolUse", "Bash", nil) {
		guards = append(guards, handler.Action())
	}
	for _, finding := range session.Result().Findings {
		if strings.HasSuffix(finding.Rule.Name, "-missing") {
			broken = append(broken, finding.Message)
		}
	}
	return guards, broken
}

func TestNoFixLosesAnything(t *testing.T) {
	var fixed atomic.Int64
	t.Cleanup(func() {
		if fixed.Load() < 2*repositories {
			t.Errorf("only %d fixes were made, which proves little", fixed.Load())
		}
	})
	for seed := range uint64(repositories) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			c, options := linttest.New(t, "")
			options.Disable = []string{"local-file-not-ignored"} // to change what git ignores is all that its fix does
			dir := c.Path(".")
			submodule := generate(t, rand.New(rand.NewPCG(seed, 11)), dir)
			before := keptIn(t, dir, submodule)
			guards, broken := guarded(t, options)
			outcome := fix.Apply(t.Context(), fix.Options{Lint: options, Unsafe: true})
			must(t, outcome.Err)
			after := keptIn(t, dir, submodule)
			// More may come into a folder that a link leads to.
			after.BehindLink = slices.DeleteFunc(after.BehindLink, func(mark string) bool {
				return !slices.Contains(before.BehindLink, mark)
			})
			if diff := cmp.Diff(before, after); diff != "" {
				t.Errorf("%s\nafter:\n%s", diff, c.Describe(outcome.Fixed...))
			}
			guardsAfter, brokenAfter := guarded(t, options)
			if !isSubset(guards, guardsAfter) || !isSubset(brokenAfter, broken) {
				t.Errorf("guards %q became %q, and %q broke, after:\n%s",
					guards, guardsAfter, brokenAfter, c.Describe(outcome.Fixed...))
			}
			for _, finding := range outcome.Findings {
				if finding.Fix.CanApply() {
					t.Errorf("neither made nor declined: %s", c.Describe(finding))
				}
			}
			fixed.Add(int64(len(outcome.Fixed)))
		})
	}
}

const repositories = 40

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(one string) bool { return !slices.Contains(all, one) })
}

func TestGitDecidesWhatIsShared(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2c3D4e5F6", 3)
	const command, deep = "-- .claude/command/a.md --\nGo.\n", "-- .claude/skills/ops/a/SKILL.md --\n---\ndescription: Goes.\n---\n"
	for name, test := range map[string]struct{ archive, declined string }{
		"a personal ignore file": {command + "-- .git/info/exclude --\n.claude/command/\n",
			"git ignores .claude/command/a.md, but not"},
		"an ignored new place": {command + "-- .gitignore --\ncommands/\n", "the next commit would lose it"},
		"a rule that stays": {deep +
			"-- .claude/skills/ops/.gitignore --\n.env\n-- .claude/skills/ops/a/.env --\n", "git ignores"},
		"a rule that moves": {deep +
			"-- .claude/skills/ops/a/.gitignore --\n.env\n-- .claude/skills/ops/a/.env --\n", ""},
		"both places ignored": {command + "-- .gitignore --\n.claude/\n", ""},
		"a tracked personal file": {
			"-- .claude/settings.local.json --\n{}\n-- .claude/settings.json --\n" +
				`{"env": {"GITHUB_TOKEN": "` + token + `"}}`, "git tracks",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, options := linttest.New(t, test.archive)
			linttest.Git(t, c.Path("."), "init", "-q", "--template=")
			linttest.Git(t, c.Path("."), "add", "-A")
			before := tree(t, c.Root)
			outcome := fix.Apply(t.Context(), fix.Options{Lint: options, Unsafe: true})
			left := c.Describe(outcome.Findings...)
			if !strings.Contains(left, test.declined) || maps.Equal(before, tree(t, c.Root)) != (test.declined != "") {
				t.Errorf("fixed %d, left:\n%s", len(outcome.Fixed), left)
			}
		})
	}
}

func TestTwoRunsAtOnceLoseNothing(t *testing.T) {
	hooks := func(word string) string {
		return `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo ` + word + `"}]}]}}` + "\n"
	}
	for range 20 {
		c, options := linttest.New(t,
			"-- .claude/hooks.json --\n"+hooks("mark001")+"-- .claude/hooks/hooks.json --\n"+hooks("mark002"))
		done := make(chan *fix.Outcome)
		for _, name := range []string{".claude/hooks.json", ".claude/hooks/hooks.json"} {
			own := options
			own.Paths = []string{c.Path(name)}
			go func() { done <- fix.Apply(t.Context(), fix.Options{Lint: own, Unsafe: true}) }()
		}
		if fixed := len((<-done).Fixed) + len((<-done).Fixed); fixed == 0 || len(marksIn(c.Root)) != 2 {
			t.Fatalf("after %d fixes: %q", fixed, tree(t, c.Root))
		}
	}
}

func TestTheNextRunClearsLitter(t *testing.T) {
	c, options := linttest.New(t,
		"link: .claude/settings.json ../node_modules/a/settings.json\n-- node_modules/a/settings.json --\n"+quoted+
			"-- node_modules/a/.mcplint-1.tmp --\n-- .claude/.mcplint-2.tmp --\n-- sub/.claude/.mcplint-3.tmp --\n-- .mcplint-notes.md --\n")
	fix.Apply(t.Context(), fix.Options{Lint: options})
	want := []string{".claude/settings.json", ".mcplint-notes.md", "node_modules/a/settings.json"}
	got := slices.Sorted(maps.Keys(tree(t, c.Path("."))))
	if !slices.Equal(got, want) || source.Exists(options.FS, c.Path("sub")) {
		t.Errorf("left %q", got)
	}
}
