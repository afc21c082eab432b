package discover

import (
	"io/fs"
	"iter"
	"path/filepath"

	"mcplint/lint/source"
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

// Overlaps reports whether the path is a target, or is above or below one.
func (t *Targets) Overlaps(path string) bool { return t.isAtOrAbove(path) || t.Covers(path) }

// Covers reports whether the path is a target or is below one.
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

// isAtOrAbove reports whether the path is a target or is above one.
func (t *Targets) isAtOrAbove(path string) bool {
	if t == nil {
		return false
	}
	_, marked := t.marks[path]
	return marked
}

// listing makes up a folder's entries from the targets alone, without reading it. A target may be a link, so it is
// listed as one.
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
