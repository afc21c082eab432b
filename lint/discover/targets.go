package discover

import (
	"io/fs"
	"iter"
	"path/filepath"
	"slices"

	"mcplint/lint/config"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Targets are the files and folders that a run is asked about, or that a round of fixes changes.
type Targets struct {
	paths []string
	// marks is true for each target, and false for the folders above one.
	marks map[string]bool
}

// NewTargets takes clean absolute paths.
func NewTargets(paths []string) *Targets {
	t := &Targets{marks: map[string]bool{}}
	t.Add(paths...)
	return t
}

// Add makes more paths targets.
func (t *Targets) Add(paths ...string) {
	t.paths = append(t.paths, paths...)
	for _, path := range paths {
		for dir := range Ancestors(path) {
			t.marks[dir] = t.marks[dir] || dir == path
		}
	}
}

// Overlaps reports whether the path is a target, or lies above or below one.
func (t *Targets) Overlaps(path string) bool { return t.leadsTo(path) || t.Covers(path) }

// Covers reports whether the path is a target or lies below one.
func (t *Targets) Covers(path string) bool {
	if len(t.paths) == 1 {
		return source.Within(t.paths[0], path)
	}
	for dir := range Ancestors(path) {
		if t.marks[dir] {
			return true
		}
	}
	return false
}

// has reports whether the path is itself a target.
func (t *Targets) has(path string) bool { return t != nil && t.marks[path] }

// leadsTo reports whether the path is a target or lies above one.
func (t *Targets) leadsTo(path string) bool {
	if t == nil {
		return false
	}
	_, marked := t.marks[path]
	return marked
}

// listing is what the targets alone tell about a folder's entries. A target may be a link, so it is given as one.
func (t *Targets) listing(dir string) (entries []source.DirEntry) {
	for path, isTarget := range t.marks {
		if filepath.Dir(path) != dir {
			continue
		}
		entry := source.DirEntry{Name: filepath.Base(path), Type: fs.ModeDir}
		if isTarget {
			entry.Type = fs.ModeSymlink
		}
		entries = append(entries, entry)
	}
	return entries
}

// Ancestors yields the path itself, and then each folder above it.
func Ancestors(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(path) && filepath.Dir(path) != path {
			path = filepath.Dir(path)
		}
	}
}

// tops finds the folders from which to walk, so that each target is seen within its project.
func (w *walker) tops() []string {
	var tops []string
	for _, path := range w.Targets.paths {
		if !slices.ContainsFunc(tops, func(top string) bool { return source.Within(top, path) }) {
			top := w.topOf(path)
			tops = append(slices.DeleteFunc(tops, func(other string) bool { return source.Within(top, other) }), top)
		}
	}
	return tops
}

// topOf is the path's repository or, outside one, the outermost folder that holds configuration for it.
func (w *walker) topOf(path string) string {
	if !source.IsDir(w.FS, path) {
		path = filepath.Dir(path)
	}
	// The walk of the user's folder passes the installed plugins by, so each of those stands alone.
	installed := join(w.Locations.Config, "plugins")
	isInstalled := w.Locations.Config != "" && path != installed && source.Within(installed, path)
	if repo := RepositoryOf(w.FS, path); repo != "" && (!isInstalled || source.Within(installed, repo)) {
		return repo
	}
	top := path
	for dir := range Ancestors(path) {
		if dir == w.Locations.Config {
			return dir
		}
		if dir == w.Locations.Home || isInstalled && dir == installed {
			break
		}
		for _, marker := range [...]string{
			schema.ClaudeFolder, schema.PluginFolder, schema.ServersFileName, schema.MemoryFileName, config.FileName,
		} {
			if dir != top && source.Exists(w.FS, join(dir, marker)) {
				top = dir
			}
		}
	}
	return top
}

// RepositoryOf is the nearest folder at or above dir that has a .git, or "".
func RepositoryOf(fsys source.FS, dir string) string {
	for above := range Ancestors(dir) {
		if source.Exists(fsys, join(above, ".git")) {
			return above
		}
	}
	return ""
}

// WorkingFolder is dir as the shell spells it, unless a link on the way hides the repository that it lies in.
// The user's own folder is known by its spelling, and keeps it.
func WorkingFolder(fsys source.FS, dir string, locations Locations) string {
	resolved, err := fsys.RealPath(dir)
	if err != nil || resolved == dir || locations.Config != "" && source.Within(locations.Config, dir) {
		return dir
	}
	actual := RepositoryOf(fsys, resolved)
	if seen, _ := fsys.RealPath(RepositoryOf(fsys, dir)); actual == "" || seen == actual {
		return dir
	}
	return resolved
}
