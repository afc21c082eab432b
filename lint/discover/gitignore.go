package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ignore"
)

// gitignores are the .gitignore files that hold for a folder, outermost first.
type gitignores []gitignore

type gitignore struct {
	dir  string
	list *ignore.List
}

func (g gitignores) with(fsys source.FS, dir string) gitignores {
	file, err := fsys.Read(join(dir, ".gitignore"), source.MaxSize)
	if err != nil || file.Encoding.IsUTF16() { // as Windows PowerShell writes it; git finds no pattern there
		return g
	}
	return append(slices.Clip(g), gitignore{dir, ignore.Parse(file.Text)})
}

func (g gitignores) ignore(path string, isDir bool) bool {
	for _, file := range slices.Backward(g) {
		if ignored, index := file.list.Decide(source.Rel(file.dir, path), isDir); index >= 0 {
			return ignored
		}
	}
	return false
}

// maxPathDepth bounds a path that comes from the user's text, since each of its folders costs a read.
const maxPathDepth = 100

// IgnoredFolder is Ignored for a folder.
func (r *Root) IgnoredFolder(fsys source.FS, dir string) bool {
	return r.Ignored(fsys, filepath.Join(dir, "any file"))
}

// Ignored reports whether the .gitignore files of the root's repository cover a file, which need not exist.
func (r *Root) Ignored(fsys source.FS, path string) bool {
	if r.Repo == "" || !source.Within(r.Repo, path) || strings.Count(path, separator) > maxPathDepth {
		return false
	}
	var steps []string
	for step := path; step != r.Repo; step = filepath.Dir(step) {
		steps = append(steps, step)
	}
	var files gitignores
	for _, step := range slices.Backward(steps) {
		dir := filepath.Dir(step)
		known, isKnown := r.gitignores.Load(dir)
		if !isKnown {
			known, _ = r.gitignores.LoadOrStore(dir, files.with(fsys, dir))
		}
		files = known.(gitignores)
		if files.ignore(step, step != path) {
			return true
		}
	}
	return false
}
