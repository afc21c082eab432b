package workspace

import (
	"maps"
	"path/filepath"
	"slices"

	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// People edit AGENTS.md or .agents/skills, which Claude reads through the links CLAUDE.md and .claude/skills.
// So an open file also stands for its aliases: the other paths by which the analyzer reads it, unless they are open
// too.

// aliasFS reads an alias from the open file that stands for it. The link still looks like a link.
type aliasFS struct {
	source.FS
	// openAs holds the path of that file, by alias.
	openAs map[string]string
}

func (a *aliasFS) Read(path string, limit int64) (*source.File, error) {
	open, isAlias := a.openAs[path]
	if !isAlias {
		return a.FS.Read(path, limit)
	}
	file, err := a.FS.Read(open, limit)
	if err != nil {
		return nil, err
	}
	return &source.File{Path: path, Text: file.Text, Encoding: file.Encoding, Mode: file.Mode}, nil
}

// EditorPath returns the path of the open file that an alias stands for, or else the path itself.
func (w *Workspace) EditorPath(path string) string {
	if open, isAlias := w.unsaved.openAs[path]; isAlias && !w.IsOpen(path) {
		return open
	}
	return path
}

// WithAliases lists the analyzer's paths for a file of the editor. An alias has none.
func (w *Workspace) WithAliases(path string) []string {
	if w.EditorPath(path) != path {
		return nil
	}
	paths := []string{path}
	for alias, open := range w.unsaved.openAs {
		if open == path && !w.IsOpen(alias) {
			paths = append(paths, alias)
		}
	}
	slices.Sort(paths[1:])
	return paths
}

// AnalyzerPath returns the path by which the analyzer reads an open file, which may be an alias.
func (w *Workspace) AnalyzerPath(path string) string {
	for _, other := range w.WithAliases(path) {
		if w.analyzes(other) {
			return other
		}
	}
	return path
}

func (w *Workspace) analyzes(path string) bool { return w.File(path) != nil || w.Reads(path) }

// findAliases recomputes the aliases. It returns those that were added or removed, and their open files.
func (w *Workspace) findAliases() (changed []string) {
	before, found := w.unsaved.openAs, map[string]string{}
	for _, open := range slices.Sorted(maps.Keys(w.open)) {
		for _, alias := range w.pathsTo(open) {
			if !w.IsOpen(alias) && w.analyzes(alias) {
				found[alias] = open
			}
		}
	}
	w.unsaved.openAs = found
	for _, aliases := range [...]map[string]string{before, found} {
		for alias, open := range aliases {
			if before[alias] != found[alias] {
				changed = append(changed, alias, open)
			}
		}
	}
	return changed
}

// pathsTo lists a path, and the others that lead to its file through the links that the analyzer has followed.
func (w *Workspace) pathsTo(path string) []string {
	paths := []string{path}
	if len(w.reads.links) == 0 {
		return paths
	}
	target := w.Resolve(path)
	for step := range discover.Ancestors(target) {
		for _, link := range w.reads.links[step] {
			paths = append(paths, filepath.Join(link, target[len(step):]))
		}
	}
	return append(paths, target)
}

// Resolve gives a path without links, as far as it exists.
func (w *Workspace) Resolve(path string) string { return source.ResolveLinks(w.disk, path) }
