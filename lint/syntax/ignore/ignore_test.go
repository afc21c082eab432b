package ignore

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		patterns, path string
		want           bool
	}{
		{"dist", "a/dist/x.js", true},
		{"/dist", "a/dist/x.js", false},
		{"dist/", "dist", false},
		{"a/**", "a", false},
		{"a/**", "a/b/c", true},
		{"*.log\n!keep.log", "x/keep.log", false},
		{"logs/\n!logs/keep", "logs/keep", true},
		{"*.{a,b}", "x.a", false},
		{"# note\n\\#x  \r", "#x", true},
	} {
		if got, _ := Parse(c.patterns).Match(c.path, false); got != c.want {
			t.Errorf("%q on %q: got %v", c.patterns, c.path, got)
		}
	}
	if got, _ := New([]string{"*.TS"}, true).Match("A.ts", false); !got {
		t.Error("case was not folded")
	}
}

func TestAgreesWithGit(t *testing.T) {
	dir := t.TempDir()
	if err := exec.Command("git", "init", "-q", dir).Run(); err != nil {
		t.Skip("git is not available")
	}
	random := rand.New(rand.NewPCG(2, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	for range 60 {
		var patterns, paths []string
		for range 4 {
			part := func() string { return pick("a", "b", "*", "**", "*.x", "a?", "[ab]", "[!a]", "a*") }
			patterns = append(patterns,
				pick("", "", "!")+pick("", "/")+part()+pick("", "/"+part(), "/"+part()+"/"+part())+pick("", "", "/"))
		}
		for range 30 {
			name := func() string { return pick("a", "b", "c", "ab", "a.x") }
			paths = append(paths, pick("", name()+"/", name()+"/"+name()+"/")+name())
		}
		text := strings.Join(patterns, "\n")
		if err := os.WriteFile(filepath.Join(dir, ".gitignore"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		// It exits with 1 when it ignores none.
		out, _ := exec.Command("git",
			append([]string{"-C", dir, "-c", "core.excludesFile=", "check-ignore"}, paths...)...).Output()
		for _, path := range paths {
			if got, _ := Parse(text).Match(path, false); got != slices.Contains(strings.Fields(string(out)), path) {
				t.Fatalf("%q on %q: got %v, unlike git", patterns, path, got)
			}
		}
	}
}

func FuzzMatch(f *testing.F) {
	f.Add("a/**/*.x\n!b/", "a/b/c.x")
	f.Add("[\\", "[")
	f.Fuzz(func(t *testing.T, patterns, path string) {
		if matched, _ := Parse(patterns).Match(path, true); matched && path != "" {
			if below, _ := Parse(patterns).Match(path+"/x", false); !below {
				t.Errorf("%q takes in the folder %q but not its content", patterns, path)
			}
		}
	})
}
