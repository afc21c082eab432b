package discover

import (
	"path/filepath"
	"strings"

	"mcplint/lint/source"
)

// MayLack reports whether a sound checkout can be without the path: the root is a template, git ignores
// the path, or it lies in a submodule.
func (r *Root) MayLack(fsys source.FS, path string) bool {
	return r.InTemplate(r.Dir) || r.Ignored(fsys, path) || r.inSubmodule(fsys, path)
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
	return false
}
