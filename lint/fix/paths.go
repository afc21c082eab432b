package fix

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
)

// pathsOf lists the paths that the changes touch.
func pathsOf(changes ...lint.Change) (paths []string) {
	for _, change := range changes {
		paths = append(paths, change.Path)
		if change.Op == lint.Move {
			paths = append(paths, change.To)
		}
	}
	return paths
}

// rel shortens a path for the reason of an objection.
func rel(finding *lint.Finding, path string) string { return source.Rel(finding.File.Root.Dir, path) }

// realPath resolves the links in a path, which need not exist.
func (t *trial) realPath(path string) string {
	if _, known := t.realPaths[path]; !known && path != "" {
		t.realPaths[path] = source.ResolveLinks(t.fsys, path)
	}
	return t.realPaths[path]
}

// realEntry resolves the links in a path's folder but not its last element, since removing a link leaves its target
// alone.
func (t *trial) realEntry(path string) string {
	return filepath.Join(t.realPath(filepath.Dir(path)), filepath.Base(path))
}

// asWritten resolves only the links above the finding's repository, and keeps the rest of the path as written.
func (t *trial) asWritten(finding *lint.Finding, path string) string {
	root := finding.File.Root
	if root.Repo == "" {
		return path
	}
	return filepath.Join(t.realPath(root.Repo), source.Rel(root.Repo, path))
}

// repositoryOf is the nearest folder at or above a real path that has a .git, or "".
func (t *trial) repositoryOf(path string) string {
	repo, known := t.repos[path]
	if !known {
		if source.Exists(t.fsys, filepath.Join(path, ".git")) {
			repo = path
		} else if above := filepath.Dir(path); above != path {
			repo = t.repositoryOf(above)
		}
		t.repos[path] = repo
	}
	return repo
}

func (t *trial) isLink(path string) bool {
	// Windows resolves a name to the case that it has on disk.
	return !strings.EqualFold(t.realPath(path), t.realEntry(path))
}

// realFolders lists the folders in which the paths really lie, each once.
func realFolders(fsys source.FS, paths []string) []string {
	dirs := sliceutil.Map(paths, func(path string) string { return filepath.Dir(source.ResolveLinks(fsys, path)) })
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// changedPaths lists each path that the fixes change once.
func changedPaths(findings []*lint.Finding) (paths []string) {
	for _, finding := range findings {
		paths = append(paths, pathsOf(finding.Fix.Changes...)...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
