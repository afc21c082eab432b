package workspace

import (
	"os"
	"slices"
	"testing"

	"mcplint/lint/linttest"
)

// The tests of package lsp drive the rest, through the protocol.

func TestFolderOf(t *testing.T) {
	project, options := linttest.New(t, "")
	w := New(options)
	if got := w.FolderOf(project.Path("a")); got != "" {
		t.Errorf("without folders it is %q", got)
	}
	for _, name := range []string{"first", "a/b", "a"} {
		w.AddFolder(project.Path(name))
	}
	for name, want := range map[string]string{"a/b/c.md": "a/b", "a/bc.md": "a", "a": "a", "other/c.md": "first"} {
		if got := w.FolderOf(project.Path(name)); got != project.Path(want) {
			t.Errorf("the folder of %s is %s", name, got)
		}
	}
}

func TestRecorderTellsWhatHasChanged(t *testing.T) {
	project, options := linttest.New(t, "-- a/read.md --\none\n-- b/kept.md --\n")
	r := newRecorder(options.FS)
	file, absent := project.Path("a/read.md"), project.Path("a/new.md")
	_, _ = r.Read(file, 100)
	_, _ = r.Stat(absent)
	_, _ = r.ReadDir(project.Path("a"))
	_, _ = r.ReadDir(project.Path("b"))
	changed := func() []call { return slices.DeleteFunc(slices.Clone(r.calls), r.unchanged) }
	if got := changed(); len(got) > 0 {
		t.Errorf("before any change: %v", got)
	}
	for _, path := range []string{file, absent} {
		if err := os.WriteFile(path, []byte("two\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	r.reset(file)
	if got, want := changed(), []call{{absent, statted}, {project.Path("a"), listed}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
