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
	// A rule that ignores the whole project, such as the * of a home folder, says nothing about one of its files.
	isIgnored := r.Ignored(fsys, path) && !r.Ignored(fsys, r.Dir)
	return isIgnored || r.InTemplate(r.Dir) || r.inSubmodule(fsys, path)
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
