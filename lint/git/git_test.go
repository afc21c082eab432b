//go:build unix

package git_test

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcplint/lint/git"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// committed makes a repository with a script, a link to its folder and an ignored file.
func committed(t *testing.T) (dir string) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, errors.Join(err, os.Mkdir(dir+"/bin", 0o777), os.WriteFile(dir+"/bin/run", []byte("old\n"), 0o755),
		os.Symlink("bin", dir+"/link"), os.WriteFile(dir+"/.gitignore", []byte("out\n"), 0o644),
		os.WriteFile(dir+"/out", nil, 0o644), os.WriteFile(dir+"/.gitattributes",
			[]byte("* filter=a diff=a\n"), 0o644)))
	linttest.Git(t, dir, "init", "-q", "--template=")
	linttest.Git(t, dir, "add", "-A")
	linttest.Git(t, dir, "commit", "-qm", "Start")
	return dir
}

func TestATreeShowsTheCommitAndNotTheDisk(t *testing.T) {
	dir := committed(t)
	must(t, errors.Join(os.WriteFile(dir+"/bin/run", []byte("new\n"), 0), os.WriteFile(dir+"/bin/added", nil, 0o644)))
	tree, err := git.Repository(dir).Tree(t.Context(), "HEAD")
	must(t, err)
	file, err := tree.Read(dir+"/link/run", source.MaxSize)
	must(t, err)
	entries, err := tree.ReadDir(dir + "/link")
	must(t, err)
	if file.Text != "old\n" || file.Mode != 0o755 || !slices.Equal(entries, []source.DirEntry{{Name: "run"}}) {
		t.Errorf("got %q with mode %v, in %v", file.Text, file.Mode, entries)
	}
	if _, err := tree.Stat(dir + "/bin/added"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a file that is in no commit: %v", err)
	}
	must(t, tree.Close())
}

func TestNoQuestionRunsWhatTheRepositoryConfigures(t *testing.T) {
	dir, ran := committed(t), filepath.Join(t.TempDir(), "ran")
	linttest.Git(t, dir, "add", "--force", "out")
	for _, key := range []string{
		"core.fsmonitor", "core.pager", "filter.a.clean", "filter.a.smudge", "diff.a.textconv", "diff.external",
	} {
		linttest.Git(t, dir, "config", key, "touch "+ran+"; cat")
	}
	must(t, os.WriteFile(dir+"/bin/run", []byte("new\n"), 0))
	repo := git.Repository(dir)
	commit, err := repo.Base(t.Context(), "@")
	must(t, err)
	tree, err := repo.Tree(t.Context(), commit)
	must(t, err)
	_, err = tree.Read(dir+"/bin/run", source.MaxSize)
	must(t, errors.Join(err, tree.Close()))
	staged, err := repo.Staged(t.Context(), commit)
	must(t, err)
	ignored, err := repo.Ignored(t.Context(), []string{dir + "/out", dir + "/bin/out"})
	must(t, err)
	if !maps.Equal(staged, map[string]bool{dir + "/out": false}) ||
		!maps.Equal(ignored, map[string]string{dir + "/bin/out": dir + "/.gitignore"}) {
		t.Errorf("staged %v, ignored %v", staged, ignored)
	}
	if source.Exists(source.Disk{}, ran) {
		t.Error("git ran a program of the repository's configuration")
	}
}

func TestAnotherUsersCheckoutGetsARemedy(t *testing.T) {
	dir := committed(t)
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	_, err := git.Repository(dir).Base(t.Context(), "HEAD")
	if err == nil || !strings.Contains(err.Error(), "git config --global --add safe.directory") {
		t.Errorf("got %v", err)
	}
}
