package discover

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"mcplint/lint/source"
)

// MayLack reports whether a sound checkout can be without the path: the root is a template, git ignores
// the path, or it lies in a submodule.
func (r *Root) MayLack(fsys source.FS, path string) bool {
	return r.InTemplate(r.Dir) || r.Ignored(fsys, path) || r.inSubmodule(fsys, path)
}

// MayLackTarget is MayLack for what a broken link leads to. That may also lie outside, on its owner's machine.
func (r *Root) MayLackTarget(fsys source.FS, link string) bool {
	_, err := fsys.RealPath(link)
	absent, isKnown := errors.AsType[*fs.PathError](err)
	if r.Repo == "" || !isKnown || !errors.Is(err, fs.ErrNotExist) {
		return false
	}
	// The first absent part may be a file or a folder, and it is named from the repository's real path.
	repo, _ := fsys.RealPath(r.Repo)
	return !source.Within(repo, absent.Path) || r.MayLack(fsys, filepath.Join(r.Repo, source.Rel(repo, absent.Path), "content"))
}

// InTemplate reports whether a folder is kept to be copied or read, so that the files it names may belong to its user.
func (r *Root) InTemplate(dir string) bool {
	if r.Repo == "" || dir == r.Repo || !source.Within(r.Repo, dir) {
		return false
	}
	for folder := range strings.SplitSeq(strings.ToLower(source.Rel(r.Repo, dir)), "/") {
		switch folder[strings.LastIndexAny(folder, "-_.")+1:] {
		case "template", "templates", "examples", "samples", "fixtures", "skeleton", "boilerplate":
			return true
		}
	}
	return false
}

// inSubmodule reports whether a path lies in a git submodule of the root's repository, which need not be checked out.
func (r *Root) inSubmodule(fsys source.FS, path string) bool {
	file, err := fsys.Read(filepath.Join(r.Repo, ".gitmodules"), source.MaxSize)
	if r.Repo == "" || err != nil {
		return false
	}
	for line := range strings.Lines(file.Text) {
		key, value, _ := strings.Cut(line, "=")
		if strings.TrimSpace(key) == "path" && source.Within(filepath.Join(r.Repo, strings.Trim(value, " \t\r\n\"")), path) {
			return true
		}
	}
	return r.belowEmptyFolder(fsys, path)
}

// belowEmptyFolder reports whether the nearest folder above a path is empty. Git checks out no empty folder but a submodule's.
func (r *Root) belowEmptyFolder(fsys source.FS, path string) bool {
	if strings.Count(path, separator) > deepest {
		return false
	}
	for dir := path; dir != r.Repo && source.Within(r.Repo, dir); dir = filepath.Dir(dir) {
		if entries, err := fsys.ReadDir(dir); err == nil {
			return len(entries) == 0
		}
	}
	return false
}

// isShelf reports whether a folder's name says that it holds old copies, in which nobody starts a session.
func isShelf(name string) bool {
	switch name {
	case "backups", ".backups", ".backup", "_backup", "archived", ".archive", "_archive":
		return true
	}
	return false
}

// isTestData reports whether a folder holds the inputs of tests, which are often wrong on purpose.
func isTestData(name string) bool {
	switch name {
	case "testdata", "fixtures", "__fixtures__", "test-fixtures", "test_fixtures":
		return true
	}
	return false
}
