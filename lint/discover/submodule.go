package discover

import (
	"path/filepath"
	"strings"

	"mcplint/lint/source"
)

// MayLack reports whether a sound checkout can be without the path: git ignores it, or it lies in a submodule.
func (r *Root) MayLack(fsys source.FS, path string) bool {
	return r.Ignored(fsys, path) || r.InSubmodule(fsys, path)
}

// InSubmodule reports whether a path lies in a git submodule of the root's repository, which need not be checked out.
func (r *Root) InSubmodule(fsys source.FS, path string) bool {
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
	return false
}
